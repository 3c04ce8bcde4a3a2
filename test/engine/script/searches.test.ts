import { beforeAll, expect, test } from 'vitest';
import { startEngine, useEngine } from '../harness.ts';

const { load, must, search, send, dataDir } = useEngine();

const docs = [
  {
    kind: 'sale',
    price: 2.5,
    qty: 7,
    tags: ['a', 'b'],
    line: '10.0.0.1 GET 200',
    at: '2024-01-01T10:00:00Z',
  },
  { kind: 'sale', price: 10.25, qty: 2, tags: ['b'], line: '10.0.0.9 PUT 500', at: '2024-01-02T10:00:00Z' },
  { kind: 'gift', qty: 300, line: 'garbled', at: '2024-01-02T23:00:00Z' },
  {
    kind: 'sale',
    price: 1,
    qty: 70_000,
    big: 2n ** 60n + 1n,
    line: '192.168.0.1 GET 200',
    at: '2024-01-03T00:00:00Z',
  },
];

beforeAll(() => load('shop', { docs }, { segments: 3 }));

const answer = async (aggregation, rest = {}, index = 'shop') =>
  (await search(index, { size: 0, aggs: { it: aggregation }, ...rest })).aggregations.it;
const counts = ({ buckets }) =>
  buckets.map((bucket) => [bucket.key_as_string ?? bucket.key, bucket.doc_count]);
const count = async (query, rest = {}) => (await search('shop', { query, ...rest })).hits.total.value;
const SALES = { query: { term: { kind: 'sale' } } };

test('a script runs only on the documents that reach it', async () => {
  const sum = { script: "doc['price'].value * doc['qty'].value" };
  expect((await answer({ sum }, SALES)).value).toBe(17.5 + 20.5 + 70_000);
  const { status, body } = await send('POST', '/shop/_search', { aggs: { it: { sum } } });
  expect([status, body.error.type]).toEqual([400, 'script_exception']);
  expect(body.error.reason).toMatch(/^\[aggs\.it\.sum\.script\] runtime error .* no value for \[price\]/);
});

test('a script may give nothing, or several values, and `missing` applies after it', async () => {
  expect(counts(await answer({ terms: { script: "doc['tags']", missing: 'none' } }))).toEqual([
    ['b', 2],
    ['none', 2],
    ['a', 1],
  ]);
  expect((await answer({ sum: { field: 'price', script: '_value * 2', missing: 100 } })).value).toBe(127.5);
  expect(counts(await answer({ terms: { field: 'tags', script: "'x'" } }))).toEqual([['x', 2]]);
  const exact = { script: "doc['big'].empty ? null : doc['big'].value", value_type: 'long' };
  expect(counts(await answer({ terms: exact }))).toEqual([[2n ** 60n + 1n, 1]]);
});

test('a parameter written as 2.0 is a double, and one written as 2 is an int', async () => {
  const halved = async (two) => {
    const script = `{"source": "doc['qty'].value / params.n[0]", "params": {"n": [${two}]}}`;
    return (
      await search('shop', `{"query": {"term": {"qty": 7}}, "aggs": {"it": {"max": {"script": ${script}}}}}`)
    ).aggregations.it.value;
  };
  expect([await halved('2.0'), await halved('2')]).toEqual([3.5, 3]);
});

test('script queries filter and score', async () => {
  expect(await count({ script: { script: "doc['qty'].value % 2 == 0" } })).toBe(3);
  const guarded = {
    filter: { script: { script: "doc['price'].value > 2" } },
    must_not: { term: { kind: 'gift' } },
  };
  expect(await count({ bool: guarded })).toBe(2);
  const script_score = { ...SALES, script: "doc['price'].value * 2", min_score: 5 };
  const { hits } = await search('shop', { query: { script_score } });
  expect(hits.hits.map((hit) => hit._score)).toEqual([20.5, 5]);
  const negative = await send('POST', '/shop/_search', {
    query: { script_score: { ...SALES, script: '-1' } },
  });
  expect(negative.body.error.reason).toContain('must be 0 or more');
});

const runtime_mappings = {
  total: { type: 'double', script: "emit(doc['price'].value * doc['qty'].value)" },
  next_day: {
    type: 'date',
    format: 'yyyy-MM-dd',
    script: "emit(doc['at'].value.plusDays(1).toEpochMilli())",
  },
  kind: { type: 'keyword', script: 'emit(params._source.kind.toUpperCase())' },
  http: {
    type: 'composite',
    script:
      "def parts = dissect('%{ip} %{verb} %{status}').extract(doc['line'].value); if (parts != null) emit(parts)",
    fields: { ip: { type: 'ip' }, status: { type: 'long' } },
  },
  failed: { type: 'boolean', script: "emit($('http.status', 0) >= 500)" },
  qty: { type: 'keyword' },
};

test('runtime fields aggregate, match and hide mapped fields, but leave _source alone', async () => {
  const { qty, total, ...others } = runtime_mappings;
  const rest = { runtime_mappings: { ...others, qty } };
  const days = await answer({ date_histogram: { field: 'next_day', calendar_interval: 'day' } }, rest);
  expect(counts(days)).toEqual([
    ['2024-01-02', 1],
    ['2024-01-03', 2],
    ['2024-01-04', 1],
  ]);
  expect(counts(await answer({ terms: { field: 'failed' } }, rest))).toEqual([
    ['false', 3],
    ['true', 1],
  ]);
  expect(await count({ range: { 'http.ip': { lt: '11.0.0.0' } } }, rest)).toBe(2);
  expect(await count({ range: { qty: { gte: '7' } } }, rest)).toBe(2);
  const { hits } = await search('shop', { query: { term: { kind: 'GIFT' } }, ...rest });
  expect(hits.hits.map((hit) => hit._source)).toEqual([docs[2]]);
  expect((await answer({ max: { field: 'total' } }, { ...SALES, runtime_mappings: { total } })).value).toBe(
    70_000,
  );
});

