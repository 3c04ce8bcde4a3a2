import { comparePairs, type Pair } from '../mapping/field.ts';
import type { Json } from '../protocol/json.ts';
import type { Scalar } from '../protocol/options.ts';
import type { Segment } from '../segment/segment.ts';

/** A number or a term. Where a document has none, an infinity on the side on which such documents belong. */
export type SortValue = Pair | Uint8Array;

/** One number for each of a batch's documents, or two where one is not enough. Read-only, and soon used again. */
export interface Places {
  readonly majors: Float64Array | Float32Array;
  readonly minors?: Float64Array;
}

/** One criterion at work on one segment. A *place* is a pair that orders that segment's values, cheaply. */
export interface Measure {
  places(docs: Int32Array): Places;
  /** The least and greatest that the documents' `majors` could be, where that is known and no `minors` are needed. */
  bounds?(docs: Int32Array): readonly [low: number, high: number] | undefined;
  /** Drops from `docs` most of those whose `majors` lie outside the bounds, for less than `places` costs. */
  sift?(docs: Int32Array, low: number, high: number): Int32Array;
  valueAt(place: Pair): SortValue;
  /** NaN where places say nothing of order, so that the values must be compared. */
  placeOf(value: SortValue): Pair;
}

export interface Criterion {
  readonly sign: 1 | -1;
  readonly isScore?: boolean;
  /** Valid within the `pinning` in which it is made. */
  measure(segment: Segment): Measure;
  /** A value as a hit's `sort` shows it. */
  show(value: SortValue): Json;
  /** A value in its field's own format, where that is not what `show` gives, as for a date. */
  describe?(value: SortValue): Json | undefined;
  /** Reads what `show` wrote. */
  read(given: Scalar | null): SortValue;
}

export const isTerm = (value: SortValue): value is Uint8Array => !Array.isArray(value);

export function compareSortValues(a: SortValue, b: SortValue): number {
  if (isTerm(a)) return isTerm(b) ? Buffer.compare(a, b) : -Math.sign(b[0]);
  return isTerm(b) ? Math.sign(a[0]) : comparePairs(a, b);
}

/** The part of a measure whose places are its values. */
export const NUMBERS: Pick<Measure, 'valueAt' | 'placeOf'> = {
  valueAt: (place) => place,
  placeOf: (value) => value as Pair,
};

/** Doubles as a hit shows them: JSON has no infinity. */
export const showDouble = (value: SortValue): Json =>
  Number.isFinite(value[0]) ? value[0] : String(value[0]);
export const readDouble = (given: Scalar | null): Pair => [Number(given), 0];
