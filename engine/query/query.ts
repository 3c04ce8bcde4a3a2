import { z } from 'zod';
import type { Field } from '../mapping/field.ts';
import { badRequest, type RequestPath } from '../protocol/errors.ts';
import type { Json, JsonObject } from '../protocol/json.ts';
import type { KindDescription } from '../protocol/kinds.ts';
import { jsonObject, number, oneOrMany } from '../protocol/options.ts';
import type { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';
import { nothing } from './matchers.ts';

/**
 * A query at work on one segment. `docs` are rows in ascending order, perhaps repeated, and never empty;
 * one call's may lie anywhere in the segment, whatever the last call's were.
 */
export interface Matcher {
  /** Set when it holds its matches as a list, so that asking about any run of rows is safe and next to free. */
  readonly listed?: boolean;
  /** Set when every match has the same score, which `score` gives for any row. */
  readonly even?: boolean;
  /** A score that no match passes, where one is cheap to know. */
  readonly best?: () => number;
  /** Those of `docs` that match: `docs` itself if all do, and otherwise an array that is valid until the next call. */
  select(docs: Int32Array): Int32Array;
  /** Writes the score of each of `docs`, all of which match. */
  score(docs: Int32Array, scores: Float32Array): void;
  /** Set when a script decides. It selects last, so that other clauses can keep from it the documents it would fail on. */
  readonly scripted?: boolean;
}

/** A compiled query. A matcher is valid only within the `pinning` in which it was made. */
export type Query = (segment: Segment) => Matcher;

/** A word, or the words of a phrase, that a field was asked for. */
export interface Sought {
  readonly field: Field;
  /** Each word's position in the phrase, and which terms may stand there. */
  readonly words: readonly { readonly offset: number; has(term: string): boolean }[];
  readonly slop: number;
}

/** What the parts of a query say about the hits that it finds. */
export interface Findings {
  /** The parts that have a `_name`. */
  readonly named: Map<string, Query>;
  /** What to highlight. Nothing under a `must_not` is listed. */
  readonly sought: Sought[];
  readonly innerHits: InnerHits[];
}

/** A request for the rows by which a hit matched. Its findings are those of its own query. */
export interface InnerHits extends Findings {
  readonly name: string;
  /** As the request gives them, at `path`. */
  readonly options: JsonObject;
  readonly path: RequestPath;
  /** What the inner hits are to a hit. */
  readonly kind: 'nested' | 'child' | 'parent';
  /** Their nested path, or their relation in the `join` field. */
  readonly target: string;
  /** Selects and scores them, whichever hit they belong to. */
  readonly query: Query;
}

/** What a query is compiled for: one index, and one place in the request. */
export interface QueryContext extends Findings {
  readonly index: IndexReader;
  readonly now: number;
  readonly path: RequestPath;
  /** The `nested` field whose rows it selects among; empty for documents. */
  readonly nestedPath: string;
  /** What the score is multiplied by in the end: this query's `boost`, and those of the queries around it. */
  readonly boost: number;
  /** The field that `name` means among these rows. */
  field(name: string): Field | undefined;
  /** Compiles an inner query, which stands at `steps` below this one. */
  compile(query: Json, steps: RequestPath): Query;
  /** Compiles an inner query among other rows, and keeps its findings apart. */
  compileApart(query: Json, steps: RequestPath, nestedPath: string): Findings & { readonly query: Query };
  /** Counts more clauses against the limit. */
  count(clauses: number): void;
}

/** Compiles something whose words are not to be highlighted. */
export function unsought<Result>({ sought }: QueryContext, compile: () => Result): Result {
  const before = sought.length;
  const result = compile();
  sought.length = before;
  return result;
}

/** Works something out from all the segments of a shard, when one of them first asks for it. */
export function perShard<Result>(
  { index }: QueryContext,
  build: (segments: readonly Segment[]) => Result,
): (segment: Segment) => Result {
  const built = new Map<number, Result>();
  return ({ entry: { shard } }) => {
    if (!built.has(shard))
      built.set(shard, build(index.segments.filter(({ entry }) => entry.shard === shard)));
    return built.get(shard)!;
  };
}

export interface QueryKind<Options extends z.ZodType = z.ZodType> extends KindDescription {
  /** A function, so that a request builds only the schemas of the kinds that it uses. */
  options(): Options;
  compile(options: z.output<Options>, context: QueryContext): Query;
  /** Set when the options stand under a field's name. A bare value there is short for this option. */
  readonly shorthand?: string;
}

export function defineQuery<Options extends z.ZodType>(kind: QueryKind<Options>): QueryKind {
  return kind;
}

/** A kind whose options stand under a field's name. Where no such field is mapped, nothing matches. */
export function defineFieldQuery<Options extends z.ZodType>(
  kind: Omit<QueryKind<Options>, 'compile' | 'shorthand'> & {
    readonly shorthand: string;
    compile(field: Field, options: z.output<Options>, context: QueryContext): Query;
  },
): QueryKind {
  return {
    ...kind,
    compile(options: z.output<Options> & { readonly field: string }, context) {
      const field = context.field(options.field);
      return field ? kind.compile(field, options, context) : nothing;
    },
  };
}

/** The options of every kind. The framework applies them. */
export const commonOptions = () =>
  z.strictObject({
    boost: number(z.number().min(0))
      .default(1)
      .meta({ description: 'Multiplies the score.', 'x-advanced': true }),
    _name: z.string().optional().meta({ description: 'Names it in `matched_queries`.', 'x-advanced': true }),
  });

/** One of some words, which Elasticsearch takes in capitals too. */
export const anyCase = <const Words extends readonly string[]>(words: Words) =>
  z.preprocess((value) => (typeof value === 'string' ? value.toLowerCase() : value), z.enum(words));

export const queryOption = () => jsonObject().meta({ type: 'object', 'x-holds': 'query' });
export const queriesOption = () => z.preprocess((given) => given ?? [], oneOrMany(queryOption())).default([]);

/** The one key of an object such as `{"term": ...}` or `{"price": ...}`, with its value. */
export function onlyEntry(object: JsonObject, what: string, path: RequestPath): [string, Json] {
  const entries = Object.entries(object) as [string, Json][];
  if (entries.length === 1) return entries[0];
  const found = entries.length === 0 ? 'none' : `[${entries.map(([key]) => key).join(', ')}]`;
  throw badRequest(`expected one ${what}, found ${found}`, path, 'parsing_exception');
}
