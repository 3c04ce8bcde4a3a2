import { BLOCK, rowSpan, type Codes, type Column, type Encoding } from '../../../columns/column.ts';
import { kernel } from '../../../columns/kernel.ts';
import { consecutive, isConsecutive } from '../../../columns/runs.ts';
import { derivedFrom } from '../../../threads/cache.ts';
import type { Owners } from '../../../values/batch.ts';
import type { Entries } from '../../../values/entries.ts';

/** By owner. `errors` holds what rounding took from each sum. */
export type Figures = Partial<Record<'sums' | 'errors' | 'mins' | 'maxes', Float64Array>>;

/** For one owner the totals stay in registers, and are stored once; storing each time would be three times slower. */
const accumulateEach = kernel(
  (
    codes: Codes,
    positions: Int32Array,
    dense: boolean,
    base: number,
    step: number,
    scale: number,
    scaled: boolean,
    owners: Owners,
    uniform: boolean,
    sums: Float64Array | undefined,
    errors: Float64Array | undefined,
    mins: Float64Array | undefined,
    maxes: Float64Array | undefined,
  ) => {
    const first = positions[0];
    let owner = owners[0];
    let sum = sums === undefined ? 0 : sums[owner];
    let error = 0;
    let min = mins === undefined ? 0 : mins[owner];
    let max = maxes === undefined ? 0 : maxes[owner];
    for (let at = 0; at < positions.length; at++) {
      const product = base + codes[dense ? (first + at) | 0 : positions[at]] * step;
      const value = scaled ? product / scale : product;
      if (!uniform) owner = owners[at];
      if (sums !== undefined) {
        const before = uniform ? sum : sums[owner];
        sum = before + value;
        if (!uniform) sums[owner] = sum;
        if (errors !== undefined) {
          const taken = sum - before;
          const lost = before - (sum - taken) + (value - taken);
          if (uniform) error += lost;
          else errors[owner] += lost;
        }
      }
      if (mins !== undefined && value < (uniform ? min : mins[owner])) mins[owner] = min = value;
      if (maxes !== undefined && value > (uniform ? max : maxes[owner])) maxes[owner] = max = value;
    }
    if (sums !== undefined) sums[owner] = sum;
    if (errors !== undefined) errors[owner] += error;
  },
);

/** Takes the numbers that the entries' codes stand for into whichever figures are there. */
export function accumulate(
  { codes, positions, owners, uniform }: Pick<Entries, 'codes' | 'positions' | 'owners' | 'uniform'>,
  { base, step, scale }: Omit<Encoding, 'integral'>,
  { sums, errors, mins, maxes }: Figures,
): void {
  const dense = isConsecutive(positions);
  accumulateEach(
    codes,
    positions,
    dense,
    base,
    step,
    scale,
    scale !== 1,
    owners,
    uniform,
    sums,
    errors,
    mins,
    maxes,
  );
}

/** The figures of each block of rows, before they are divided by the column's scale. Valid within one `pinning`. */
export function blockFiguresOf(column: Column): Required<Figures> | undefined {
  return derivedFrom(column, 'figures', () => {
    const blocks = Math.ceil(column.rows / BLOCK);
    const [sums, errors, mins, maxes] = [0, 0, Infinity, -Infinity].map((start) =>
      new Float64Array(blocks).fill(start),
    );
    for (let block = 0; block < blocks; block++) {
      const [positions, owners] = [consecutive(...rowSpan(column, block)), Int32Array.of(block)];
      const entries = { codes: column.codes, positions, owners, uniform: true };
      accumulate(entries, { ...column, scale: 1 }, { sums, errors, mins, maxes });
    }
    return { sums, errors, mins, maxes };
  });
}
