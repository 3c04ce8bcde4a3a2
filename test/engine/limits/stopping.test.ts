import { beforeAll, expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { load, send } = useEngine({ threads: 1, memoryBytes: 2 ** 31 });

// Less than one block, so that the check between blocks cannot be what stops a search.
beforeAll(() => load('rows', { docs: Array.from({ length: 4000 }, (_, n) => ({ n })) }));

const times = (length: number, make) => Array.from({ length }, (_, at) => make(at));
const named = (length: number, make) => Object.fromEntries(times(length, (at) => [`a${at}`, make(at)]));
const range = (length: number) => ({ field: 'n', ranges: times(length, (at) => ({ from: -at })) });
const histogram = { field: 'n', interval: 1 };

test.for(
  Object.entries({
    'sorting out ranges': { range: range(60_000) },
    'counting one block': {
      range: range(200),
      aggs: { b: { range: range(200), aggs: named(20, () => ({ sum: { field: 'n' } })) } },
    },
    'writing answers': { histogram, aggs: named(2000, () => ({ stats: { field: 'n' } })) },
    'running pipelines': {
      histogram,
      aggs: named(2000, () => ({ cumulative_sum: { buckets_path: '_count' } })),
    },
  }),
)('a timeout stops a search while it is %s', async ([, a]) => {
  const { body } = await send('POST', '/rows/_search?timeout=100ms', { size: 0, aggs: { a } });
  expect(body.timed_out).toBe(true);
});
