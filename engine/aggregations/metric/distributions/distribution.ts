import { grown } from '../../../threads/budget.ts';
import { mayTake } from '../../../threads/shortcuts.ts';
import type { Batch } from '../../../values/batch.ts';
import { NumberDecoder } from '../../../values/entries.ts';
import type { Grid } from '../../../values/extent.ts';
import { keyedOnGrid } from '../../../values/field-values.ts';
import type { Values } from '../../../values/values.ts';
import { addInto, KeyCounter } from '../../framework/counting.ts';
import type { AggregationContext } from '../../framework/kind.ts';
import { DenseLayout } from '../../framework/layouts.ts';
import { OwnedValues, type Chunk } from '../../framework/owned-values.ts';
import type { Accumulator } from '../results/numbers.ts';
import { listedSample, type Sample } from './sample.ts';

/** Keeps what percentiles and their relatives need. */
export interface Distribution extends Accumulator {
  sample(owner: number): Sample;
}

/** A count takes half the room of a listed value, and is far quicker to merge and read. */
const MOST_COUNTS_PER_VALUE = 2;

export function exactDistribution(values: Values, { owners }: AggregationContext): Distribution {
  const { grid, values: count = 0 } = values.extent ?? {};
  return grid && mayTake('counted distributions') && owners * grid.points <= MOST_COUNTS_PER_VALUE * count
    ? new Counted(values, grid)
    : new Listed(values);
}

/** How often each point of a grid occurs. */
class Counted implements Distribution {
  readonly #values: Values;
  readonly #grid: Grid;
  readonly #layout: DenseLayout;
  readonly #counter: KeyCounter;
  #counts = new Int32Array(0);
  #points: Float64Array | undefined;

  constructor(values: Values, grid: Grid) {
    this.#values = values;
    this.#grid = grid;
    this.#layout = new DenseLayout(grid.points);
    this.#counter = new KeyCounter(grid.points);
  }

  grow(owners: number): void {
    this.#counts = grown(this.#counts, owners * this.#grid.points);
  }

  collect(batch: Batch): void {
    const entries = this.#values.entries(batch);
    if (entries) this.#counter.count(keyedOnGrid(entries, this.#grid), this.#counts);
  }

  state(): Int32Array {
    return this.#counts;
  }

  merge(theirs: Int32Array, owners: Int32Array): void {
    addInto(this.#counts, theirs, this.#layout.adopt({}, owners));
  }

  sample(owner: number): Sample {
    const { origin, step, scale, points } = this.#grid;
    if (!this.#points) {
      this.#points = new Float64Array(points);
      for (let at = 0; at < points; at++) this.#points[at] = (origin + at * step) / scale;
    }
    const counts = this.#counts.subarray(owner * points, (owner + 1) * points);
    let size = 0;
    for (let at = 0; at < points; at++) size += counts[at];
    return { method: 'counted', size, values: this.#points, counts };
  }
}

class Listed implements Distribution {
  readonly #values: Values;
  readonly #lists = new OwnedValues<Float64Array>(Float64Array);
  readonly #decoder = new NumberDecoder();

  constructor(values: Values) {
    this.#values = values;
  }

  grow(owners: number): void {
    this.#lists.grow(owners);
  }

  collect(batch: Batch): void {
    const entries = this.#values.entries(batch);
    if (entries) this.#lists.append(this.#decoder.decode(entries), entries);
  }

  state(): readonly Chunk<Float64Array>[] {
    return this.#lists.chunks();
  }

  merge(chunks: readonly Chunk<Float64Array>[], owners: Int32Array): void {
    this.#lists.merge(chunks, owners);
  }

  sample(owner: number): Sample {
    return listedSample(this.#lists.piecesOf(owner));
  }
}
