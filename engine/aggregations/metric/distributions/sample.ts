import { advance } from '../../../threads/cancel.ts';
import { selectRanks } from './select-ranks.ts';

/** One owner's numbers. */
export type Sample = ListedSample | CountedSample;

/** Each number stands once, in some piece and in no order. */
interface ListedSample {
  readonly method: 'listed';
  readonly size: number;
  readonly pieces: readonly Float64Array[];
}

interface CountedSample {
  /** What the ascending `values` are: the numbers themselves, a t-digest's centroids, or the tops of HDR bins. */
  readonly method: 'counted' | 'tdigest' | 'hdr';
  readonly size: number;
  readonly values: Float64Array;
  /** How many numbers each of `values` stands for, perhaps none. */
  readonly counts: Int32Array;
}

export const listedSample = (pieces: readonly Float64Array[]): Sample => ({
  method: 'listed',
  size: pieces.reduce((sum, { length }) => sum + length, 0),
  pieces,
});

/** A sample from pairs of a value and a count, in any order. */
function sampleOf(method: CountedSample['method'], points: [value: number, count: number][]): Sample {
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
export function eachPoint(sample: Sample, visit: (value: number, count: number) => void): void {
  if (sample.method === 'listed') {
    for (const piece of sample.pieces) for (let at = 0; at < piece.length; at++) visit(piece[at], 1);
  } else {
    const { values, counts } = sample;
    for (let at = 0; at < values.length; at++) if (counts[at] > 0) visit(values[at], counts[at]);
  }
}

/** The sample of what `convert` makes of each value of some samples of one distribution. */
export function pooled(samples: readonly Sample[], convert?: (value: number) => number): Sample {
  if (samples.length === 1 && !convert) return samples[0];
  const [{ method }] = samples;
  if (method === 'listed') {
    const pieces = samples.flatMap((sample) => (sample as ListedSample).pieces);
    return listedSample(convert ? pieces.map((piece) => piece.map(convert)) : pieces);
  }
  const points: [number, number][] = [];
  for (const sample of samples)
    eachPoint(sample, (value, count) => points.push([convert?.(value) ?? value, count]));
  return sampleOf(method, points);
}

/** The values at fractions from 0 to 1 of the way through the sorted sample. */
export function quantiles(sample: Sample, fractions: readonly number[]): number[] {
  const { method, size } = sample;
  if (size === 0) return fractions.map(() => NaN);
  if (method === 'tdigest') return fractions.map((fraction) => digestQuantile(sample, fraction * size));
  const places = fractions.map((fraction) =>
    method === 'hdr' ? Math.max(0, Math.ceil(fraction * size) - 1) : fraction * (size - 1),
  );
  const ranks = [...new Set(places.flatMap((place) => [Math.floor(place), Math.ceil(place)]))].sort(
    (a, b) => a - b,
  );
  const found = method === 'listed' ? selectRanks(sample.pieces, ranks) : walkRanks(sample, ranks);
  const valueAt = new Map(ranks.map((rank, at) => [rank, found[at]]));
  return places.map((place) => {
    const [below, above] = [valueAt.get(Math.floor(place))!, valueAt.get(Math.ceil(place))!];
    return below === above ? below : below + (above - below) * (place - Math.floor(place));
  });
}

function walkRanks({ values, counts }: CountedSample, ranks: readonly number[]): number[] {
  const found: number[] = [];
  for (let at = 0, passed = 0; found.length < ranks.length; at++) {
    passed += counts[at];
    while (found.length < ranks.length && ranks[found.length] < passed) found.push(values[at]);
  }
  return found;
}

/** Each centroid stands at the middle of its weight, and the line between two is straight. */
function digestQuantile({ values: means, counts: weights }: CountedSample, place: number): number {
  for (let at = 0, middle = weights[0] / 2; at + 1 < means.length; at++) {
    const gap = (weights[at] + weights[at + 1]) / 2;
    if (place < middle + gap)
      return means[at] + (means[at + 1] - means[at]) * Math.max(0, (place - middle) / gap);
    middle += gap;
  }
  return means[means.length - 1];
}

/** The share of the sample at or under `limit`. A centroid is spread between the midpoints to its neighbours. */
export function shareUpTo(sample: Sample, limit: number): number {
  let under = 0;
  if (sample.method !== 'tdigest' || sample.values.length === 1) {
    eachPoint(sample, (value, count) => (under += count * Number(value <= limit)));
    return under / sample.size;
  }
  const { values, counts } = sample;
  for (let at = 0; at < values.length; at++) {
    const left = Math.abs(values[at] - values[at === 0 ? 1 : at - 1]) / 2;
    const right = at + 1 < values.length ? (values[at + 1] - values[at]) / 2 : left;
    const share = limit >= values[at] + right ? 1 : Math.max(0, (limit - values[at] + left) / (left + right));
    under += counts[at] * share;
  }
  return under / sample.size;
}
