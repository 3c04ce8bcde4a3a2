import { beforeAll, describe, expect, test } from 'vitest';
import { TDigest } from '../../../engine/aggregations/metric/distributions/t-digest.ts';
import { Random } from '../../../engine/api/samples/random.ts';
import { useEngine } from '../harness.ts';

const { load, search, send } = useEngine({ threads: 2, memoryBytes: 16 * 2 ** 20 });

const random = new Random(5);
const DOCS = Array.from({ length: 12_000 }, (_, id) => ({
  id,
  group: id % 12,
  wait: random.around(50, 1.5),
}));
const WAITS = DOCS.map(({ wait }) => wait).sort((a, b) => a - b);
const PERCENTS = [0.1, 1, 25, 50, 75, 99, 99.9];

const answer = async (aggregation) =>
  (await search('waits', { size: 0, aggs: { it: aggregation } })).aggregations.it;
const percentiles = async (options) =>
  (await answer({ percentiles: { field: 'wait', percents: PERCENTS, keyed: false, ...options } })).values;

beforeAll(() => load('waits', { docs: DOCS }, { segments: 20 }));

describe('HyperLogLog++', () => {
  const SOURCES = [{ field: 'id' }, { field: 'wait' }, { script: "'user-' + doc['id'].value" }];
  const counts = async (cardinality) => {
    const { buckets } = await answer({ terms: { field: 'group', size: 12 }, aggs: { n: { cardinality } } });
    return buckets.map(({ n }) => n.value);
  };

  test.for(SOURCES)('is exact up to its threshold, for %j', async (source) => {
    expect(await counts({ ...source, precision_threshold: 1000 })).toEqual(Array(12).fill(1000));
  });

  test.for(SOURCES)('errs past it as theory says of 1,024 registers, for %j', async (source) => {
    const errors = (await counts({ ...source, precision_threshold: 100 })).map((count) => count / 1000 - 1);
    const typical = Math.hypot(...errors) / Math.sqrt(errors.length);
    expect(typical).toBeGreaterThan(0);
    expect(typical).toBeLessThan((1.5 * 1.04) / Math.sqrt(1024));
  });
});

describe('the t-digest', () => {
  test('misses a rank by less towards the ends, and keeps the extremes', async () => {
    for (const { key, value } of await percentiles({ tdigest: {} })) {
      const [wanted, found] = [key / 100, WAITS.findIndex((wait) => wait >= value) / WAITS.length];
      expect(Math.abs(found - wanted)).toBeLessThanOrEqual(0.01 * wanted * (1 - wanted) + 1 / WAITS.length);
    }
    const box = await answer({ boxplot: { field: 'wait', compression: 20 } });
    expect([box.min, box.max]).toEqual([WAITS[0], WAITS.at(-1)]);
  });

  test.for([20, 200])('keeps few centroids of ascending values, at a compression of %i', (compression) => {
    const digest = new TDigest(compression);
    for (let value = 0; value < 200_000; value++) digest.add(value);
    digest.compress();
    expect(digest.means.length).toBeLessThan(10 * compression);
    expect(digest.weights.reduce((a, b) => a + b)).toBe(200_000);
  });
});

describe('HDR', () => {
  test.for([1, 3, 5])('is right to %i digits', async (digits) => {
    for (const { key, value } of await percentiles({ hdr: { number_of_significant_value_digits: digits } })) {
      const exact = WAITS[Math.ceil((key / 100) * WAITS.length) - 1];
      expect(Math.abs(value / exact - 1)).toBeLessThan(10 ** -digits);
    }
  });

  test('refuses negative values', async () => {
    await expect(percentiles({ script: '-_value', hdr: {} })).rejects.toThrow('no negative values');
  });
});

describe('720,000 distinct values, in 4 MiB for each thread', () => {
  const script = "def all = []; for (int i = 0; i < 60; i++) all.add(doc['id'].value * 60 + i); return all";
  const median = { script, percents: [50] };

  test.for([
    ['HyperLogLog++', 'cardinality', { script }, { precision_threshold: 3000 }, 720_000],
    ['a t-digest', 'percentiles', median, { tdigest: {} }, 360_000],
    ['HDR', 'percentiles', median, { hdr: {} }, 360_000],
  ])('fit in %s, though not in an exact answer', async ([, kind, options, sketch, truth]) => {
    expect((await send('POST', '/waits/_search', { aggs: { it: { [kind]: options } } })).status).toBe(429);
    const { value, values } = await answer({ [kind]: { ...options, ...sketch } });
    expect(Math.abs((value ?? values['50.0']) / truth - 1)).toBeLessThan(0.025);
  });
});

test('thousands of small digests take only the memory that they use', async () => {
  const aggs = { waits: { percentiles: { field: 'wait', percents: [50], tdigest: {} } } };
  const { ids } = await answer({
    filter: { range: { id: { lt: 5000 } } },
    aggs: { ids: { terms: { field: 'id', size: 1, order: { 'waits.50': 'desc' } }, aggs } },
  });
  expect(ids.buckets[0].waits.values['50.0']).toBe(Math.max(...DOCS.slice(0, 5000).map(({ wait }) => wait)));
});

test('the digests of several shards merge', async () => {
  const docs = Array.from({ length: 9000 }, (_, n) => ({ n, all: true }));
  await load('sharded', { settings: { number_of_shards: 3 }, docs });
  const aggs = { n: { percentiles: { field: 'n', percents: [0, 50, 100], tdigest: {} } } };
  const { aggregations } = await search('sharded', {
    size: 0,
    aggs: { it: { terms: { field: 'all', shard_size: 10 }, aggs } },
  });
  const { values } = aggregations.it.buckets[0].n;
  expect([values['0.0'], values['100.0']]).toEqual([0, 8999]);
  expect(Math.abs(values['50.0'] - 4500)).toBeLessThan(45);
});
