import type { Codes } from '../../../columns/column.ts';
import { kernel } from '../../../columns/kernel.ts';
import { consecutive, isConsecutive } from '../../../columns/runs.ts';
import { grown } from '../../../threads/budget.ts';
import type { Batch } from '../../../values/batch.ts';
import type { Measures } from '../../../values/measures.ts';
import { addInto, countCells } from '../../framework/counting.ts';
import type { AggregationContext } from '../../framework/kind.ts';
import type { Accumulator } from '../results/numbers.ts';

export type Total = 'count' | 'sum' | 'min' | 'max';

/** By owner. Those that were not asked for are absent. `errors` holds what rounding took from each sum. */
type Arrays = { counts?: Int32Array } & Partial<Record<'sums' | 'errors' | 'mins' | 'maxes', Float64Array>>;

/**
 * Exact totals are kept in this unit, which loses nothing as it is a power of two. Where V8 sees only whole
 * numbers it converts each to an integer and back, which doubles the time of a sum.
 */
const FRACTION = 2 ** -40;

/** For one owner the totals stay in registers, and are stored once; storing each time would be three times slower. */
const accumulate = kernel(
  (
    codes: Codes,
    positions: Int32Array,
    dense: boolean,
    base: number,
    step: number,
    scale: number,
    scaled: boolean,
    owners: Int32Array,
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

/**
 * Count, sum, least and greatest value for each owner; only those that are asked for are kept.
 * Integers and short decimals add up as scaled integers, which is exact. Other sums are compensated.
 */
export class Totals implements Accumulator<Arrays> {
  readonly #values: Measures;
  readonly #arrays: Arrays;
  /** What an exact total is divided by in the end; undefined when totals are not exact. */
  readonly #scale: number | undefined;
  readonly count: (owner: number) => number;

  constructor(
    values: Measures,
    { documentsOf }: Pick<AggregationContext, 'documentsOf'>,
    wanted: readonly Total[],
  ) {
    const { extent } = values;
    const largest = extent?.grid
      ? Math.max(-extent.min, extent.max) * extent.grid.scale * extent.values
      : Infinity;
    const parentCounts = extent?.full ? documentsOf : undefined;
    const arrayIf = (needed: boolean) => (needed ? new Float64Array(0) : undefined);
    this.#values = values;
    this.#scale = largest < Number.MAX_SAFE_INTEGER ? extent!.grid!.scale * FRACTION : undefined;
    this.#arrays = {
      counts: wanted.includes('count') && !parentCounts ? new Int32Array(0) : undefined,
      sums: arrayIf(wanted.includes('sum')),
      errors: arrayIf(wanted.includes('sum') && !this.#scale),
      mins: arrayIf(wanted.includes('min')),
      maxes: arrayIf(wanted.includes('max')),
    };
    this.count = parentCounts ?? ((owner) => this.#arrays.counts![owner]);
  }

  grow(owners: number): void {
    const arrays = this.#arrays;
    arrays.counts &&= grown(arrays.counts, owners);
    arrays.sums &&= grown(arrays.sums, owners);
    arrays.errors &&= grown(arrays.errors, owners);
    arrays.mins &&= grown(arrays.mins, owners, Infinity);
    arrays.maxes &&= grown(arrays.maxes, owners, -Infinity);
  }

  collect(batch: Batch): void {
    const { counts, sums, errors, mins, maxes } = this.#arrays;
    const entries = (counts ?? sums ?? mins ?? maxes) && this.#values.entries(batch);
    if (!entries) return;
    const { codes, positions, owners, uniform, encoding } = entries;
    if (counts && uniform) counts[owners[0]] += owners.length;
    else if (counts) countCells(owners, counts);
    if (!(sums ?? mins ?? maxes)) return;
    const factor = this.#scale ? this.#scale / encoding.scale : 1;
    const [base, step, scale] = [
      encoding.base * factor,
      encoding.step * factor,
      this.#scale ? 1 : encoding.scale,
    ];
    const dense = isConsecutive(positions);
    accumulate(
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

  state(): Arrays {
    return this.#arrays;
  }

  merge(theirs: Arrays, owners: Int32Array): void {
    const { counts, sums, errors, mins, maxes } = this.#arrays;
    const all = consecutive(0, owners.length);
    const fold = (values: Float64Array, ...into: [typeof sums, typeof sums, typeof sums, typeof sums]) =>
      accumulate(values, all, true, 0, 1, 1, false, owners, false, ...into);
    if (owners.length === 0) return;
    if (counts) addInto(counts, theirs.counts!, owners);
    if (sums) fold(theirs.sums!, sums, errors, undefined, undefined);
    if (errors) addInto(errors, theirs.errors!, owners);
    if (mins) fold(theirs.mins!, undefined, undefined, mins, undefined);
    if (maxes) fold(theirs.maxes!, undefined, undefined, undefined, maxes);
  }

  readonly sum = (owner: number): number => {
    const { sums, errors } = this.#arrays;
    return (
      (sums![owner] + (errors && Number.isFinite(errors[owner]) ? errors[owner] : 0)) / (this.#scale ?? 1)
    );
  };

  readonly avg = (owner: number): number => this.sum(owner) / this.count(owner);

  readonly min = (owner: number): number => this.#extreme(this.#arrays.mins![owner], Infinity);

  readonly max = (owner: number): number => this.#extreme(this.#arrays.maxes![owner], -Infinity);

  #extreme(value: number, untouched: number): number {
    return value === untouched ? NaN : value / (this.#scale ?? 1);
  }
}
