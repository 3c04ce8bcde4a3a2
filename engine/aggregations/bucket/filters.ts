import { z } from 'zod';
import { flag, jsonObject } from '../../protocol/options.ts';
import { matchCounted } from '../../query/matchers.ts';
import { queryOption, type Query } from '../../query/query.ts';
import { compareValues } from '../../values/interned.ts';
import { advanced } from '../../values/open.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { Buckets } from '../framework/buckets.ts';
import { defineAggregation, type AggregationContext } from '../framework/kind.ts';
import { matching } from './filter.ts';

export const namedQueriesOption = () =>
  jsonObject().meta({ type: 'object', additionalProperties: { type: 'object', 'x-holds': 'query' } });

/** The queries of a `filters` option, sorted by name. */
export function namedQueries(
  filters: JsonObject,
  context: AggregationContext,
): [name: string, query: Query][] {
  const names = Object.keys(filters).sort(compareValues);
  return names.map((name) => [name, context.compile(filters[name] ?? null, ['filters', name])]);
}

export const filters = defineAggregation({
  summary: 'A bucket for each of some queries.',
  role: 'bucket',
  shape: 'term-buckets',
  example: {
    filters: { errors: { range: { status: { gte: 500 } } }, slow: { range: { latency_ms: { gt: 1000 } } } },
  },
  options: () =>
    z.strictObject({
      filters: z
        .union([namedQueriesOption(), z.array(queryOption())])
        .refine((given) => Object.keys(given).length > 0, 'at least one filter is required')
        .describe('The queries, by name or as a list.'),
      other_bucket: flag().optional().describe('Adds a bucket for the documents that match none.'),
      other_bucket_key: z
        .string()
        .optional()
        .meta({ description: 'Names that bucket.', ...advanced }),
      keyed: flag()
        .default(true)
        .meta({ description: 'Writes named buckets as an object.', ...advanced }),
    }),
  collector(
    { filters: given, other_bucket_key: otherKey, other_bucket: withOther = otherKey !== undefined, keyed },
    context,
  ) {
    const named = !Array.isArray(given);
    const queries = named
      ? namedQueries(given, context)
      : given.map((query, at) => [String(at), context.compile(query, ['filters', at])] as const);
    const others: Query = (segment) =>
      matchCounted(
        queries.map(([, query]) => query(segment)),
        0,
        0,
      );
    const all = withOther ? [...queries, [otherKey ?? '_other_', others] as const] : queries;
    const selectors = all.map(([, query]) => matching(query));
    const buckets = new Buckets(context, { width: all.length });
    return buckets.collector({
      collect(batch) {
        for (const [key, select] of selectors.entries()) {
          const selected = select(batch);
          if (selected) buckets.collectKey(selected, key);
        }
      },
      result(owner) {
        context.pass.countBuckets(all.length);
        const shown = all.map(([name], key) =>
          buckets.show(buckets.find(owner, key), named && !keyed ? { key: name } : {}, name),
        );
        return { body: {}, buckets: shown, keyed: named && keyed };
      },
    });
  },
});
