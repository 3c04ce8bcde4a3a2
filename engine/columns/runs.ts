import { grown, type NumberArray } from '../threads/budget.ts';
import { refunder } from '../threads/cache.ts';

export const NOTHING = new Int32Array(0);

let counting = new Int32Array(0);
let countingBuffer = counting.buffer;
let allZero = new Int32Array(0);

/** The integers from `from` up to `to`, as a view of one array that this thread keeps. Never write to it. */
export function consecutive(from: number, to: number): Int32Array {
  if (to > counting.length) {
    counting = new Int32Array(Math.max(to, 2 * counting.length));
    countingBuffer = counting.buffer;
    for (let at = 0; at < counting.length; at++) counting[at] = at;
  }
  return counting.subarray(from, to);
}

/** Whether the array came from `consecutive`, so that a loop can count up from its first item instead of reading it. */
export const isConsecutive = (items: Int32Array) => items.buffer === countingBuffer;

/** Never write to it. */
export function zeros(length: number): Int32Array {
  if (length > allZero.length) allZero = new Int32Array(Math.max(length, 2 * allZero.length));
  return allZero.subarray(0, length);
}

/** The items of all the pieces in one array, which is a lone piece itself. */
export function joined(pieces: readonly Float64Array[]): Float64Array {
  if (pieces.length === 1) return pieces[0];
  const all = new Float64Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const piece of pieces) {
    all.set(piece, filled);
    filled += piece.length;
  }
  return all;
}

/** An array that is used again for each batch. It is charged for as long as the `pinning` in which it was made lasts. */
export class Scratch<Array extends NumberArray> {
  readonly #refundLater = refunder();
  #whole: Array;
  #taken: Array;

  constructor(type: new (length: number) => Array) {
    this.#whole = this.#taken = new type(0);
  }

  /** An array of exactly `length` items, which keeps whatever was last written there. */
  take(length: number): Array {
    if (this.#taken.length !== length) {
      const before = this.#whole.byteLength;
      this.#whole = grown(this.#whole, length);
      this.#refundLater(this.#whole.byteLength - before);
      this.#taken = this.#whole.subarray(0, length) as Array;
    }
    return this.#taken;
  }
}
