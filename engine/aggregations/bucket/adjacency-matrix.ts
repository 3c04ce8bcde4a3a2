import { z } from 'zod';
import { checkLimit } from '../../protocol/limits.ts';
import { compareValues } from '../../values/interned.ts';
import { advanced } from '../../values/open.ts';
import { Buckets } from '../framework/buckets.ts';
import { defineAggregation } from '../framework/kind.ts';
import { matching } from './filter.ts';
import { namedQueries, namedQueriesOption } from './filters.ts';

export const adjacencyMatrix = defineAggregation({
  summary: 'A bucket for each of some queries, and for each pair of them.',
  role: 'bucket',
  shape: 'adjacency-buckets',
  example: {
    filters: {
      checkout: { term: { service: 'checkout' } },
      errors: { range: { status: { gte: 500 } } },
      slow: { range: { latency_ms: { gt: 1000 } } },
    },
  },
  options: () =>
    z.strictObject({
      filters: namedQueriesOption()
        .refine((given) => Object.keys(given).length > 0, 'at least one filter is required')
        .describe('The queries, by name.'),
      separator: z
        .string()
        .default('&')
        .meta({ description: 'Joins the names of a pair.', ...advanced }),
    }),
  collector({ filters, separator }, context) {
    const queries = namedQueries(filters, context);
    const count = queries.length;
    checkLimit('buckets', (count * (count + 1)) / 2);
    // A query has two selectors, since its own selection must outlive those that the later queries make of it.
    const [firsts, seconds] = [0, 1].map(() => queries.map(([, query]) => matching(query)));
    const buckets = new Buckets(context, { width: count * count });
    const cells = queries
      .flatMap(([name], a) =>
        queries.slice(a).map(([other], step) => ({
          key: a * count + a + step,
          label: step === 0 ? name : name + separator + other,
        })),
      )
      .sort((a, b) => compareValues(a.label, b.label));
    return buckets.collector({
      collect(batch) {
        for (let a = 0; a < count; a++) {
          const selected = firsts[a](batch);
          for (let b = a; selected && b < count; b++) {
            const both = b === a ? selected : seconds[b](selected);
            if (both) buckets.collectKey(both, a * count + b);
          }
        }
      },
      result(owner) {
        const filled = cells.filter(({ key }) => buckets.counts[buckets.find(owner, key)] > 0);
        context.pass.countBuckets(filled.length);
        return {
          body: {},
          buckets: filled.map(({ key, label }) => buckets.show(buckets.find(owner, key), { key: label })),
        };
      },
    });
  },
});
