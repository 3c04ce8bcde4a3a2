/** Finds the terms of a dictionary that an automaton accepts, without making a string of any. */

import { termCount, type Dictionary } from '../../columns/dictionary.ts';
import { grown } from '../../threads/budget.ts';
import { checkpoint } from '../../threads/cancel.ts';

/** A state of an automaton that reads code points. */
export interface State {
  /** Whether a term may end here. */
  readonly acceptsEmpty: boolean;
  /** Whether the rest of a term cannot change that. */
  readonly settled: boolean;
  after(code: number): State;
}

/** How many bytes the last `read` took. */
let bytesRead = 0;

/** The state after a term, or after as much of it as settles the matter. */
function read(bytes: Uint8Array, from: number, to: number, start: State): State {
  let [state, at] = [start, from];
  while (at < to && !state.settled) {
    let code = bytes[at++];
    if (code >= 0x80) {
      const following = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;
      code &= 0x3f >>> following;
      for (const last = at + following; at < last; at++) code = (code << 6) | (bytes[at] & 0x3f);
    }
    state = state.after(code);
  }
  bytesRead = at - from;
  return state;
}

/** The first term after `ordinal` that does not start with the same `length` bytes. It is usually near. */
function endOfPrefix({ bytes, starts }: Dictionary, ordinal: number, length: number): number {
  const own = starts[ordinal];
  let [low, high] = [ordinal + 1, starts.length - 1];
  // Steps double until one overshoots, and then halve.
  for (let step = 1; low < high; step *= 2) {
    const probe = Math.min(low + step - 1, (low + high) >>> 1);
    const other = starts[probe];
    let at = starts[probe + 1] - other < length ? 0 : length;
    const fits = at === length;
    while (at > 0 && bytes[own + at - 1] === bytes[other + at - 1]) at--;
    if (fits && at === 0) low = probe + 1;
    else high = probe;
    if (step > high - low) step = high - low;
  }
  return low;
}

/** A prefix that settles the matter stands for all the terms that share it. */
export function walk(dictionary: Dictionary, start: State): Int32Array {
  const { bytes, starts } = dictionary;
  const size = termCount(dictionary);
  let [found, count] = [new Int32Array(0), 0];
  for (let ordinal = 0, steps = 0; ordinal < size; steps++) {
    if (steps % 1024 === 0) checkpoint();
    const state = read(bytes, starts[ordinal], starts[ordinal + 1], start);
    const next = state.settled ? endOfPrefix(dictionary, ordinal, bytesRead) : ordinal + 1;
    if (state.acceptsEmpty) {
      found = grown(found, count + next - ordinal);
      while (ordinal < next) found[count++] = ordinal++;
    }
    ordinal = next;
  }
  return found.subarray(0, count);
}

/** For an automaton that accepts only terms with `literal` in them: a native search skips the rest. */
export function searchFor({ bytes, starts }: Dictionary, literal: Uint8Array, start: State): Int32Array {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, starts[starts.length - 1]);
  let [found, count, ordinal] = [new Int32Array(0), 0, 0];
  for (let at, steps = 0; (at = buffer.indexOf(literal, starts[ordinal])) >= 0; ordinal++) {
    if (steps++ % 1024 === 0) checkpoint();
    while (starts[ordinal + 1] <= at) ordinal++;
    if (!read(bytes, starts[ordinal], starts[ordinal + 1], start).acceptsEmpty) continue;
    found = grown(found, count + 1);
    found[count++] = ordinal;
  }
  return found.subarray(0, count);
}
