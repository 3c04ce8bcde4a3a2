import type { Codes } from '../columns/column.ts';
import { kernel } from '../columns/kernel.ts';
import { isConsecutive } from '../columns/runs.ts';
import type { Keyed } from './keys.ts';

/** A batch of its own costs about as much as a stretch of this many entries saves. */
const LONG = 256;

/** Where the key first differs from that of entry `from`, before any table. */
const stretchEnd = kernel(
  (codes: Codes, positions: Int32Array, dense: boolean, base: number, step: number, from: number) => {
    const first = positions[0];
    const slot = (base + codes[positions[from]] * step) | 0;
    let at = from;
    while (
      at < positions.length &&
      ((base + codes[dense ? (first + at) | 0 : positions[at]] * step) | 0) === slot
    )
      at++;
    return at;
  },
);

function part(keyed: Keyed, from: number, to: number): Keyed {
  const { docs, owners, positions } = keyed;
  return {
    ...keyed,
    docs: docs.subarray(from, to),
    owners: owners.subarray(from, to),
    positions: positions.subarray(from, to),
  };
}

/**
 * Cuts a batch where its key changes, if that is seldom, as in a file in time order. Loops wait for the last entry's
 * store when they meet one bucket again and again, but are at their quickest when they know that they will.
 * A long stretch is visited with its key, -1 if it is dropped, and what lies between two of them with none.
 */
export function eachStretch(keyed: Keyed, visit: (part: Keyed, key?: number) => void): void {
  const { codes, positions, base, step, table } = keyed;
  const { length } = positions;
  for (let from = 0, to = 0; from < length; from = to) {
    to = stretchEnd(codes, positions, isConsecutive(positions), base, step, from);
    if (to - from >= LONG) {
      const slot = Math.trunc(base + codes[positions[from]] * step);
      visit(part(keyed, from, to), table ? table.keys[slot] : slot);
    } else if (from === 0 && (length < 2 * LONG || isVaried(keyed))) {
      return visit(keyed);
    } else {
      visit(part(keyed, from, (to = Math.min(length, from + LONG))));
    }
  }
}

/** Whether the middle of the batch is no calmer than its start. */
function isVaried({ codes, positions, base, step }: Keyed): boolean {
  const middle = positions.length >> 1;
  return stretchEnd(codes, positions, isConsecutive(positions), base, step, middle) - middle < LONG / 2;
}
