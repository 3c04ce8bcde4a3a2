import { z } from 'zod';
import { sourceOfParams, sourceParams } from '../../hits/source-filter.ts';
import { catalogue } from '../../indices/catalogue.ts';
import { indexListParams } from '../../indices/names.ts';
import { parseDuration } from '../../mapping/dates/duration.ts';
import { at, badRequest, type RequestPath } from '../../protocol/errors.ts';
import { isJsonObject, type Json, type JsonObject } from '../../protocol/json.ts';
import { modernizeSearch } from '../../protocol/legacy/search.ts';
import type { SearchSettings } from '../../search/search.ts';
import { switchParam } from '../endpoint.ts';

const text = () => z.string().optional();
const list = () =>
  z
    .string()
    .transform((items) => items.split(',').filter(Boolean))
    .optional();
const texts = <Name extends string>(names: readonly Name[]) =>
  Object.fromEntries(names.map((name) => [name, text()])) as Record<Name, ReturnType<typeof text>>;

/** Which indices and shards to read. The rest tune a cluster, and cannot change an answer here. */
export const targetParams = {
  ...indexListParams,
  routing: text(),
  preference: text().refine((given) => !given?.startsWith('_shards:'), 'shards are chosen by [routing] here'),
  ...texts(['ignore_throttled', 'request_cache', 'ccs_minimize_roundtrips', 'cancel_after_time_interval']),
  ...texts(['batched_reduce_size', 'pre_filter_shard_size', 'max_concurrent_shard_requests']),
};

export const queryParams = {
  ...texts(['q', 'df', 'default_operator', 'analyzer']),
  analyze_wildcard: switchParam(),
  lenient: switchParam(),
};

/** How a search runs, and how its answer is written. */
export const mannerParams = {
  search_type: z.enum(['query_then_fetch', 'dfs_query_then_fetch']).optional(),
  allow_partial_search_results: switchParam(),
  typed_keys: switchParam(),
  rest_total_hits_as_int: switchParam(),
};

/** These stand for the options of the same names, and take their place. */
const optionParams = {
  ...texts(['size', 'from', 'timeout', 'terminate_after', 'track_total_hits']),
  track_scores: switchParam(),
  version: switchParam(),
  seq_no_primary_term: switchParam(),
  explain: switchParam(),
  stored_fields: list(),
  docvalue_fields: list(),
  stats: list(),
};

export const searchParams = {
  ...targetParams,
  ...queryParams,
  ...mannerParams,
  ...optionParams,
  ...sourceParams,
  ...texts(['suggest_field', 'suggest_text', 'suggest_mode', 'suggest_size']),
  sort: list(),
};

type Params<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;
export type SearchParams = Params<typeof searchParams>;

/** The query that `q` and its companions stand for. */
export function queryInUrl(params: Params<typeof queryParams>): JsonObject | undefined {
  const { q, df, default_operator, analyzer, analyze_wildcard, lenient } = params;
  const options = { default_field: df, default_operator, analyzer, analyze_wildcard, lenient };
  return q === undefined ? undefined : { query_string: { query: q, ...defined(options) } };
}

const defined = (options: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));

/** `price:desc`, or a bare name. */
function criterionInUrl(item: string): Json {
  const [, field, order] = /^(.*):(asc|desc)$/.exec(item) ?? [];
  return order ? { [field]: order } : item;
}

function suggesterInUrl(params: SearchParams): JsonObject | undefined {
  const { suggest_field: field, suggest_text: typed = params.q, suggest_size: size, suggest_mode } = params;
  return field ? { [field]: { text: typed, term: defined({ field, size, suggest_mode }) } } : undefined;
}

function optionsInUrl(params: SearchParams, { sort = [] }: JsonObject): JsonObject {
  const names = Object.keys(optionParams) as (keyof typeof optionParams)[];
  return defined({
    ...Object.fromEntries(names.map((name) => [name, params[name]])),
    query: queryInUrl(params),
    sort: params.sort && [...[sort].flat(), ...params.sort.map(criterionInUrl)],
    _source: sourceOfParams(params) as Json | undefined,
    suggest: suggesterInUrl(params),
  });
}

/** A search knows its indices only by their own names, so aliases and wildcards are spelt out. */
function boostsByIndex(boosts: Json | undefined, params: SearchParams): Json | undefined {
  if (!Array.isArray(boosts) || !boosts.every(isJsonObject)) return boosts;
  return boosts.flatMap(Object.entries).flatMap(([expression, boost]) =>
    catalogue()
      .resolve(expression, params)
      .map(({ name }) => ({ [name]: boost as Json })),
  );
}

const settingsOf = (params: Params<typeof mannerParams>): SearchSettings => ({
  typedKeys: params.typed_keys,
  totalAsInteger: params.rest_total_hits_as_int,
  failsOnTimeout: params.allow_partial_search_results === false,
  scoresAcrossShards: params.search_type === 'dfs_query_then_fetch',
});

/** One request in today's syntax, from a body and a URL's parameters. */
export function readSearch(given: JsonObject, params: SearchParams) {
  const { value, restoreAnswer } = modernizeSearch({ ...given, ...optionsInUrl(params, given) });
  const body: JsonObject = { ...value, indices_boost: boostsByIndex(value.indices_boost, params) };
  return { body, settings: settingsOf(params), restoreAnswer };
}

/** How long a scroll or a point in time is to last, in milliseconds. */
export function keepAlive(given: string, path: RequestPath): number {
  const millis = at(path, () => parseDuration(given));
  if (millis <= 0) throw badRequest('must be a time such as 1m', path);
  return millis;
}
