import { expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { load, search } = useEngine();

const mappings = { properties: { lines: { type: 'nested' }, shop: { type: 'keyword' } } };
const docs = [
  { _id: 'a', shop: 'east', n: 1, note: 'late late late', lines: [{ units: 1 }, { units: 5 }] },
  { _id: 'b', shop: 'east', n: 2, note: 'late and then lost', lines: [{ units: 7, gift: true }] },
  { _id: 'c', shop: 'west', n: 3, note: 'a little late, as before', lines: [{ units: 2 }, { units: 6 }] },
];

test.each([1, 3])('inner hits lead back to their own objects, in %i segments', async (segments) => {
  await load('orders', { mappings, docs }, { segments });
  const query = {
    nested: { path: 'lines', query: { range: { 'lines.units': { gte: 5 } } }, inner_hits: {} },
  };
  const { hits } = (await search('orders', { query })).hits;
  const inner = hits.flatMap(({ inner_hits }) => inner_hits.lines.hits.hits);
  expect(inner.map(({ _id, _nested, _source }) => [_id, _nested.offset, _source.units])).toEqual([
    ['a', 1, 5],
    ['b', 0, 7],
    ['c', 1, 6],
  ]);
});

test('a list drops the objects that an exclusion empties', async () => {
  await load('orders', { mappings, docs });
  const { hits } = (await search('orders', { _source: { includes: 'lines', excludes: '*.units' } })).hits;
  expect(hits.map(({ _source }) => _source)).toEqual([
    { lines: [] },
    { lines: [{ gift: true }] },
    { lines: [] },
  ]);
});

test('with track_scores, max_score is that of every match, on the page or not', async () => {
  await load('orders', { mappings, docs });
  const query = { match: { note: 'late' } };
  const page = { size: 1, sort: { n: 'desc' }, track_scores: true };
  const { hits, aggregations } = await search('orders', {
    query,
    ...page,
    aggs: { top: { top_hits: page } },
  });
  const best = (await search('orders', { query })).hits.max_score;
  expect(hits.hits[0]._score).toBeLessThan(best);
  expect([hits.max_score, aggregations.top.hits.max_score]).toEqual([best, best]);
});

test('each group of a collapse lists its own hits', async () => {
  await load('orders', { mappings, docs }, { segments: 2 });
  const collapse = { field: 'shop', inner_hits: { name: 'all', sort: 'n' } };
  const { hits } = (await search('orders', { sort: { n: 'desc' }, collapse })).hits;
  const groups = hits.map(({ fields, inner_hits }) => [
    fields.shop,
    inner_hits.all.hits.hits.map(({ _id }) => _id),
  ]);
  expect(groups).toEqual([
    [['west'], ['c']],
    [['east'], ['a', 'b']],
  ]);
});

test('a collapsed field keeps the format that was asked for', async () => {
  await load('orders', { mappings, docs });
  const request = { collapse: { field: 'n' }, docvalue_fields: [{ field: 'n', format: '0.0' }] };
  expect((await search('orders', request)).hits.hits[0].fields).toEqual({ n: ['1.0'] });
});
