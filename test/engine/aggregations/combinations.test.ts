import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../../engine/api/samples/random.ts';
import { useEngine } from '../harness.ts';

const { load, search, send, must } = useEngine();
const random = new Random(5);
const skewed = (count) => Math.floor(count * random.share() ** 2);

// Enough rows for a second thread, in segments of which the last is small enough to have ordinals of its own.
const docs = Array.from({ length: 52_000 }, (_, n) => ({
  n,
  user: `u${skewed(n < 51_000 ? 30_000 : 60_000)}`,
  host: random.chance(0.9) ? `h${skewed(40)}` : undefined,
  tags: [...new Set(Array.from({ length: random.between(0, 3) }, () => `t${skewed(6)}`))],
  code: skewed(5000),
}));

const answer = async (agg, index = 'events', rest = {}) =>
  (await search(index, { size: 0, aggs: { agg }, ...rest })).aggregations.agg;
const valuesOf = (doc, field) => [doc[field] ?? []].flat();
const compare = (a, b) => (a === b ? 0 : a === null || (b !== null && a < b) ? -1 : 1);
const sumOf = (rows) => rows.reduce((sum, { n }) => sum + n, 0);

/** Every combination of the fields' values, with its documents. */
function groupsOf(rows, fields, withNull = false) {
  const groups = new Map();
  for (const doc of rows) {
    const lists = fields
      .map((field) => valuesOf(doc, field))
      .map((list) => (list.length === 0 && withNull ? [null] : list));
    for (const key of lists.reduce(
      (heads, list) => heads.flatMap((head) => list.map((value) => [...head, value])),
      [[]],
    )) {
      const name = key.join('|');
      if (!groups.has(name)) groups.set(name, { key, rows: [] });
      groups.get(name).rows.push(doc);
    }
  }
  return [...groups.values()];
}
const byKey = (signs) => (a, b) =>
  a.key.reduce((order, value, at) => order || (signs[at] ?? 1) * compare(value, b.key[at]), 0);

beforeAll(async () => {
  const [keyword, long] = [{ type: 'keyword' }, { type: 'long' }];
  const properties = { n: long, code: long, user: keyword, host: keyword, tags: keyword };
  await load('events', { mappings: { properties }, docs }, { segments: 3.05 });
}, 60_000);

describe('composite', () => {
  const sum = { sum: { sum: { field: 'n' } } };
  const costly = { ...sum, distinct: { cardinality: { field: 'n' } } };
  test.each([
    { fields: ['host', 'tags'], signs: [1, -1], aggs: sum },
    { fields: ['tags', 'user'], signs: [-1, 1], aggs: costly },
    { fields: ['n', 'tags'], signs: [-1, 1], aggs: sum },
    { fields: ['host', 'user', 'n', 'code'], signs: [1, -1, 1, 1], aggs: costly },
    { fields: ['tags', 'host'], signs: [-1, 1], aggs: sum, scripted: true },
  ])('pages through $fields in the directions $signs', async ({ fields, signs, aggs, scripted }) => {
    const sources = fields.map((field, at) => {
      const values = scripted ? { script: `doc['${field}']` } : { field };
      return {
        [field]: { terms: { ...values, order: signs[at] > 0 ? 'asc' : 'desc', missing_bucket: true } },
      };
    });
    const shown = [];
    for (let page = 0, after; page < 3; page++) {
      const found = await answer({ composite: { sources, size: 30, after }, aggs });
      shown.push(
        ...found.buckets.map((bucket) => [Object.values(bucket.key), bucket.doc_count, bucket.sum.value]),
      );
      after = found.after_key;
    }
    const expected = groupsOf(docs, fields, true).sort(byKey(signs)).slice(0, 90);
    expect(shown).toEqual(expected.map(({ key, rows }) => [key, rows.length, sumOf(rows)]));
  });

  test('fills a descending page when an alias hides the last rows', async () => {
    await must('PUT', '/events/_alias/early', { filter: { range: { n: { lt: 100 } } } });
    const { buckets } = await answer(
      { composite: { sources: [{ n: { terms: { field: 'n', order: 'desc' } } }], size: 3 } },
      'early',
    );
    expect(buckets.map(({ key }) => key.n)).toEqual([99, 98, 97]);
  });
});

test.each([[['host', 'tags']], [['user', 'code']], [['user', 'n', 'code']]])(
  'multi_terms finds the most frequent combinations of %j, with their costly children',
  async (fields) => {
    const found = await answer({
      multi_terms: { terms: fields.map((field) => ({ field })), size: 4 },
      aggs: { distinct: { cardinality: { field: 'n' } } },
    });
    const expected = groupsOf(docs, fields).sort((a, b) => b.rows.length - a.rows.length || byKey([])(a, b));
    expect(found.buckets.map(({ key, doc_count, distinct }) => [key, doc_count, distinct.value])).toEqual(
      expected.slice(0, 4).map(({ key, rows }) => [key, rows.length, rows.length]),
    );
  },
);

test('rare_terms lists every rare value that a pattern lets through, the rarest first', async () => {
  const found = await answer({ rare_terms: { field: 'user', max_doc_count: 2, include: 'u.*77' } });
  const expected = groupsOf(docs, ['user']).filter(
    ({ key, rows }) => key[0].endsWith('77') && rows.length <= 2,
  );
  expected.sort((a, b) => a.rows.length - b.rows.length || byKey([])(a, b));
  expect(found.buckets).toEqual(expected.map(({ key, rows }) => ({ key: key[0], doc_count: rows.length })));
});

