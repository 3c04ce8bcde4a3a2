import { beforeAll, expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const engine = useEngine({ threads: 1 });

beforeAll(() =>
  engine.load('stops', {
    mappings: { properties: { line: { type: 'keyword' }, place: { type: 'geo_point' } } },
    docs: [
      { line: 'east', wait: 4, at: '2024-03-01T12:00:00Z', place: [0, 0] },
      { line: 'north', at: '2024-03-03T12:00:00Z', place: [1, 0] },
      { line: 'west', wait: 2, at: '2024-03-03T13:00:00Z', place: [2, 0] },
    ],
  }),
);

const bucketsOf = async (a) =>
  (await engine.search('stops', { size: 0, aggs: { a } })).aggregations.a.buckets;
const keysOf = async (a) => (await bucketsOf(a)).map((bucket) => bucket.key_as_string ?? bucket.key);
const days = { field: 'at', calendar_interval: 'day', format: 'MM-dd HH' };

test.each([
  ['min', 'desc', ['north', 'east', 'west']],
  ['max', 'asc', ['north', 'west', 'east']],
  ['max', 'desc', ['east', 'west', 'north']],
  ['avg', 'asc', ['west', 'east', 'north']],
])('the %s of no values has its place in %s order', async (kind, direction, expected) => {
  const terms = { field: 'line', order: { wait: direction } };
  expect(await keysOf({ terms, aggs: { wait: { [kind]: { field: 'wait' } } } })).toEqual(expected);
});

test('bucket_sort drops the buckets that have nothing to sort by', async () => {
  const aggs = { wait: { avg: { field: 'wait' } }, sorted: { bucket_sort: { sort: ['wait'] } } };
  expect(await keysOf({ terms: { field: 'line' }, aggs })).toEqual(['west', 'east']);
});

test('a number that stands in for an unmapped field is a string, unless value_type says otherwise', async () => {
  expect(await keysOf({ terms: { field: 'absent', missing: 7 } })).toEqual(['7']);
  expect(await keysOf({ terms: { field: 'absent', missing: 7, value_type: 'long' } })).toEqual([7]);
});

test('the bounds of a date histogram are rounded before its offset moves them', async () => {
  const extended_bounds = { min: Date.parse('2024-02-29T01:00Z'), max: Date.parse('2024-03-04T01:00Z') };
  const extended = await keysOf({ date_histogram: { ...days, offset: '+6h', extended_bounds } });
  expect([extended.at(0), extended.at(-1)]).toEqual(['02-29 06', '03-04 06']);
  const hard_bounds = { min: Date.parse('2024-03-01T12:00Z') };
  expect(await keysOf({ date_histogram: { ...days, offset: '-1h', hard_bounds } })).toEqual(['03-02 23']);
});

test("a histogram's gap holds no terms, even with a min_doc_count of 0", async () => {
  const aggs = { lines: { terms: { field: 'line', min_doc_count: 0 } } };
  const buckets = await bucketsOf({ date_histogram: days, aggs });
  expect(buckets.map(({ lines }) => lines.buckets.length)).toEqual([3, 0, 3]);
});

test('geo_distance keeps its rings in the order given', async () => {
  const geo_distance = { field: 'place', origin: [0, 0], unit: 'km', ranges: [{ from: 100 }, { to: 100 }] };
  expect((await bucketsOf({ geo_distance })).map(({ doc_count }) => doc_count)).toEqual([2, 1]);
});

test('terms take a date_nanos by the millisecond', async () => {
  const docs = ['001000001', '001000002', '002000000'].map((nanos) => ({
    at: `1970-01-01T00:00:00.${nanos}Z`,
  }));
  await engine.load('ticks', { mappings: { properties: { at: { type: 'date_nanos' } } }, docs });
  const { aggregations } = await engine.search('ticks', { aggs: { a: { terms: { field: 'at' } } } });
  expect(aggregations.a.buckets).toEqual([
    { key: 1, key_as_string: '1970-01-01T00:00:00.001Z', doc_count: 2 },
    { key: 2, key_as_string: '1970-01-01T00:00:00.002Z', doc_count: 1 },
  ]);
});

test('an empty sort is refused by top_metrics, and is no sort to hits', async () => {
  const statusOf = async (body) => (await engine.send('POST', '/stops/_search', body)).status;
  expect(await statusOf({ aggs: { a: { top_metrics: { metrics: { field: 'wait' }, sort: {} } } } })).toBe(
    400,
  );
  expect(await statusOf({ sort: {}, aggs: { a: { top_hits: { sort: {} } } } })).toBe(200);
});

test('among thousands of tied terms the lowest win, also those that only a small segment has', async () => {
  const docs = Array.from({ length: 5000 }, (_, n) => ({ id: `k${1000 + n}` }));
  await engine.load('tied', {
    mappings: { properties: { id: { type: 'keyword' } } },
    docs: [...docs, docs[4000]],
  });
  await engine.must('POST', '/tied/_doc?refresh', { id: 'a' });
  const top = async (order?) => {
    const aggs = { ids: { terms: { field: 'id', size: 3, order } } };
    const { buckets, sum_other_doc_count } = (await engine.search('tied', { aggs })).aggregations.ids;
    return [...buckets.map(({ key }) => key), sum_other_doc_count];
  };
  expect(await top()).toEqual(['k5000', 'a', 'k1000', 4998]);
  expect(await top([{ _count: 'desc' }, { _key: 'desc' }])).toEqual(['k5000', 'k5999', 'k5998', 4998]);
});
