import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { ndjson, useEngine } from '../harness.ts';
import { aggregate, departure, matches } from './model.ts';
import { documents, MAPPINGS, requests } from './random.ts';

const SEED = Number(process.env.SEED ?? 7);
const ROUNDS = Number(process.env.ROUNDS ?? 1);

describe.each([
  { threads: 1, segments: 1, count: 60, copies: 1, indices: 6, each: 25 },
  { threads: 2, segments: 5, count: 900, copies: 1, indices: 2, each: 25 },
  // Enough rows that the other threads join in.
  { threads: 3, segments: 3, count: 700, copies: 90, indices: 1, each: 40 },
])(
  '$count documents × $copies in $segments segments on $threads threads',
  ({ threads, segments, count, copies, indices, each }) => {
    const { load, must, send } = useEngine({ threads });

    /** With every document there `copies` times, counts and sums grow by that factor and percentiles shift. */
    const scaled = (json, request) => {
      if (copies === 1 || typeof json !== 'object' || json === null) return json;
      const [type] = Object.keys(request ?? {});
      if (type === 'percentiles') return {};
      const grows = (key) =>
        ['doc_count', 'sum_other_doc_count', 'count', 'sum'].includes(key) ||
        (key === 'value' && ['sum', 'value_count'].includes(type));
      const inner = (key, value) =>
        key === 'buckets' ? value.map((one) => scaled(one, request)) : scaled(value, request?.aggs?.[key]);
      return Object.fromEntries(
        Object.entries(json).map(([key, value]) => [key, grows(key) ? value * copies : inner(key, value)]),
      );
    };

    test('random trees over random queries agree with the model', { timeout: 120_000 * ROUNDS }, async () => {
      for (const [round, docs] of (
        await fc.sample(documents(count), { seed: SEED, numRuns: indices * ROUNDS })
      ).entries()) {
        const most = docs.slice(0, -7);
        await load('random', { mappings: MAPPINGS, docs: Array(copies).fill(most).flat() }, { segments });
        // A last small segment brings terms that the large ones lack.
        const rest = Array(copies).fill(docs.slice(-7)).flat();
        await must('POST', '/random/_bulk?refresh', ndjson(rest.flatMap((doc) => [{ index: {} }, doc])));

        for (const request of await fc.sample(requests, { seed: SEED + round, numRuns: each })) {
          const { status, body } = await send('POST', '/random/_search', { size: 0, ...request });
          if (body.error?.type === 'too_many_buckets_exception') continue;
          const found = docs.filter((doc) => matches(request.query, doc));
          const expected = {
            hits: { total: { value: found.length * copies } },
            aggregations: scaled(aggregate(request.aggs, found), { aggs: request.aggs }),
          };
          expect(status === 200 ? departure(expected, body) : body, stringifyJson(request)).toBeUndefined();
        }
      }
    });
  },
);
