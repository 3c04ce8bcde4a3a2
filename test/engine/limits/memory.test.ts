import { beforeAll, expect, test } from 'vitest';
import { useImporter } from '../ingest/importer.ts';

const ROWS = 200_000;
const FIELDS = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l'];
const valueAt = (row: number, field: number) => (row * 2_654_435_761 * (field + 1)) % 8_589_934_583;

// The cache is 4 MiB, a fifth of the columns.
const small = useImporter({ memoryBytes: 8 * 2 ** 20, threads: 2 });
const { send, search } = small;

beforeAll(async () => {
  const lines = Array.from({ length: ROWS }, (_, row) => [
    row % 5,
    ...FIELDS.map((_, at) => valueAt(row, at)),
  ]);
  await small.run([['group', ...FIELDS], ...lines].join('\n'), { index: 'large' });
}, 60_000);

test('an index several times the size of the cache gives right answers, again and again', async () => {
  const sums = Object.fromEntries(FIELDS.map((field) => [field, { sum: { field } }]));
  const expected = Array.from({ length: 5 }, () => FIELDS.map(() => 0));
  for (let row = 0; row < ROWS; row++)
    for (const at of FIELDS.keys()) expected[row % 5][at] += valueAt(row, at);
  const request = { size: 0, aggs: { groups: { terms: { field: 'group' }, aggs: sums } } };
  for (const { aggregations } of await Promise.all([1, 2, 3].map(() => search('large', request)))) {
    expect(aggregations.groups.buckets.map((bucket) => FIELDS.map((field) => bucket[field].value))).toEqual(
      expected,
    );
  }
});

test('what a query needs for one segment is given back before the next', async () => {
  expect((await small.must('GET', '/large/_stats'))._all.primaries.segments.count).toBeGreaterThan(50);
  const filter = FIELDS.map((field) => ({ range: { [field]: { gte: 100_000_000 } } }));
  const rows = Array.from({ length: ROWS }, (_, row) => row);
  const expected = rows.filter((row) => FIELDS.every((_, at) => valueAt(row, at) >= 100_000_000));
  const { hits } = await search('large', { query: { bool: { filter } }, size: 1, sort: FIELDS });
  expect(hits.total.value).toBe(expected.length);
});

test.for([
  { terms: { field: 'a', order: { 'b.max': 'desc' } }, aggs: { b: { stats: { field: 'b' } } } },
  { multi_terms: { terms: [{ field: 'a' }, { field: 'b' }, { field: 'c' }] } },
  { terms: { script: "'term ' + doc['a'].value" } },
])('a search that needs more than the budget is refused, and the next one runs: %j', async (a) => {
  const { status, body } = await send('POST', '/large/_search', { size: 0, aggs: { a } });
  expect([status, body.error?.reason]).toEqual([429, expect.stringContaining('AGGSCOPE_MEMORY_MB')]);
  expect((await search('large', { size: 0 })).hits.total.value).toBe(ROWS);
});
