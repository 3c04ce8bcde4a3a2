import { advance } from '../../../threads/cancel.ts';
import { selectRanks } from './select-ranks.ts';

/** One owner's numbers. Without `counts`, each of `values` stands once and they are in no order. */
export interface Sample {
  /** What `values` are: the numbers themselves, a t-digest's centroids, or the tops of HDR bins. */
  readonly method: 'exact' | 'tdigest' | 'hdr';
  readonly size: number;
  readonly values: Float64Array;
  /** How many numbers each of `values` stands for, perhaps none. Those are then ascending. */
  readonly counts?: Int32Array;
}

/** A sample from pairs of a value and a count, in any order. */
function sampleOf(method: Sample['method'], points: [value: number, count: number][]): Sample {
  points.sort((a, b) => {
    advance();
    return a[0] - b[0];
  });
  const counts = Int32Array.from(points, ([, count]) => count);
  return {
    method,
    size: counts.reduce((a, b) => a + b, 0),
    values: Float64Array.from(points, ([value]) => value),
    counts,
  };
}

/** Visits each value that occurs, with its count. */
export function eachPoint({ values, counts }: Sample, visit: (value: number, count: number) => void): void {
  for (let at = 0; at < values.length; at++)
    if (counts?.[at] !== 0) visit(values[at], counts ? counts[at] : 1);
}

/** The sample of what `convert` makes of each value of some samples of one distribution. */
export function pooled(samples: readonly Sample[], convert?: (value: number) => number): Sample {
  const [{ method, counts }] = samples;
  if (samples.length === 1 && !convert) return samples[0];
  if (counts) {
    const points: [number, number][] = [];
    for (const sample of samples)
      eachPoint(sample, (value, count) => points.push([convert?.(value) ?? value, count]));
    return sampleOf(method, points);
  }
  const values = new Float64Array(samples.reduce((sum, { size }) => sum + size, 0));
  let size = 0;
  for (const sample of samples)
    eachPoint(sample, (value) => (values[size++] = convert ? convert(value) : value));
  return { method, size, values };
}

/** The values at fractions from 0 to 1 of the way through the sorted sample. */
export function quantiles(sample: Sample, fractions: readonly number[]): number[] {
  const { method, size, values, counts } = sample;
  if (size === 0) return fractions.map(() => NaN);
  if (method === 'tdigest')
    return fractions.map((fraction) => digestQuantile(values, counts!, fraction * size));
  const places = fractions.map((fraction) =>
    method === 'hdr' ? Math.max(0, Math.ceil(fraction * size) - 1) : fraction * (size - 1),
  );
  const ranks = [...new Set(places.flatMap((place) => [Math.floor(place), Math.ceil(place)]))].sort(
    (a, b) => a - b,
  );
  const found = counts ? walkRanks(values, counts, ranks) : selectRanks(values, ranks);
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

/** Each centroid stands at the middle of its weight, and the line between two is straight. */
function digestQuantile(means: Float64Array, weights: Int32Array, place: number): number {
  for (let at = 0, middle = weights[0] / 2; at + 1 < means.length; at++) {
    const gap = (weights[at] + weights[at + 1]) / 2;
    if (place < middle + gap)
      return means[at] + (means[at + 1] - means[at]) * Math.max(0, (place - middle) / gap);
    middle += gap;
  }
  return means[means.length - 1];
}

/** The share of the sample at or under `limit`. A centroid is spread between the midpoints to its neighbours. */
export function shareUpTo({ method, size, values, counts }: Sample, limit: number): number {
  const spreads = method === 'tdigest' && values.length > 1;
  let under = 0;
  for (let at = 0; at < values.length; at++) {
    const count = counts ? counts[at] : 1;
    if (!spreads) {
      under += count * Number(values[at] <= limit);
      continue;
    }
    const left = Math.abs(values[at] - values[at === 0 ? 1 : at - 1]) / 2;
    const right = at + 1 < values.length ? (values[at + 1] - values[at]) / 2 : left;
    under +=
      count * (limit >= values[at] + right ? 1 : Math.max(0, (limit - values[at] + left) / (left + right)));
  }
  return under / size;
}
