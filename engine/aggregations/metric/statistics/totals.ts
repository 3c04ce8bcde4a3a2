import { DOUBLES, type Encoding } from '../../../columns/column.ts';
import { consecutive } from '../../../columns/runs.ts';
import { grown } from '../../../threads/budget.ts';
import { whilePinned } from '../../../threads/cache.ts';
import { mayTake } from '../../../threads/shortcuts.ts';
import type { Batch, Owners } from '../../../values/batch.ts';
import { wholeBlock } from '../../../values/entries.ts';
import type { Measures } from '../../../values/measures.ts';
import { addInto, countCells } from '../../framework/counting.ts';
import type { AggregationContext } from '../../framework/kind.ts';
import type { Accumulator } from '../results/numbers.ts';
import { accumulate, blockFiguresOf, type Figures } from './accumulate.ts';

export type Total = 'count' | 'sum' | 'min' | 'max';

/** By owner. Those that were not asked for are absent. */
type Arrays = Figures & { counts?: Int32Array };

/**
 * Exact totals are kept in this unit, which loses nothing as it is a power of two. Where V8 sees only whole
 * numbers it converts each to an integer and back, which doubles the time of a sum.
 */
const FRACTION = 2 ** -40;

/**
 * Count, sum, least and greatest value for each owner; only those that are asked for are kept.
 * Integers and short decimals add up as scaled integers, which is exact. Other sums are compensated.
 */
export class Totals implements Accumulator<Arrays> {
  readonly #values: Measures;
  readonly #arrays: Arrays;
  /** What an exact total is divided by in the end; undefined when totals are not exact. */
  readonly #scale: number | undefined;
  readonly #blockFiguresOf = mayTake('block totals') ? whilePinned(blockFiguresOf) : undefined;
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
    const { counts, sums, mins, maxes } = this.#arrays;
    const entries = (counts ?? sums ?? mins ?? maxes) && this.#values.entries(batch);
    if (!entries) return;
    const { owners, uniform, encoding } = entries;
    if (counts && uniform) counts[owners[0]] += owners.length;
    else if (counts) countCells(owners, counts);
    if (!(sums ?? mins ?? maxes)) return;
    const factor = this.#scale ? this.#scale / encoding.scale : 1;
    const scale = this.#scale ? 1 : encoding.scale;
    const block = wholeBlock(entries);
    const figures = block >= 0 && this.#blockFiguresOf?.(entries.column!);
    if (figures) this.#add(figures, consecutive(block, block + 1), owners, { base: 0, step: factor, scale });
    else
      accumulate(
        entries,
        { base: encoding.base * factor, step: encoding.step * factor, scale },
        this.#arrays,
      );
  }

  state(): Arrays {
    return this.#arrays;
  }

  merge(theirs: Arrays, owners: Int32Array): void {
    if (owners.length === 0) return;
    if (theirs.counts) addInto(this.#arrays.counts!, theirs.counts, owners);
    this.#add(theirs, consecutive(0, owners.length), owners, DOUBLES);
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

  /** Adds figures that were gathered elsewhere: those at `positions[n]` to the owner `owners[n]`. */
  #add(theirs: Figures, positions: Int32Array, owners: Owners, units: Omit<Encoding, 'integral'>): void {
    const { sums, errors, mins, maxes } = this.#arrays;
    const fold = (codes: Float64Array, into: Figures) =>
      accumulate({ codes, positions, owners, uniform: false }, units, into);
    if (sums) fold(theirs.sums!, { sums, errors });
    if (errors) fold(theirs.errors!, { sums: errors });
    if (mins) fold(theirs.mins!, { mins });
    if (maxes) fold(theirs.maxes!, { maxes });
  }

  #extreme(value: number, untouched: number): number {
    return value === untouched ? NaN : value / (this.#scale ?? 1);
  }
}
