import { z } from 'zod';
import { parseAggregations } from '../aggregations/framework/parse.ts';
import { AGGREGATIONS } from '../aggregations/registry.ts';
import { hitOptions } from '../hits/options.ts';
import { collapseOption } from '../hits/ranking.ts';
import { badRequest } from '../protocol/errors.ts';
import type { JsonObject } from '../protocol/json.ts';
import { byName, flag, integer, jsonObject, number, parseOptions, scalar } from '../protocol/options.ts';
import { queryOption } from '../query/query.ts';
import { rescoreOption } from './rescore.ts';

export const searchOptions = z.strictObject({
  query: queryOption().default({ match_all: {} }).describe('Which documents to search.'),
  aggs: jsonObject().optional().describe('The aggregations, by name.'),
  aggregations: jsonObject().optional().describe('The same as `aggs`.'),
  ...hitOptions(10).shape,
  search_after: z
    .array(scalar().nullable())
    .optional()
    .describe('The `sort` of the last hit of the page before.'),
  collapse: collapseOption(),
  rescore: rescoreOption(),
  indices_boost: z
    .array(byName(number(z.number().min(0))))
    .optional()
    .describe('Multiplies the scores of some indices.'),
  min_score: number().optional().describe('Leaves out documents that score less.'),
  post_filter: queryOption().optional().describe('Narrows the hits, but not the aggregations.'),
  track_total_hits: z
    .union([flag(), integer(-1)])
    .default(true)
    .describe('How far to count the hits.'),
  suggest: jsonObject().optional().describe('Spellings and completions, by name.'),
  terminate_after: integer().optional().describe('Reads no more than this many matches of each shard.'),
  slice: z
    .strictObject({ id: integer(), max: integer(2), field: z.literal('_id').optional() })
    .refine(({ id, max }) => id < max, '[id] must be less than [max]')
    .optional()
    .describe('Searches one of `max` parts of the documents, so that several callers can share a scroll.'),
  stats: z.array(z.string()).optional().describe('Has no effect.'),
  runtime_mappings: jsonObject().optional().describe('Fields that scripts work out, by name.'),
  profile: flag()
    .optional()
    .describe('Times the query, each top aggregation and the fetch, by running them apart.'),
  timeout: z.string().optional().describe('Stops the search after this long, such as 5s.'),
});

export type SearchRequest = ReturnType<typeof parseSearch>;

/** Checks a request that is in today's syntax. Its queries are checked when they are compiled. */
export function parseSearch(body: JsonObject) {
  // A request that asks only for suggestions finds no documents.
  const onlySuggests = body.suggest && !(body.query ?? body.aggs ?? body.aggregations);
  const options = parseOptions(searchOptions, onlySuggests ? { ...body, query: { match_none: {} } } : body);
  if (options.terminate_after && options.post_filter)
    throw badRequest('cannot be used with [post_filter]', ['terminate_after']);
  return { ...options, nodes: parseAggregations(body, AGGREGATIONS) };
}
