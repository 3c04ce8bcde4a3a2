import { expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { load, search } = useEngine();
const mappings = {
  properties: { message: { type: 'text' }, title: { type: 'text' }, kind: { type: 'keyword' } },
};
const answer = async (index, agg, query?) =>
  (await search(index, { size: 0, query, aggs: { agg } })).aggregations.agg;
const repeated = (count, doc) => Array.from({ length: count }, () => doc);

test('categorize_text groups messages that differ only in values, and merges their children', async () => {
  const messages = [
    'Tue 2026-03-10T12:00:01Z worker 17 lost its lease on /var/lock/a',
    'Wed 2026-03-11T09:30:00Z worker 4 lost its lease on /var/lock/q\n  at renew()',
    'cache warmed in 0x1f ticks',
    '404',
  ];
  await load('lines', { mappings, docs: messages.map((message, n) => ({ message, n })) }, { segments: 2 });
  const categories = (options) =>
    answer('lines', {
      categorize_text: { field: 'message', ...options },
      aggs: { last: { max: { field: 'n' } } },
    });
  expect((await categories({})).buckets).toMatchObject([
    { key: 'worker lost its lease on', doc_count: 2, last: { value: 1 } },
    {
      key: 'cache warmed in ticks',
      regex: '.*?cache.+?warmed.+?in.+?ticks.*?',
      max_matching_length: 28,
      last: { value: 2 },
    },
  ]);
  expect((await categories({ similarity_threshold: 100 })).buckets).toHaveLength(3);
  expect(
    (await categories({ similarity_threshold: 100, categorization_filters: ['/var/\\S+'] })).buckets,
  ).toHaveLength(2);
});

test('significant_text counts a copied passage once, and can read its words from another field', async () => {
  const docs = [
    ...repeated(3, { kind: 'alert', message: 'this mail is meant for you alone, disk', title: 'quiet' }),
    ...repeated(3, { kind: 'alert', message: 'disk full', title: 'disk' }),
    ...repeated(10, { kind: 'note', message: 'all well' }),
  ];
  await load('mail', { mappings, docs }, { segments: 3 });
  const words = async (options) => {
    const { buckets } = await answer(
      'mail',
      { significant_text: { field: 'message', size: 20, ...options } },
      { term: { kind: 'alert' } },
    );
    return Object.fromEntries(buckets.map(({ key, doc_count, bg_count }) => [key, [doc_count, bg_count]]));
  };
  expect(await words({})).toMatchObject({ disk: [6, 6], mail: [3, 3] });
  expect(await words({ filter_duplicate_text: true })).toEqual({ disk: [4, 6], full: [3, 3] });
  expect(await words({ source_fields: ['title'] })).toEqual({ disk: [3, 6], quiet: [3, 0] });
});

test('p_value scores by the tail of a likelihood-ratio test', async () => {
  const docs = [
    ...repeated(30, { kind: 'old', failed: true }),
    ...repeated(70, { kind: 'new', failed: true }),
    ...repeated(9, { kind: 'old', failed: false }),
    ...repeated(91, { kind: 'new', failed: false }),
  ];
  await load('runs', { mappings, docs });
  const { buckets } = await answer(
    'runs',
    { significant_terms: { field: 'kind', p_value: {} } },
    { term: { failed: true } },
  );
  // 30 of 100 against 9 of 100, which the allowance raises to 10. The figure is from Python's math.erfc.
  expect(buckets).toMatchObject([{ key: 'old', score: expect.closeTo(8.05892656477, 9) }]);
});

test('a small shard_size loses from a term, and from its children, what a shard did not report', async () => {
  const inShard = (_routing, counts) =>
    Object.entries(counts).flatMap(([kind, count]) => repeated(count, { _routing, kind, n: 1 }));
  const docs = [...inShard('left', { a: 5, b: 4, c: 3 }), ...inShard('north', { c: 6, a: 2, b: 1 })];
  await load('split', { settings: { number_of_shards: 2 }, mappings, docs });
  const terms = { field: 'kind', size: 2, shard_size: 2, show_term_doc_count_error: true };
  expect(await answer('split', { terms, aggs: { sum: { sum: { field: 'n' } } } })).toEqual({
    doc_count_error_upper_bound: 6,
    sum_other_doc_count: 8,
    buckets: [
      { key: 'a', doc_count: 7, doc_count_error_upper_bound: 0, sum: { value: 7 } },
      { key: 'c', doc_count: 6, doc_count_error_upper_bound: 4, sum: { value: 6 } },
    ],
  });
});
