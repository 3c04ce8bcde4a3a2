import type { FieldFamily } from './fields.ts';
import type { JsonObject } from './json.ts';

/** What an aggregation's answer looks like, which is all that tables and charts need to know of its kind. */
export type ResultShape =
  /** `buckets` keyed by a term, several terms, a filter's name or a pattern. */
  | 'term-buckets'
  /** `buckets` with a score and a background count. */
  | 'significant-buckets'
  /** `buckets` along a numeric axis. */
  | 'number-buckets'
  /** `buckets` along a time axis. */
  | 'date-buckets'
  /** `buckets` with `from` and `to`, in the request's order. */
  | 'range-buckets'
  /** `buckets` keyed by a cell of a map grid. */
  | 'geo-buckets'
  /** `buckets` keyed by an object with one key for each source. */
  | 'composite-buckets'
  /** `buckets` keyed by a filter's name or a pair of them. */
  | 'adjacency-buckets'
  /** `doc_count` and the children, with no list. */
  | 'single-bucket'
  /** `value`. */
  | 'value'
  /** `value`, and the `keys` of the buckets that hold it. */
  | 'marked-value'
  /** Several named numbers. */
  | 'stats'
  | 'percentiles'
  | 'percentile-ranks'
  | 'boxplot'
  | 'matrix'
  | 'hits'
  | 'top-metrics'
  | 'geo-bounds'
  | 'geo-centroid'
  | 'geo-line'
  | 'change-point'
  /** Nothing of its own: it filters or sorts its parent's buckets. */
  | 'none';

/** What every kind of query and aggregation says of itself. */
export interface KindDescription {
  /** One sentence. */
  readonly summary: string;
  /** The families that its `field` may have. Absent when it reads no field. */
  readonly fields?: readonly FieldFamily[];
  /** Options that run on the sample web logs. */
  readonly example: JsonObject;
}

export interface AggregationDescription extends KindDescription {
  /** A parent pipeline adds to the buckets that hold it; a sibling pipeline reads the buckets beside it. */
  readonly role: 'bucket' | 'metric' | 'parent-pipeline' | 'sibling-pipeline';
  readonly shape: ResultShape;
  /** The kinds that it must sit under: directly, unless it is a metric. Absent when any will do. */
  readonly parents?: readonly string[];
  /** Set on a kind that sees every document, whatever the query. It may stand only at the top. */
  readonly ignoresQuery?: boolean;
  /** The numbers that `order` and `buckets_path` can name after a dot, such as `min` in `stats.min`. */
  readonly values?: readonly string[];
}

/** What an option holds, where its JSON type does not say. An option's schema carries it as `x-holds`. */
export type OptionHolds =
  | 'field'
  | 'nested-path'
  | 'query'
  | 'script'
  | 'buckets-path'
  | 'order'
  | 'sort'
  | 'time-zone';

/**
 * The answer to `GET /_app/schema`. Each `options` is a JSON Schema. A rare option has `x-advanced: true`, a path
 * that can read only some kinds lists them in `x-reads`, and a field that differs from its kind's has `x-fields`.
 */
export interface Kinds {
  readonly aggregations: Readonly<Record<string, AggregationDescription & { readonly options: JsonObject }>>;
  readonly queries: Readonly<Record<string, KindDescription & { readonly options: JsonObject }>>;
  /** The JSON Schema of a search request's top level. */
  readonly search: JsonObject;
}

const NOT_KINDS = new Set(['aggs', 'aggregations', 'meta']);

/** The kind that an aggregation's body names, beside its children and its `meta`. */
export const kindNamedIn = (body: JsonObject) => Object.keys(body).find((key) => !NOT_KINDS.has(key));
