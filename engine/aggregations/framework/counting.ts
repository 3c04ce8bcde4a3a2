import type { Codes } from '../../columns/column.ts';
import { kernel } from '../../columns/kernel.ts';
import { isConsecutive } from '../../columns/runs.ts';
import type { Keyed } from '../../values/keys.ts';

export type Counts = Int32Array | Float64Array;

const countEach = kernel(
  (
    codes: Codes,
    positions: Int32Array,
    dense: boolean,
    base: number,
    step: number,
    plain: boolean,
    owners: Int32Array,
    uniform: boolean,
    width: number,
    counts: Counts,
    cells: Int32Array | undefined,
  ) => {
    const first = positions[0];
    const start = Math.imul(owners[0], width);
    for (let at = 0; at < positions.length; at++) {
      const code = codes[dense ? (first + at) | 0 : positions[at]];
      const key = (plain ? code : base + code * step) | 0;
      const cell = ((uniform ? start : Math.imul(owners[at], width)) + key) | 0;
      counts[cell]++;
      if (cells !== undefined) cells[at] = cell;
    }
  },
);

/** Counts each entry in the cell `owner * width + key`, and notes which that was. The keys need no table. */
export function countKeys(keyed: Keyed, width: number, counts: Counts, cells?: Int32Array): void {
  const { codes, positions, base, step, owners, uniform } = keyed;
  const plain = base === 0 && step === 1;
  countEach(
    codes,
    positions,
    isConsecutive(positions),
    base,
    step,
    plain,
    owners,
    uniform,
    width,
    counts,
    cells,
  );
}

/** Counts one for each of `cells`. */
export const countCells = kernel((cells: Int32Array, counts: Counts) => {
  for (let at = 0; at < cells.length; at++) counts[cells[at]]++;
});

/** Adds `theirs[n]` to `own[places[n]]`, as a merge of counts or exact sums does. */
export const addInto = kernel((own: Counts, theirs: Counts, places: Int32Array) => {
  for (let at = 0; at < places.length; at++) own[places[at]] += theirs[at];
});
