import { beforeAll, describe, expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { load, must, search } = useEngine();

/** A log: in time order but for some jitter, with ties, gaps and lists. */
function makeDocs(count) {
  let seed = 7;
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  return Array.from({ length: count }, (_, n) => ({
    _id: `${n}`,
    n,
    time: 1.7e12 + 1000 * Math.floor(n / 3) + 1000 * random(5),
    day: Math.floor((4 * n) / count),
    status: [200, 200, 404, 500][random(4)],
    price: random(7) === 0 ? undefined : random(5000) / 100 - 10,
    late: n % 5 === 0 || n < count / 4 ? undefined : n,
    user: random(9) === 0 ? undefined : `u${random(3000)}`,
    sizes: Array.from({ length: random(3) }, () => random(1000)),
    big: 2n ** 60n + BigInt(random(50)),
  }));
}

const mappings = {
  properties: { time: { type: 'date' }, user: { type: 'keyword' }, price: { type: 'double' } },
};

function valueOf(doc, [field, { order, missing, mode = order === 'asc' ? 'min' : 'max' }]) {
  const value = doc[field === '_doc' ? 'n' : field];
  if (!Array.isArray(value)) return value ?? (missing === '_first' ? undefined : missing);
  if (value.length === 0) return undefined;
  return mode === 'sum' ? value.reduce((a, b) => a + b) : Math[mode](...value);
}

function plainSort(docs, sort) {
  const criteria = sort.flatMap(Object.entries);
  const keyed = docs.map((doc) => ({ doc, keys: criteria.map((criterion) => valueOf(doc, criterion)) }));
  keyed.sort(({ keys: a }, { keys: b }) => {
    const at = a.findIndex((key, nth) => key !== b[nth]);
    if (at < 0) return 0;
    const { order, missing } = criteria[at][1];
    if (a[at] === undefined || b[at] === undefined)
      return (a[at] === undefined) === (missing === '_first') ? -1 : 1;
    return a[at] < b[at] === (order === 'asc') ? -1 : 1;
  });
  return keyed.map(({ doc }) => doc);
}

const [asc, desc] = [{ order: 'asc' }, { order: 'desc' }];
const SORTS = [
  [{ time: desc }],
  [{ time: asc }],
  [{ day: desc }],
  [{ _doc: desc }],
  [{ status: desc }],
  [{ late: desc }],
  [{ late: { ...asc, missing: '_first' } }],
  [{ price: { ...desc, missing: 3.5 } }],
  [{ user: asc }],
  [{ user: { ...desc, missing: 'u5x' } }],
  [{ sizes: desc }],
  [{ sizes: { ...asc, mode: 'sum' } }],
  [{ big: desc }],
  [{ day: desc }, { status: asc }, { time: desc }],
  [{ status: asc }, { price: desc }],
].map((sort) => [JSON.stringify(sort), sort]);

const numbers = (docs) => docs.map(({ n, _id }) => n ?? Number(_id));

describe.each([
  ['one segment', 300, 1],
  ['many segments', 300, 7],
  ['enough rows for several threads', 52_000, 3],
])('in %s', (_, count, segments) => {
  const index = `log-${count}-${segments}`;
  const all = makeDocs(count);
  const docs = all.filter(({ n }) => n < count / 2 || n > count * 0.6);
  const rare = docs.filter(({ status, n }) => status === 500 && n % 4 === 0);
  const terms = { ids: { values: rare.map(({ _id }) => _id) } };
  const page = async (body) => (await search(index, { _source: false, ...body })).hits.hits;

  beforeAll(async () => {
    await load(index, { mappings, docs: all }, { segments });
    const range = { n: { gte: count / 2, lte: count * 0.6 } };
    await must('POST', `/${index}/_delete_by_query?refresh`, { query: { range } });
  }, 30_000);

  test.each(SORTS)('the first hits and groups by %s are those of a plain sort', async (_, sort) => {
    const sorted = plainSort(docs, sort);
    for (const track_total_hits of [true, false]) {
      expect(numbers(await page({ sort, from: 5, size: 40, track_total_hits }))).toEqual(
        numbers(sorted.slice(5, 45)),
      );
    }
    for (const field of ['user', 'status', 'n']) {
      const leaders = Map.groupBy(sorted, (doc) => doc[field])
        .values()
        .map(([first]) => first)
        .take(12);
      const hits = await page({ sort, size: 12, collapse: { field }, track_total_hits: false });
      expect(numbers(hits)).toEqual(numbers(leaders.toArray()));
    }
  });

  test.each(SORTS)('search_after by %s goes through every match once', async (_, given) => {
    const sort = [given, { _doc: asc }].flat();
    const request = { query: terms, sort, size: Math.ceil(rare.length / 5), track_total_hits: false };
    const hits = [];
    for (let next; next?.length !== 0; hits.push(...next))
      next = await page({ ...request, search_after: hits.at(-1)?.sort });
    expect(numbers(hits)).toEqual(numbers(plainSort(rare, sort)));
  });

  test('aggregations are the same when the latest hits are asked for too', async () => {
    const aggs = {
      users: {
        terms: { field: 'user' },
        aggs: { first: { top_hits: { size: 1 } }, kinds: { cardinality: { field: 'price' } } },
      },
      sketch: { percentiles: { field: 'price', tdigest: {} } },
      widths: { variable_width_histogram: { field: 'price', buckets: 3 } },
      sample: { sampler: { shard_size: 50 }, aggs: { last: { max: { field: 'n' } } } },
    };
    const { aggregations } = await search(index, { size: 0, aggs });
    expect((await search(index, { sort: { time: desc }, aggs })).aggregations).toEqual(aggregations);
  });
});

test('numeric_type drops fractions before it sorts, so paging never repeats a hit', async () => {
  const properties = { price: { type: 'double' }, at: { type: 'date_nanos' }, id: { type: 'unsigned_long' } };
  const docs = [
    { _id: '0', price: 2.9, at: '1970-01-01T00:00:00.0020009Z', id: 2n ** 63n - 1n },
    { _id: '1', price: 2.1, at: '1970-01-01T00:00:00.0020001Z', id: 2n ** 63n },
    { _id: '2' },
  ];
  await load('cut', { mappings: { properties }, docs });
  for (const by of [{ price: { numeric_type: 'long' } }, { at: { numeric_type: 'date' } }, 'id']) {
    const sort = [by, '_doc'];
    const [first] = (await search('cut', { sort, size: 1 })).hits.hits;
    const { hits } = (await search('cut', { sort, search_after: first.sort })).hits;
    expect(numbers([first].concat(hits))).toEqual([0, 1, 2]);
  }
});

test('pages that could repeat a group, or show a bound as a total, are refused', async () => {
  await load('few', { docs: [{ n: 1, status: 200 }] });
  const paged = { collapse: { field: 'status' }, sort: 'n', search_after: [0] };
  await expect(search('few', paged)).rejects.toThrow('by its field alone');
  await expect(must('GET', '/few/_search?rest_total_hits_as_int&track_total_hits=5')).rejects.toThrow(
    'no bound',
  );
});