test('a runtime field fails only on documents that the search needs it for', async () => {
  const rest = { runtime_mappings: { total: runtime_mappings.total } };
  const large = { range: { total: { gt: 20 } } };
  expect(await count({ bool: { filter: [large, SALES.query] } }, rest)).toBe(2);
  await expect(count(large, rest)).rejects.toThrow('no value for [price]');
  const sorted = { sort: [{ total: 'desc' }], fields: ['total'], ...rest };
  const { hits } = await search('shop', { ...SALES, ...sorted });
  expect(hits.hits.map((hit) => hit.fields.total[0])).toEqual([70_000, 20.5, 17.5]);
  await expect(search('shop', { ...sorted, size: 1 })).rejects.toThrow('no value for [price]');
  await expect(search('shop', { fields: ['total'], ...rest })).rejects.toThrow('no value for [price]');
  const lenient = { total: { ...runtime_mappings.total, on_script_error: 'continue' } };
  expect(await count(large, { runtime_mappings: lenient })).toBe(2);
});

test('a mapping’s runtime fields are checked, merged one by one, and listed', async () => {
  const half = { type: 'double', script: 'emit(params._source.price / 2)' };
  await load('mapped', { mappings: { runtime: { half, gone: { type: 'long' } } }, docs: [docs[0], docs[3]] });
  expect(
    (await send('PUT', '/mapped/_mapping', { runtime: { bad: { type: 'long', script: 'emit(' } } })).status,
  ).toBe(400);
  await must('PUT', '/mapped/_mapping', { runtime: { gone: null } });
  expect((await answer({ sum: { field: 'half' } }, {}, 'mapped')).value).toBe(1.25 + 0.5);
  expect(Object.keys((await must('GET', '/mapped/_field_caps?fields=half,gone')).fields)).toEqual(['half']);
});

test('a runtime field that reads itself is refused', async () => {
  const loop = { runtime_mappings: { a: { type: 'long', script: "emit(doc['a'].value)" } } };
  await expect(answer({ sum: { field: 'a' } }, loop)).rejects.toThrow('[a] depends on itself');
});

test('scripted_metric has one state for each shard, and sees its documents in order on any threads', async () => {
  const many = Array.from({ length: 60_000 }, (_, n) => ({ _id: String(n), n, odd: n % 2 === 1 }));
  const runtime = { twice: { type: 'long', script: "emit(doc['n'].value * 2)" } };
  await load(
    'many',
    { settings: { number_of_shards: 2 }, mappings: { runtime }, docs: many },
    { segments: 2 },
  );
  const scripted_metric = {
    init_script: 'state.last = -1; state.sum = 0L; state.ordered = true',
    map_script:
      "long n = doc['twice'].value; state.ordered &= n > state.last; state.last = n; state.sum += n",
    combine_script: 'state',
    reduce_script: '[states.size(), states.every(s -> s.ordered), states.sum(s -> s.sum)]',
  };
  const { buckets } = await answer(
    { terms: { field: 'odd' }, aggs: { it: { scripted_metric } } },
    {},
    'many',
  );
  expect(buckets.map(({ it }) => it.value)).toEqual([
    [2, true, 2 * 29_999 * 30_000],
    [2, true, 2 * 30_000 ** 2],
  ]);
});

test('stored scripts are checked, run by id and outlast the process', async () => {
  const script = { lang: 'painless', source: "doc['qty'].value * params.by" };
  expect((await send('PUT', '/_scripts/bad', { script: { ...script, source: '1 +' } })).status).toBe(400);
  await must('PUT', '/_scripts/scale', { script });
  expect((await answer({ min: { script: { id: 'scale', params: { by: 3 } } } })).value).toBe(6);
  const other = startEngine({ dataDir });
  expect(await other.must('GET', '/_scripts/scale')).toEqual({ _id: 'scale', found: true, script });
  await other.close();
  await must('DELETE', '/_scripts/scale');
  await expect(answer({ min: { script: { id: 'scale' } } })).rejects.toThrow('no stored script [scale]');
});

test('_execute tries a script alone or on one document', async () => {
  const execute = async (body) => (await must('POST', '/_scripts/painless/_execute', body)).result;
  expect(
    await execute('{"script": {"source": "params.a / params.b", "params": {"a": 100.0, "b": 1000.0}}}'),
  ).toBe('0.1');
  const context_setup = { index: 'shop', document: { tags: ['z', 'y'], qty: 5, at: '2020-05-05' } };
  expect(
    await execute({
      script: "doc['tags'].value == 'y' && doc['price'].empty",
      context: 'filter',
      context_setup,
    }),
  ).toBe(true);
  expect(
    await execute({
      script: "emit(doc['at'].value.year + doc['qty'].value)",
      context: 'long_field',
      context_setup,
    }),
  ).toEqual([2025]);
});
