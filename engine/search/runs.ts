import { BLOCK } from '../columns/column.ts';
import { checkpoint } from '../threads/cancel.ts';

/** Rows that a thread takes at a time: few enough to share the last segment fairly and to cancel promptly. */
const RUN = 8 * BLOCK;

/** Shared by the threads of one scan: the next untouched segment, and then each segment's next row. */
export const createCursors = (segments: number) => new Int32Array(new SharedArrayBuffer(4 * (segments + 1)));

/** Each thread starts on segments of its own, so that none is loaded twice, and then helps to finish the others'. */
export function* claimSegments(cursors: Int32Array, sizes: readonly number[]): Generator<number> {
  for (let place; (place = Atomics.add(cursors, 0, 1)) < sizes.length;) yield place;
  for (let place = sizes.length - 1; place >= 0; place--) {
    if (Atomics.load(cursors, place + 1) < sizes[place]) yield place;
  }
}

/** The first row of each block that this thread claims in a segment. */
export function* claimBlocks(cursors: Int32Array, place: number, rows: number): Generator<number> {
  for (let run; (run = Atomics.add(cursors, place + 1, RUN)) < rows;) {
    checkpoint();
    for (let start = run; start < Math.min(rows, run + RUN); start += BLOCK) yield start;
  }
}

/** Leaves nothing for the other threads to claim. */
export function exhaust(cursors: Int32Array): void {
  for (let at = 0; at < cursors.length; at++) Atomics.store(cursors, at, 2 ** 30);
}
