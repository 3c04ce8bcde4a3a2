import { BLOCK } from '../columns/column.ts';
import { checkpoint } from '../threads/cancel.ts';

/** Rows that a thread takes at a time: few enough to share the last segment fairly and to cancel promptly. */
const RUN = 4 * BLOCK;
const PAST_THE_END = 2 ** 30;

/** Shared by the threads of one scan: the next untouched segment, and then how many rows of each are claimed. */
export const createCursors = (segments: number) => new Int32Array(new SharedArrayBuffer(4 * (segments + 1)));

/** Each thread starts on segments of its own, so that none is loaded twice, and then helps to finish the others'. */
export function* claimSegments(cursors: Int32Array, sizes: readonly number[], backwards: boolean) {
  const placeOf = (nth: number) => (backwards ? sizes.length - 1 - nth : nth);
  for (let nth; (nth = Atomics.add(cursors, 0, 1)) < sizes.length;) yield placeOf(nth);
  for (let nth = sizes.length - 1; nth >= 0; nth--) {
    if (Atomics.load(cursors, placeOf(nth) + 1) < sizes[placeOf(nth)]) yield placeOf(nth);
  }
}

/** The first row of each block that this thread claims in a segment. */
export function* claimBlocks(cursors: Int32Array, place: number, rows: number, backwards: boolean) {
  const last = BLOCK * Math.floor((rows - 1) / BLOCK);
  for (let run; (run = Atomics.add(cursors, place + 1, RUN)) < rows;) {
    checkpoint();
    for (let start = run; start < Math.min(rows, run + RUN); start += BLOCK)
      yield backwards ? last - start : start;
  }
}

export function skipSegment(cursors: Int32Array, place: number): void {
  Atomics.store(cursors, place + 1, PAST_THE_END);
}

/** Leaves nothing for the other threads to claim. */
export function exhaust(cursors: Int32Array): void {
  for (let at = 0; at < cursors.length; at++) Atomics.store(cursors, at, PAST_THE_END);
}
