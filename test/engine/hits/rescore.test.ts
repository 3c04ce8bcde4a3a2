import { expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { load, search } = useEngine();

test('each shard scores its own window again', async () => {
  await load('part-a', { docs: [90, 80, 70].map((n) => ({ n })) });
  await load('part-b', { docs: [3, 2, 1].map((n) => ({ n })) });
  const { hits } = await search('part-*', {
    size: 5,
    query: { script_score: { query: { match_all: {} }, script: "doc['n'].value" } },
    rescore: { window_size: 2, query: { rescore_query: { match_all: { boost: 100 } } } },
  });
  expect(hits.hits.map(({ _score }) => _score)).toEqual([190, 180, 103, 102, 70]);
});
