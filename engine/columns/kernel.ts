type Argument = ArrayBufferView | number | boolean | undefined;

let copies = 0;

/** Tells apart, in three bits, the arguments for which V8 would compile different code. */
function kindOf(argument: Argument): number {
  if (typeof argument === 'object') return Math.min((argument as Int32Array).BYTES_PER_ELEMENT, 6);
  return argument === true ? 5 : 0;
}

/**
 * Makes a hot loop fast for every mix of array types and flags that it is called with.
 *
 * V8 compiles a function once, for all the types that it has seen, and a loop that has seen several kinds of
 * typed array runs several times slower. So each mix gets its own copy of the function, in which branches on
 * the flags cost next to nothing. A copy is made from the source text: `loop` must use only its parameters
 * and globals.
 */
export function kernel<Arguments extends Argument[], Result>(
  loop: (...args: Arguments) => Result,
): (...args: Arguments) => Result {
  const variants = new Map<number, typeof loop>();
  return (...args) => {
    let signature = 0;
    for (const argument of args) {
      if (typeof argument !== 'number') signature = signature * 8 + kindOf(argument);
    }
    let variant = variants.get(signature);
    if (!variant) {
      // The comment keeps V8 from sharing one compilation, and its type feedback, between equal texts.
      // oxlint-disable-next-line typescript/no-implied-eval
      variant = new Function(`'use strict'; return ${loop.toString()} // ${copies++}`)() as typeof loop;
      variants.set(signature, variant);
    }
    return variant(...args);
  };
}
