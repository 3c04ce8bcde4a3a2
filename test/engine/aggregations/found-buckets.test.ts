import { latLngToCell } from 'h3-js';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../../engine/api/samples/random.ts';
import { useEngine } from '../harness.ts';

const { load, search, send } = useEngine();

const answer = async (index, aggregation) =>
  (await search(index, { size: 0, aggs: { it: aggregation } })).aggregations.it;
const counts = ({ buckets }) => buckets.map(({ key, doc_count }) => `${key} ${doc_count}`);

/** An index whose one field, `v`, has these values. */
const loadValues = (index, type, values) =>
  load(
    index,
    { mappings: { properties: { v: { type } } }, docs: values.map((v) => ({ v })) },
    { segments: 3 },
  );

describe('ip_prefix', () => {
  beforeAll(async () => {
    await loadValues('four', 'ip', [
      '192.168.2.23',
      ['10.0.1.9', '10.0.1.200'],
      '10.0.1.0',
      ['10.0.2.1', '192.168.2.255'],
    ]);
    await loadValues('six', 'ip', [
      '2001:db8:a4f8:112a::1',
      '2001:db8:a4f8:112c::2',
      '2001:db8:a4f8:112a:6001::',
    ]);
  });

  test('counts a document once in each of its subnets, in the order of the addresses', async () => {
    const subnet = { netmask: '255.255.255.0', is_ipv6: false, prefix_length: 24 };
    expect((await answer('four', { ip_prefix: { field: 'v', prefix_length: 24 } })).buckets).toEqual([
      { key: '10.0.1.0', doc_count: 2, ...subnet },
      { key: '10.0.2.0', doc_count: 1, ...subnet },
      { key: '192.168.2.0', doc_count: 2, ...subnet },
    ]);
    expect(counts(await answer('four', { ip_prefix: { field: 'v', prefix_length: 0 } }))).toEqual([
      '0.0.0.0 4',
    ]);
  });

  test('cuts IPv6 addresses, and keys the subnets that are full enough', async () => {
    const options = {
      prefix_length: 64,
      is_ipv6: true,
      keyed: true,
      append_prefix_length: true,
      min_doc_count: 2,
    };
    expect((await answer('six', { ip_prefix: { field: 'v', ...options } })).buckets).toEqual({
      '2001:db8:a4f8:112a::/64': { doc_count: 2, is_ipv6: true, prefix_length: 64 },
    });
  });

  test('has no buckets for a field that is not mapped', async () => {
    expect(await answer('four', { ip_prefix: { field: 'other', prefix_length: 8 } })).toEqual({
      buckets: [],
    });
  });
});

describe('geohex_grid', () => {
  test('counts the points in each hexagon', async () => {
    const random = new Random(1);
    const points = Array.from({ length: 300 }, () => ({
      lat: 20 * random.normal(),
      lon: 20 * random.normal(),
    }));
    await loadValues('points', 'geo_point', points);
    const cells = Map.groupBy(points, ({ lat, lon }) => latLngToCell(lat, lon, 1));
    expect(counts(await answer('points', { geohex_grid: { field: 'v', precision: 1 } })).sort()).toEqual(
      Array.from(cells, ([key, { length }]) => `${key} ${length}`).sort(),
    );
  });

  test.for([
    ['Greenwich', [-10, 10], [10, -10], [[0, 0]]],
    ['the east of the date line', [-180, 1], [-179.9, -1], [[0, 179.9]]],
    ['the pole', [0, 90], [1, 89.99], [[89.9, -120]]],
  ])('keeps the hexagons that touch a box at %s', async ([, top_left, bottom_right, kept]) => {
    await loadValues('ends', 'geo_point', ['0,0', '0,179.9', '89.9,-120']);
    const grid = { field: 'v', precision: 1, bounds: { top_left, bottom_right } };
    expect(counts(await answer('ends', { geohex_grid: grid }))).toEqual(
      kept.map(([lat, lon]) => `${latLngToCell(lat, lon, 1)} 1`),
    );
  });
});

describe('variable_width_histogram', () => {
  const histogram = (buckets) => ({ variable_width_histogram: { field: 'v', buckets } });
  beforeAll(() => loadValues('prices', 'long', [200, 200, 150, 50, 10, 200, 175]));

  test('puts a bucket around each cluster, keyed by its mean', async () => {
    const { buckets } = await answer('prices', { ...histogram(2), aggs: { total: { sum: { field: 'v' } } } });
    expect(buckets).toEqual([
      { min: 10, key: 30, max: 50, doc_count: 2, total: { value: 60 } },
      { min: 150, key: 185, max: 200, doc_count: 5, total: { value: 925 } },
    ]);
  });

  test('gives each value its own bucket where there are enough', async () => {
    expect(counts(await answer('prices', histogram(10)))).toEqual([
      '10 1',
      '50 1',
      '150 1',
      '175 1',
      '200 3',
    ]);
  });

  test('finds small clusters that lie far from a large one', async () => {
    const random = new Random(2);
    const around = (centre, length) => Array.from({ length }, () => centre + random.normal());
    await loadValues('clusters', 'double', [...around(0, 900), ...around(100, 60), ...around(200, 40)]);
    const { buckets } = await answer('clusters', histogram(3));
    expect(buckets.map(({ doc_count }) => doc_count)).toEqual([900, 60, 40]);
  });

  test('stands under one bucket, even an empty one, but not under several', async () => {
    const aggs = { h: histogram(2) };
    expect((await answer('prices', { filter: { match_none: {} }, aggs })).h).toEqual({ buckets: [] });
    const { status } = await send('POST', '/prices/_search', {
      aggs: { t: { terms: { field: 'v' }, aggs } },
    });
    expect(status).toBe(400);
  });
});

test('auto_date_histogram answers under each term as it does on that term’s documents alone', async () => {
  const random = new Random(3);
  const docs = [20, 3e3, 2e5, 2.1e5, 4e6, 4.2e6, 9e7].flatMap((seconds, group) =>
    Array.from({ length: 30 }, (_, n) => {
      return { group, n, at: new Date(Date.UTC(2024, 2, 20 + group) + 1000 * random.between(0, seconds)) };
    }),
  );
  await load('spans', { docs }, { segments: 3 });
  const histogram = {
    auto_date_histogram: { field: 'at', buckets: 8, time_zone: 'Europe/Paris' },
    aggs: { total: { sum: { field: 'n' } }, running: { cumulative_sum: { buckets_path: '_count' } } },
  };
  const { buckets } = await answer('spans', { terms: { field: 'group' }, aggs: { histogram } });
  expect(buckets.map((bucket) => bucket.histogram.interval)).toEqual([
    '5s',
    '10m',
    '12h',
    '12h',
    '7d',
    '7d',
    '1y',
  ]);
  for (const { key, histogram: under } of buckets) {
    const alone = await search('spans', { query: { term: { group: key } }, aggs: { histogram } });
    expect(under).toEqual(alone.aggregations.histogram);
    expect(under.buckets.at(-1).running.value).toBe(30);
  }
});
