import { beforeAll, expect, test } from 'vitest';
import { readFrames } from '../../../engine/charts/answer/frames.ts';
import { brushBetween, bucketAt } from '../../../engine/charts/picks/pick.ts';
import { useEngine } from '../harness.ts';
import { kinds } from './kinds.ts';

const { load, search, must } = useEngine();

const docs = Array.from({ length: 60 }, (_, at) => ({
  at: new Date(Date.UTC(2024, 2, 29) + at * 7_000_000).toISOString(),
  ratio: at % 5 === 0 ? undefined : (at % 13) / 10,
  title: ['red car', 'red', 'blue car', 'old blue car', undefined][at % 5],
  paid: at % 3 === 0,
  id: 9007199254740992n + BigInt(at % 3),
  ip: `10.${at % 3}.0.${at}`,
  place: { lat: 40 + (at % 7) * 2.3, lon: -3 + (at % 11) * 1.7 },
  lines: [{ sku: `s${at % 4}` }],
}));
const properties = {
  ratio: { type: 'double' },
  id: { type: 'long' },
  ip: { type: 'ip' },
  place: { type: 'geo_point' },
  lines: { type: 'nested' },
};
const filters = { paid: { term: { paid: true } }, 'r&d': { range: { ratio: { gte: 0.5 } } } };
const byPaid = { inner: { terms: { field: 'paid' } } };

beforeAll(() => load('sales', { mappings: { properties }, docs }));

async function framesFor(aggregation) {
  const request = { aggs: { outer: aggregation } };
  return readFrames({ request, response: await search('sales', request), kinds }).slice(1);
}

const countOf = async (query) => (await must('POST', '/sales/_count', { query })).count;

test.each([
  ['terms of a text field, and the others', { terms: { field: 'title', size: 2 }, aggs: byPaid }],
  ['a stand-in for missing terms', { terms: { field: 'title', missing: 'red' } }],
  ['64-bit terms', { terms: { field: 'id' } }],
  ['dates as terms', { terms: { field: 'at', size: 2 } }],
  ['tenths, which binary cannot hold', { histogram: { field: 'ratio', interval: 0.1, missing: 0.5 } }],
  [
    'days over a change of the clocks',
    { date_histogram: { field: 'at', calendar_interval: 'day', time_zone: 'Europe/Berlin' } },
  ],
  [
    'ranges within a filter',
    {
      filter: filters.paid,
      aggs: { inner: { range: { field: 'ratio', ranges: [{ to: 0.5 }, { from: 0.5 }, {}] } } },
    },
  ],
  [
    'ranges of dates',
    { date_range: { field: 'at', ranges: [{ to: '2024-03-31' }, { from: '2024-03-31' }] } },
  ],
  ['filters, and what they leave', { filters: { filters, other_bucket: true } }],
  ['pairs of filters', { adjacency_matrix: { filters } }],
  ['several terms', { multi_terms: { terms: [{ field: 'paid' }, { field: 'id' }] } }],
  [
    'a composite',
    {
      composite: {
        sources: [
          { t: { terms: { field: 'title', missing_bucket: true } } },
          { d: { date_histogram: { field: 'at', calendar_interval: 'month' } } },
        ],
      },
    },
  ],
  ['networks', { ip_prefix: { field: 'ip', prefix_length: 16 } }],
  [
    'rings',
    { geo_distance: { field: 'place', origin: '45,5', unit: 'km', ranges: [{ to: 400 }, { from: 400 }] } },
  ],
  ['geohashes', { geohash_grid: { field: 'place', precision: 2 } }],
  ['tiles', { geotile_grid: { field: 'place', precision: 5 } }],
  ['hexagons', { geohex_grid: { field: 'place', precision: 1 } }],
  [
    'parents of nested terms',
    {
      nested: { path: 'lines' },
      aggs: { sku: { terms: { field: 'lines.sku' }, aggs: { up: { reverse_nested: {}, aggs: byPaid } } } },
    },
  ],
])('a bucket’s query selects as many documents as it counted: %s', async (_, aggregation) => {
  const { fields } = await must('GET', '/_app/datasets/sales');
  const frames = await framesFor(aggregation);
  expect(frames.at(-1).rows.length).toBeGreaterThan(1);
  for (const { rows, dimensions, zone } of frames) {
    for (const { keys, result } of rows) {
      const { label, query } = bucketAt(
        keys.map((key, at) => ({ key, dimension: dimensions[at] })),
        zone,
        fields,
      );
      expect(await countOf(query), label).toBe(result.doc_count);
    }
  }
});

test('a brush holds the buckets at both of its ends, whichever way it was dragged', async () => {
  const [{ rows, dimensions, zone }] = await framesFor({
    date_histogram: { field: 'at', calendar_interval: 'day' },
  });
  const brush = brushBetween(dimensions[0], [rows[2].keys[0], rows[1].keys[0]], zone);
  expect(brush).toMatchObject({
    path: ['aggs', 'outer', 'date_histogram'],
    field: 'at',
    from: Date.UTC(2024, 2, 30),
    to: Date.UTC(2024, 3, 1),
  });
  expect(await countOf(brush.query)).toBe(rows[1].result.doc_count + rows[2].result.doc_count);
});

test('a bucket that a script made offers no query', () => {
  const request = { aggs: { outer: { terms: { field: 'title', script: '_value.length()' } } } };
  const [, { rows, dimensions }] = readFrames({
    request,
    response: { aggregations: { outer: { buckets: [{ key: '3', doc_count: 1 }] } } },
    kinds,
  });
  expect(bucketAt([{ key: rows[0].keys[0], dimension: dimensions[0] }], 'UTC')).toBeUndefined();
});
