type Argument = ArrayBufferView | number | boolean | undefined;

const ARROW_FUNCTION = /^\(([^)]*)\)\s*=>\s*(.*)$/s;
const LENGTH = /(?<![.\w])(\w+)\.length\b/g;
const PRESENCE = /(?<![.\w])(\w+) ([!=])== (?:undefined|void 0)/g;

let copies = 0;

/** Tells apart, in three bits, the arguments for which different code is compiled. */
function kindOf(argument: Exclude<Argument, number>): number {
  if (typeof argument === 'object') return Math.min((argument as Int32Array).BYTES_PER_ELEMENT, 6);
  return argument === undefined ? 0 : argument ? 5 : 3;
}

/** A copy of `loop` in which the flags, the absent arrays and the lengths of the others are constants. */
function specialize(loop: (...args: never) => unknown, args: readonly Argument[]): unknown {
  const [, list, body] = ARROW_FUNCTION.exec(loop.toString())!;
  const names: string[] = list.match(/\w+/g) ?? [];
  const isFixed = (at: number) => typeof args[at] === 'boolean' || args[at] === undefined;
  const parameters = names.map((name, at) => (isFixed(at) ? `_${at}` : name));
  const settled = names.map((name, at) => {
    if (isFixed(at)) return `const ${name} = ${args[at] as boolean | undefined};`;
    return typeof args[at] === 'object' ? `const ${name}$length = ${name}.length | 0;` : '';
  });
  const isArray = (name: string) => typeof args[names.indexOf(name)] === 'object';
  const inner = body
    // A typed array's length may be up to 2^53, so a loop that compares with it is a third slower.
    .replaceAll(LENGTH, (whole, name: string) => (isArray(name) ? `${name}$length` : whole))
    // Under a condition that it cannot settle, V8 looks an array's address up anew in each round.
    .replaceAll(PRESENCE, (whole, name: string, sign: string) =>
      isArray(name) ? String(sign === '!') : whole,
    );
  const statements = `${settled.join('')} ${inner.startsWith('{') ? inner : `return ${inner};`}`;
  // The number in the name keeps V8 from sharing one compilation, and its type feedback, between equal texts.
  // oxlint-disable-next-line typescript/no-implied-eval
  return new Function(
    `'use strict'; return function kernel${copies++}(${parameters.join()}) {${statements}}`,
  )();
}

/**
 * Makes a hot loop fast for every mix of array types and flags that it is called with.
 *
 * V8 compiles a function once, for all the types that it has seen, and tests flags anew in each round: measured,
 * that makes a counting loop four times slower. So each mix gets its own copy, made from the source text.
 * `loop` must be an arrow function with plain parameters, and must use only those and globals.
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
    if (!variant) variants.set(signature, (variant = specialize(loop, args) as typeof loop));
    return variant(...args);
  };
}
