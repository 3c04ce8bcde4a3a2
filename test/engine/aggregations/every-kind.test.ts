import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { Random } from '../../../engine/api/samples/random.ts';
import { SHORTCUTS } from '../../../engine/threads/shortcuts.ts';
import { ndjson, startEngine, useEngine } from '../harness.ts';
import { BUCKETS, document, mappings, METRICS, ONLY_AT_TOP, TREES } from './every-kind.ts';
import { departure } from './model.ts';

/** `CHILDREN=100` puts every kind under every other. */
const CHILDREN = Number(process.env.CHILDREN ?? 3);

const { dataDir, load, must, search } = useEngine({ threads: 1 });
const random = new Random(Number(process.env.SEED ?? 7));
const docs = Array.from({ length: 20_000 }, (_, id) => document(random, id, id < 17_000));
const isDeleted = (id) => id > 14_000 && id % 37 === 0;

beforeAll(async () => {
  await load('calm', { mappings, docs }, { segments: 2 });
  const deletions = docs
    .filter((_, id) => isDeleted(id))
    .map(({ _id, _routing }) => ({ delete: { _id, routing: _routing } }));
  await must('POST', '/calm/_bulk?refresh', ndjson(deletions));
});

test('every kind answers the same with no shortcut, at the top and under others', async () => {
  const plain = startEngine({ dataDir, threads: 1, closedShortcuts: SHORTCUTS });
  onTestFinished(plain.close);
  const kinds = [...METRICS, ...BUCKETS, ...TREES];
  const families = [...BUCKETS, ...ONLY_AT_TOP].map((parent, place) => {
    const allowed = parent.random_sampler ? METRICS.filter(({ cardinality }) => !cardinality) : kinds;
    const children = [...allowed.entries()].filter(
      ([at]) => (at + place * CHILDREN) % allowed.length < CHILDREN,
    );
    return { ...parent, aggs: Object.fromEntries(children) };
  });
  for (const agg of [...METRICS, ...TREES, ...families]) {
    const request = { size: 0, aggs: { agg } };
    const [expected, actual] = await Promise.all([plain.search('calm', request), search('calm', request)]);
    expect(departure(expected.aggregations, actual.aggregations), JSON.stringify(agg)).toBeUndefined();
  }
});

test.for([
  ['stretches', { filter: { match_all: {} } }],
  ['a sampler’s blocks', { sampler: { shard_size: 50_000 } }],
])('reverse_nested counts a document once when %s part its rows', async ([, between]) => {
  const names = { terms: { field: 'lines.name' }, aggs: { back: { reverse_nested: {} } } };
  const lines = { nested: { path: 'lines' }, aggs: { some: { ...between, aggs: { names } } } };
  const { buckets } = (await search('calm', { size: 0, aggs: { lines } })).aggregations.lines.some.names;
  const holders = (key) =>
    docs.filter((doc, id) => !isDeleted(id) && doc.lines.some(({ name }) => name === key));
  expect(Object.fromEntries(buckets.map(({ key, back }) => [key, back.doc_count]))).toEqual(
    Object.fromEntries(['line-0', 'line-1', 'line-2'].map((key) => [key, holders(key).length])),
  );
});
