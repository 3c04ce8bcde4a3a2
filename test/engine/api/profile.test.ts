import { expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { load, search } = useEngine();

test('a profile times each top aggregation, and changes no answer', async () => {
  await load('rows', { docs: [{ n: 1 }, { n: 2 }, { n: 4 }] });
  const sum = { sum: { field: 'n' } };
  const request = { query: { range: { n: { gt: 1 } } }, aggs: { sum, all: { global: {}, aggs: { sum } } } };
  const { profile, aggregations, hits } = await search('rows', { ...request, profile: true });
  expect(aggregations).toEqual({ sum: { value: 6 }, all: { doc_count: 3, sum: { value: 7 } } });
  expect(hits.total.value).toBe(2);
  expect(profile.shards[0].aggregations).toMatchObject([
    { type: 'sum', description: 'sum', time_in_nanos: expect.any(Number) },
    { type: 'global', description: 'all' },
  ]);
});
