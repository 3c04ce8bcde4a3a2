import type { JsonObject } from '../../protocol/json.ts';
import type { Kinds } from '../../protocol/kinds.ts';
import type { AggregationNode } from './tree.ts';

/** A search and its response: all that tables and charts are made from. */
export interface Answer {
  /** In today's syntax. */
  readonly request: JsonObject;
  readonly response: JsonObject;
  readonly kinds: Kinds['aggregations'];
  /** Whether a cluster answered. Its distinct counts and percentiles are estimates, where ours are exact. */
  readonly fromCluster?: boolean;
}

export type Scalar = null | boolean | number | bigint | string;

/** One bucket's place along a dimension. */
export interface Key {
  /** Equal for the same term or interval under different parents. */
  readonly id: string;
  /** For reading. */
  readonly label: string;
  /** For export: the response's own key. */
  readonly value: Scalar;
  /** Where it starts and ends on a numeric or time axis. */
  readonly span?: readonly [from: number, to: number];
  /** The terms of a key that has several. */
  readonly parts?: readonly Scalar[];
  /** For the remainder of a list of terms, the keys that were listed. */
  readonly otherThan?: readonly Key[];
  /** The bucket as the response gave it. */
  readonly bucket: JsonObject;
}

/** One way in which documents are split: a bucket aggregation, or one source of a composite. */
export interface Dimension {
  readonly node: AggregationNode;
  readonly title: string;
  /** `ordered` keys are named like a `category`'s, but their order has a meaning. */
  readonly scale: 'category' | 'ordered' | 'number' | 'time' | 'place';
  /** How long each bucket of a time axis is, such as `month` or `3 hours`. */
  readonly per?: string;
  /** The titles of each key's `parts`. */
  readonly parts?: readonly string[];
}

/** One key of one dimension. Several of them select a bucket. */
export interface Step {
  readonly dimension: Dimension;
  readonly key: Key;
}

/** One bucket, document or point. */
export interface Row {
  /** Its place in the frame, and in each measure's `values`. */
  readonly index: number;
  readonly parent?: Row;
  /** One for each of the frame's dimensions. */
  readonly keys: readonly Key[];
  readonly result: JsonObject;
}

export type Unit = 'count' | 'number' | 'percent' | 'date' | 'text';

/** One column of values: a count, a metric, or one part of a metric that has several. */
export interface Measure {
  /** As `buckets_path` would name it from the frame's buckets: `_count`, `revenue`, `paid>price.max`. */
  readonly id: string;
  readonly title: string;
  /** Absent for the buckets' own count. */
  readonly node?: AggregationNode;
  /** Such as `max`, or `95` for a percentile. */
  readonly part?: string;
  readonly unit: Unit;
  /** Whether the values of several buckets can be added up. */
  readonly additive: boolean;
  readonly estimate: boolean;
  readonly values: readonly (Scalar | undefined)[];
}

/** Every bucket of one aggregation, under all of its parents. The root frame has one row and no dimension. */
export interface Frame {
  /** The names that lead to it, joined by `>`. Empty for the root. */
  readonly id: string;
  readonly node?: AggregationNode;
  readonly parent?: Frame;
  /** What a row is. */
  readonly holds: 'buckets' | 'documents' | 'fields' | 'points';
  readonly dimensions: readonly Dimension[];
  readonly rows: readonly Row[];
  readonly measures: readonly Measure[];
  /** The time zone in which its dates are shown. */
  readonly zone: string;
}

export const COUNT = '_count';

export const isContinuous = ({ scale }: Dimension) => scale === 'number' || scale === 'time';

/** A measure's value as it is drawn. Null is a gap. */
export function amountOf(measure: Measure | undefined, row: Row | undefined): number | null {
  const value = row && measure?.values[row.index];
  if (typeof value === 'bigint') return Number(value);
  return typeof value === 'number' && Number.isFinite(value) ? value : null;
}

export const countOf = (frame: Frame) => frame.measures.find(({ id }) => id === COUNT);

export const isOther = (row: Row) => row.keys.some((key) => key.otherThan);
