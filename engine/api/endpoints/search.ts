import { z } from 'zod';
import { catalogue } from '../../indices/catalogue.ts';
import { badRequest, EngineError } from '../../protocol/errors.ts';
import { isJsonObject, stringifyJson, type Json, type JsonObject } from '../../protocol/json.ts';
import { requestJson } from '../../protocol/request-json.ts';
import { modernizeSearch } from '../../protocol/legacy/search.ts';
import { modernizeSearchHeader } from '../../protocol/legacy/url.ts';
import { integer, parseOptions } from '../../protocol/options.ts';
import { compileQuery } from '../../query/compile.ts';
import { markWrittenDecimals } from '../../script/written-decimals.ts';
import { describeKinds } from '../../search/describe.ts';
import { search } from '../../search/search.ts';
import { IndexReader } from '../../segment/reader.ts';
import { SNAPSHOT_LOST } from '../../segment/snapshot.ts';
import { withBudget } from '../../threads/budget.ts';
import { pinning } from '../../threads/cache.ts';
import { checkpoint } from '../../threads/cancel.ts';
import {
  endpoint,
  parseParams,
  scriptedBody,
  switchParam,
  textBody,
  toReply,
  type RawCall,
} from '../endpoint.ts';
import { PointReader, type OpenPoints } from './points-in-time.ts';
import {
  mannerParams,
  queryInUrl,
  queryParams,
  readSearch,
  searchParams,
  targetParams,
  type SearchParams,
} from './search-call.ts';

/** A request, with the points in time that it may name. */
export interface SearchCall {
  readonly call: RawCall;
  readonly points: OpenPoints;
}

function answer(index: string | undefined, given: JsonObject, params: SearchParams, points: PointReader) {
  const { body, settings, restoreAnswer } = readSearch(given, params);
  if (body.pit !== undefined && (index ?? params.routing) !== undefined)
    throw badRequest('has its own indices, so the request must name none, and no [routing]', ['pit']);
  const response =
    body.pit === undefined
      ? search(catalogue().snapshots(index, params), body, settings)
      : points.search(body, settings);
  restoreAnswer(response);
  return response;
}

const oneSearch = parseParams(searchParams);
const manySearches = parseParams({
  ...targetParams,
  ...mannerParams,
  max_concurrent_searches: integer(1).optional(),
});
const headerOptions = z.strictObject({ ...targetParams, ...mannerParams, index: z.string().optional() });

function objectOnLine(line: string, number: number): JsonObject {
  const json = requestJson(line);
  if (!isJsonObject(json)) throw badRequest(`line ${number} must be a JSON object`, [], 'parsing_exception');
  return json;
}

function asParameter(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(asParameter).join(',');
  return typeof value === 'string' ? value : stringifyJson(value);
}

/** Each search is two lines: its URL parameters as an object, which may be an empty line, and its body. */
function readSearchLines(text: string) {
  const lines = text.trimEnd().split('\n');
  // Bodies are often typed with a line break before the first header.
  if (lines.length % 2 === 1 && lines[0].trim() === '') lines.shift();
  if (lines.length === 0 || lines.length % 2 === 1)
    throw badRequest('each search needs two lines: a header, such as {}, and a body');
  return Array.from({ length: lines.length / 2 }, (_, nth) => {
    const [first, second] = [lines[2 * nth], lines[2 * nth + 1]];
    const { header, overrides } = modernizeSearchHeader(objectOnLine(first, 2 * nth + 1));
    const spelt = Object.entries(header).map(([name, value]) => [name, asParameter(value)]);
    return {
      header: parseOptions(headerOptions, Object.fromEntries(spelt), ['headers', nth]),
      body: { ...markWrittenDecimals(objectOnLine(second, 2 * nth + 2), second), ...overrides },
    };
  });
}

/** Each search fails alone, unless it is the whole request that must stop or run again. */
function orFailure(run: () => JsonObject): object {
  try {
    return { ...withBudget(() => pinning(run)), status: 200 };
  } catch (error) {
    const failure = EngineError.from(error);
    if (failure.type === SNAPSHOT_LOST) throw error;
    checkpoint();
    return failure.toBody();
  }
}

/** The query of `_count` or `_validate/query`. */
function loneQuery(call: Pick<RawCall, 'body'>, inUrl: JsonObject | undefined) {
  const { query = { match_all: {} }, ...others } = modernizeSearch({
    ...scriptedBody(call),
    ...(inUrl && { query: inUrl }),
  }).value;
  const [other] = Object.keys(others);
  if (other !== undefined)
    throw badRequest(`this request takes only a [query], not [${other}]`, [], 'parsing_exception');
  return query;
}

function attempt<Result>(run: () => Result): { result?: Result; error?: string } {
  try {
    return { result: run() };
  } catch (error) {
    if (error instanceof EngineError && error.status === 400) return { error: error.message };
    throw error;
  }
}

export const searchEndpoints = {
  search({ call, points }: SearchCall) {
    const [params, reader] = [oneSearch(call), new PointReader(points)];
    const response = answer(call.parts.index, scriptedBody(call), params, reader);
    return { reply: toReply(response, params), renewals: reader.renewals };
  },

  searchMany({ call, points }: SearchCall) {
    const [started, params, reader] = [Date.now(), manySearches(call), new PointReader(points)];
    const responses = readSearchLines(textBody(call)).map(({ header, body }) =>
      orFailure(() => answer(header.index || call.parts.index, body, { ...params, ...header }, reader)),
    );
    return { reply: toReply({ took: Date.now() - started, responses }, params), renewals: reader.renewals };
  },

  count: endpoint(
    {
      ...targetParams,
      ...queryParams,
      min_score: z.string().optional(),
      terminate_after: integer().optional(),
    },
    ({ parts, params, body }) => {
      const { min_score, terminate_after } = params;
      const query = loneQuery({ body }, queryInUrl(params));
      const { hits, terminated_early, _shards } = search(
        catalogue().snapshots(parts.index, params),
        { query, min_score, terminate_after, size: 0 },
        { totalAsInteger: true },
      );
      return { count: (hits as JsonObject).total, terminated_early, _shards };
    },
  ),

  validateQuery: endpoint(
    {
      ...targetParams,
      ...queryParams,
      explain: switchParam(),
      rewrite: switchParam(),
      all_shards: switchParam(),
    },
    ({ parts, params, body }) => {
      const explains = params.explain || params.rewrite;
      const snapshots = catalogue().snapshots(parts.index, params);
      const { result: query, error: unreadable } = attempt(() => loneQuery({ body }, queryInUrl(params)));
      if (query === undefined) return { valid: false, error: explains ? unreadable : undefined };
      const explanations = snapshots.map((snapshot) => {
        const scope = { indices: [new IndexReader(snapshot)], now: Date.now() };
        const { error } = attempt(() => compileQuery(query, ['query'], scope));
        const verdict = error === undefined ? { explanation: stringifyJson(query) } : { error };
        return { index: snapshot.name, valid: error === undefined, ...verdict };
      });
      return {
        _shards: { total: snapshots.length, successful: snapshots.length, failed: 0 },
        valid: explanations.every(({ valid }) => valid),
        explanations: explains ? explanations : undefined,
      };
    },
  ),

  schema: endpoint({}, describeKinds),
};
