import { z } from 'zod';
import { parseAggregations } from '../aggregations/framework/parse.ts';
import { AGGREGATIONS } from '../aggregations/registry.ts';
import { hitOptions } from '../hits/options.ts';
import { collapseOption } from '../hits/ranking.ts';
import type { JsonObject } from '../protocol/json.ts';
import { flag, integer, jsonObject, number, parseOptions, scalar } from '../protocol/options.ts';
import { queryOption } from '../query/query.ts';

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
  min_score: number().optional().describe('Leaves out documents that score less.'),
  post_filter: queryOption().optional().describe('Narrows the hits, but not the aggregations.'),
  track_total_hits: z
    .union([flag(), integer(-1)])
    .default(true)
    .describe('How far to count the hits.'),
  suggest: jsonObject().optional().describe('Spellings and completions, by name.'),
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
  return { ...options, nodes: parseAggregations(body, AGGREGATIONS) };
}