test('diversified_sampler takes the best document of each value under every owner, and orders its parent', async () => {
  const found = await answer(
    {
      terms: { field: 'tags', order: { 'sample>sum': 'asc' } },
      aggs: {
        sample: {
          diversified_sampler: { field: 'host', shard_size: 20 },
          aggs: { sum: { sum: { field: 'n' } } },
        },
      },
    },
    'events',
    { query: { function_score: { field_value_factor: { field: 'n' } } } },
  );
  const expected = groupsOf(docs, ['tags']).map(({ key, rows }) => {
    const best = [...Map.groupBy(rows.toReversed(), ({ host }) => host).values()].map(([first]) => first);
    return [key[0], sumOf(best.slice(0, 20))];
  });
  expect(found.buckets.map(({ key, sample }) => [key, sample.sum.value])).toEqual(
    expected.sort((a, b) => a[1] - b[1]),
  );
});

test('sampler takes the first of equally boosted documents, though the hits are sought from the end', async () => {
  const found = await answer(
    { sampler: { shard_size: 3 }, aggs: { last: { max: { field: 'n' } } } },
    'events',
    { query: { match_all: { boost: 2 } }, size: 1, sort: { n: 'desc' } },
  );
  expect(found).toEqual({ doc_count: 3, last: { value: 2 } });
});

test('random_sampler draws the same sample for a seed, and scales counts and sums but not means', async () => {
  const aggs = {
    stats: { stats: { field: 'n' } },
    halves: { histogram: { field: 'n', interval: 26_000 }, aggs: { sum: { sum: { field: 'n' } } } },
    total: { sum_bucket: { buckets_path: 'halves>sum' } },
  };
  const draw = (seed) => answer({ random_sampler: { probability: 0.1, seed }, aggs });
  const found = await draw(1);
  expect(await draw(1)).toEqual(found);
  expect((await draw(2)).stats.sum).not.toBe(found.stats.sum);
  expect(found.stats.count).toBe(10 * found.doc_count);
  expect(found.halves.buckets[0].doc_count / 26_000).toBeCloseTo(1, 1);
  expect(found.stats.avg / 26_000).toBeCloseTo(1, 1);
  expect(found.total.value / found.stats.sum).toBeCloseTo(1, 9);
  expect(found.stats.sum / sumOf(docs)).toBeCloseTo(1, 1);
});

test('frequent_item_sets finds the closed sets that trying every subset finds', async () => {
  const itemsOf = ({ tags, host }) => [...tags, host];
  const items = ['h0', 'h1', 't0', 't1', 't2', 't3', 't4', 't5'];
  const masks = docs.map((doc) =>
    items.reduce((mask, item, at) => mask | (Number(itemsOf(doc).includes(item)) << at), 0),
  );
  const counts = Array.from({ length: 256 }, (_, set) => masks.filter((mask) => (mask & set) === set).length);
  const expected = counts
    .map((count, set) => ({ count, set, own: items.filter((_, at) => set & (1 << at)) }))
    .filter(({ count, own }) => own.length >= 2 && count >= 0.01 * docs.length)
    .filter(({ count, set }) => items.every((_, at) => set & (1 << at) || counts[set | (1 << at)] < count));
  const fields = [{ field: 'host', include: ['h0', 'h1'] }, { field: 'tags' }, { field: 'user' }];
  const found = await answer({
    frequent_item_sets: { fields, minimum_set_size: 2, minimum_support: 0.01, size: 100 },
  });
  const named = ({ key, doc_count }) => [Object.values(key).flat().sort(compare).join(), doc_count];
  expect(expected.length).toBeGreaterThan(10);
  expect(Object.fromEntries(found.buckets.map(named))).toEqual(
    Object.fromEntries(expected.map(({ own, count }) => [own.join(), count])),
  );
});

test.each([
  [{ terms: { field: 'code', include: '1.*' } }, 'needs a field of strings'],
  [{ terms: { field: 'host', include: { partition: 2, num_partitions: 2 } } }, 'must be under'],
  [{ multi_terms: { terms: [{ field: 'host' }] } }, 'at least two'],
  [{ composite: { sources: [{ a: { terms: { field: 'host' } } }], after: { a: null } } }, 'missing_bucket'],
  [{ diversified_sampler: { field: 'tags' } }, 'several values'],
  [{ random_sampler: { probability: 0.7 } }, 'at most 0.5'],
  [
    { random_sampler: { probability: 0.1 }, aggs: { n: { cardinality: { field: 'n' } } } },
    'cannot be estimated',
  ],
  [{ significant_terms: { field: 'host', jlh: {}, gnd: {} } }, 'only one'],
])('%j is refused', async (agg, reason) => {
  const { status, body } = await send('POST', '/events/_search', { aggs: { agg } });
  expect([status, body.error.reason]).toEqual([400, expect.stringContaining(reason)]);
});

test.each([
  { multi_terms: { terms: [{ field: 'host' }, { field: 'unmapped' }] } },
  {
    composite: {
      sources: [{ a: { terms: { field: 'unmapped' } } }, { b: { geotile_grid: { field: 'unmapped' } } }],
    },
  },
  { rare_terms: { field: 'unmapped' } },
  { significant_terms: { field: 'unmapped' } },
  { significant_text: { field: 'unmapped', filter_duplicate_text: true } },
  { categorize_text: { field: 'unmapped' } },
  { frequent_item_sets: { fields: [{ field: 'unmapped' }] } },
])('%j has no buckets', async (agg) => {
  expect((await answer(agg)).buckets).toEqual([]);
});
