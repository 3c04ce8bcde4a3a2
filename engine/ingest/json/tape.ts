import { STRING } from '../fields/writer.ts';

/**
 * A scanner lists a value's tokens on a *tape*, in this many slots each: its kind, its member's id (or -1 in an
 * array), where it starts and where it ends. A string's bounds leave its quotes out.
 */
export const SLOTS = 4;

/** The kinds of token, beside `STRING`, `NUMBER` and `FLAG`. */
export const ESCAPED_STRING = 4;
export const NULL_TOKEN = 5;
export const OBJECT = 6;
export const ARRAY = 7;

/** Above these bits, the kind of an object or an array holds the slot that follows its last token. */
export const KIND_BITS = 3;

export const kindAt = (tape: Int32Array, slot: number) => tape[slot] & ((1 << KIND_BITS) - 1);

/** The slot that follows the value at `slot`. */
export const slotAfter = (tape: Int32Array, slot: number) => tape[slot] >> KIND_BITS || slot + SLOTS;

/** The value at `slot` as JSON text, with null for `NaN`. */
export function jsonAt(tape: Int32Array, slot: number, bytes: Buffer): string {
  const quotes = tape[slot] === STRING || tape[slot] === ESCAPED_STRING ? 1 : 0;
  const text = bytes.toString('utf8', tape[slot + 2] - quotes, tape[slot + 3] + quotes);
  if (!text.includes('NaN')) return text;
  return text.replaceAll(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN/g, (token) => (token === 'NaN' ? 'null' : token));
}
