import { consecutive } from '../../columns/runs.ts';
import { grown } from '../../threads/budget.ts';
import type { Batch } from '../../values/batch.ts';
import { NumberDecoder } from '../../values/entries.ts';
import type { Grid } from '../../values/extent.ts';
import { keyedOnGrid } from '../../values/field-values.ts';
import type { Values } from '../../values/values.ts';
import { addInto, countKeys } from '../framework/counting.ts';
import type { AggregationContext } from '../framework/kind.ts';
import { DenseLayout } from '../framework/layouts.ts';
import { OwnedValues, type Chunk } from '../framework/owned-values.ts';
import type { Accumulator } from './numbers.ts';
import { selectRanks } from './select-ranks.ts';

/** Every one of an owner's numbers. Without `counts`, each stands once and they are in no order. */
export interface Sample {
  readonly size: number;
  readonly values: Float64Array;
  /** How often each of `values` occurs, perhaps never. Those are then ascending. */
  readonly counts?: Int32Array;
}

/** Keeps what exact percentiles and their relatives need. */
export interface Distribution extends Accumulator {
  sample(owner: number): Sample;
}

/** A count takes a third of the room of a listed value and its owner, and is far quicker to merge and read. */
const MOST_COUNTS_PER_VALUE = 2;

export function distributionOf(values: Values, { owners }: AggregationContext): Distribution {
  const { grid, values: count = 0 } = values.extent ?? {};
  return grid && owners * grid.points <= MOST_COUNTS_PER_VALUE * count
    ? new Counted(values, grid)
    : new Listed(values);
}

/** Several samples of one distribution as one. There is at least one. */
export function pooled(samples: readonly Sample[]): Sample {
  const [first] = samples;
  if (samples.length === 1) return first;
  const size = samples.reduce((sum, sample) => sum + sample.size, 0);
  if (first.counts) {
    const counts = new Int32Array(first.counts.length);
    for (const sample of samples) addInto(counts, sample.counts!, consecutive(0, counts.length));
    return { size, values: first.values, counts };
  }
  const values = new Float64Array(size);
  let filled = 0;
  for (const sample of samples) values.set(sample.values, (filled += sample.size) - sample.size);
  return { size, values };
}

/** The values at fractions from 0 to 1 of the way through the sorted sample, interpolated linearly. */
export function quantiles(sample: Sample, fractions: readonly number[]): number[] {
  if (sample.size === 0) return fractions.map(() => NaN);
  const places = fractions.map((fraction) => fraction * (sample.size - 1));
  const ranks = [...new Set(places.flatMap((place) => [Math.floor(place), Math.ceil(place)]))].sort(
    (a, b) => a - b,
  );
  const found = sample.counts
    ? walkRanks(sample.values, sample.counts, ranks)
    : selectRanks(sample.values, ranks);
  const valueAt = new Map(ranks.map((rank, at) => [rank, found[at]]));
  return places.map((place) => {
    const [below, above] = [valueAt.get(Math.floor(place))!, valueAt.get(Math.ceil(place))!];
    return below === above ? below : below + (above - below) * (place - Math.floor(place));
  });
}

function walkRanks(values: Float64Array, counts: Int32Array, ranks: readonly number[]): number[] {
  const found: number[] = [];
  for (let at = 0, passed = 0; found.length < ranks.length; at++) {
    passed += counts[at];
    while (found.length < ranks.length && ranks[found.length] < passed) found.push(values[at]);
  }
  return found;
}

/** How often each point of a grid occurs. */
class Counted implements Distribution {
  readonly #values: Values;
  readonly #grid: Grid;
  readonly #layout: DenseLayout;
  #counts = new Int32Array(0);
  #points: Float64Array | undefined;

  constructor(values: Values, grid: Grid) {
    this.#values = values;
    this.#grid = grid;
    this.#layout = new DenseLayout(grid.points);
  }

  grow(owners: number): void {
    this.#counts = grown(this.#counts, owners * this.#grid.points);
  }

  collect(batch: Batch): void {
    const entries = this.#values.entries(batch);
    if (entries) countKeys(keyedOnGrid(entries, this.#grid), this.#grid.points, this.#counts);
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
    return { size, values: this.#points, counts };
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
    return this.#lists.chunks;
  }

  merge(chunks: readonly Chunk<Float64Array>[], owners: Int32Array): void {
    this.#lists.merge(chunks, owners);
  }

  sample(owner: number): Sample {
    const values = this.#lists.of(owner);
    return { size: values.length, values };
  }
}
