import { z } from 'zod';
import type { Field } from '../mapping/field.ts';
import { badRequest, type RequestPath } from '../protocol/errors.ts';
import type { Json, JsonObject } from '../protocol/json.ts';
import type { KindDescription } from '../protocol/kinds.ts';
import { jsonObject, number, oneOrMany } from '../protocol/options.ts';
import type { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';

/**
 * A query at work on one segment. `docs` are rows in ascending order, perhaps repeated, and never empty;
 * one call's may lie anywhere in the segment, whatever the last call's were.
 */
export interface Matcher {
  /** Those of `docs` that match: `docs` itself if all do, and otherwise an array that is valid until the next call. */
  select(docs: Int32Array): Int32Array;
  /** Writes the score of each of `docs`, all of which match. */
  score(docs: Int32Array, scores: Float32Array): void;
  /** Set when a script decides. It selects last, so that other clauses can keep from it the documents it would fail on. */
  readonly scripted?: boolean;
}

/** A compiled query. A matcher is valid only within the `pinning` in which it was made. */
export type Query = (segment: Segment) => Matcher;

/** What a query is compiled for: one index, and one place in the request. */
export interface QueryContext {
  readonly index: IndexReader;
  readonly now: number;
  readonly path: RequestPath;
  /** The `nested` field whose rows it selects among; empty for documents. */
  readonly nestedPath: string;
  /** Gathers the queries that have a `_name`. */
  readonly named: Map<string, Query>;
  /** The field that `name` means among these rows. */
  field(name: string): Field | undefined;
  /** Compiles an inner query, which stands at `steps` below this one. */
  compile(query: Json, steps: RequestPath, nestedPath?: string): Query;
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

/** A kind whose options stand under a field's name, which `compile` gets as `field`. */
export function defineFieldQuery<Options extends z.ZodType>(
  kind: Omit<QueryKind<Options>, 'compile' | 'shorthand'> & {
    readonly shorthand: string;
    compile(options: z.output<Options> & { readonly field: string }, context: QueryContext): Query;
  },
): QueryKind {
  return kind;
}

/** The options of every kind. The framework applies them. */
export const commonOptions = () =>
  z.strictObject({
    boost: number(z.number().min(0))
      .default(1)
      .meta({ description: 'Multiplies the score.', 'x-advanced': true }),
    _name: z.string().optional().meta({ description: 'Names it in `matched_queries`.', 'x-advanced': true }),
  });

export const queryOption = () => jsonObject().meta({ type: 'object', 'x-holds': 'query' });
export const queriesOption = () => oneOrMany(queryOption()).default([]);

/** The one key of an object such as `{"term": ...}` or `{"price": ...}`, with its value. */
export function onlyEntry(object: JsonObject, what: string, path: RequestPath): [string, Json] {
  const entries = Object.entries(object) as [string, Json][];
  if (entries.length === 1) return entries[0];
  const found = entries.length === 0 ? 'none' : `[${entries.map(([key]) => key).join(', ')}]`;
  throw badRequest(`expected one ${what}, found ${found}`, path, 'parsing_exception');
}
