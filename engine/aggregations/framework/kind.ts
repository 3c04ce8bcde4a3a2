import type { z } from 'zod';
import type { HitsContext } from '../../hits/context.ts';
import type { RequestPath } from '../../protocol/errors.ts';
import type { Json, JsonObject } from '../../protocol/json.ts';
import type { AggregationDescription } from '../../protocol/kinds.ts';
import type { Query } from '../../query/query.ts';
import type { Batch } from '../../values/batch.ts';
import type { Answers, Bucket, Result } from './answer.ts';
import type { Buckets } from './buckets.ts';
import type { Pass } from './pass.ts';

/**
 * One node of the request at work on one thread, for all its parent's buckets at once.
 * Those are its *owners*, numbered from 0, and its state lies in typed arrays that they index.
 */
export interface Collector<State = unknown> {
  /** Makes room for this many owners. It is called before any other method meets a new one. */
  grow(owners: number): void;
  collect(batch: Batch): void;
  /** What it has gathered, for another thread to merge. Large arrays are moved there, not copied. */
  state(): State;
  /** Adds another thread's state, whose owner `n` is `owners[n]` here. */
  merge(state: State, owners: Int32Array): void;
  result(owner: number): Result;
  /** Reads one of a metric's numbers for `order` and `buckets_path`; NaN for none. An unknown name is a 400. */
  value?(name: string | undefined): (owner: number) => number;
  /** Of a kind with a single bucket: its buckets, numbered as its owners are. */
  readonly inner?: Buckets;
  /** Its prefix under `typed_keys`, if that is not the kind's name. */
  readonly typedName?: string;
}

/** One aggregation of a request, checked. */
export interface AggregationNode {
  readonly name: string;
  readonly type: string;
  readonly kind: AggregationKind;
  readonly options: unknown;
  /** Leads to its options, such as `aggs.by_day.date_histogram`. */
  readonly path: RequestPath;
  readonly meta: JsonObject | undefined;
  readonly children: readonly AggregationNode[];
}

/** How a `date_histogram`, or a `composite` with one such source, cuts time. */
export interface Periods {
  readonly node: AggregationNode;
  readonly interval: { readonly calendar_interval?: string; readonly fixed_interval?: string };
  /** The milliseconds in one of the node's own buckets, which must have documents. */
  lengthOf(bucket: number): number;
}

/** Where a collector stands: in which search, and under which buckets. */
export interface Surroundings extends HitsContext {
  readonly pass: Pass;
  /** The search's own query. */
  readonly query: Query;
  /** Among nested rows: scores a batch of whole documents. */
  readonly documentScores?: HitsContext['scores'];
  /** How many rows the segments have at `nestedPath`. */
  readonly rows: number;
  /** About how many owners it may meet. A guide for choosing a layout, not a bound. */
  readonly owners: number;
  /** How many documents an owner was given, where the parent counts just that. */
  readonly documentsOf: ((owner: number) => number) | undefined;
  /** The nearest buckets of time above it. */
  readonly periods?: Periods;
  /** The bucket aggregation above it. */
  readonly parent: AggregationContext | undefined;
}

export interface AggregationContext extends Surroundings {
  readonly node: AggregationNode;
  /** Compiles a query that stands at `steps` below this node's options. */
  compile(query: Json, steps: RequestPath): Query;
}

export interface PipelineContext {
  readonly node: AggregationNode;
  readonly parent: AggregationNode | undefined;
  /** The nodes beside it, among which its paths start. */
  readonly siblings: readonly AggregationNode[];
  /** Notes that it reads a sibling, so that it runs after that one. */
  needs(sibling: AggregationNode): void;
}

/** Works on merged answers: a parent pipeline on the buckets that hold it, a sibling one on the answers beside it. */
export type Pipeline =
  | { readonly onBuckets: (buckets: Bucket[]) => Bucket[] }
  | { readonly beside: (answers: Answers) => Result };

export interface AggregationKind<Options extends z.ZodType = z.ZodType> extends AggregationDescription {
  /** A function, so that a request builds only the schemas of the kinds that it uses. */
  options(): Options;
  /** A 400 that it throws gets the node's path. Pipelines have none. */
  collector?(options: z.output<Options>, context: AggregationContext): Collector;
  /** Checks a pipeline against its place in the request, and readies it. */
  pipeline?(options: z.output<Options>, context: PipelineContext): Pipeline;
  /** Reads a number for `buckets_path` in a finished answer, where the collector has no `value`. NaN for none. */
  numberIn?(body: JsonObject, name: string | undefined): number;
  /** Set on a metric whose state for one owner is more than a few numbers. A large `terms` puts it off. */
  readonly costly?: boolean;
}

export function defineAggregation<Options extends z.ZodType>(
  kind: AggregationKind<Options>,
): AggregationKind {
  return kind;
}
