import { beforeAll, expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { load, search } = useEngine();

// Enough rows for a second thread. Answers lie in later segments than their questions.
const questions = Array.from({ length: 1000 }, (_, n) => ({
  _id: `q${n}`,
  _routing: `q${n}`,
  link: 'question',
  topics: [`a${n % 3}`, `b${n % 2}`],
  votes: [{ up: n % 4 }, { up: n % 5 }],
}));
const answers = Array.from({ length: 50_000 }, (_, n) => {
  const parent = `q${(n * n) % 997}`;
  return { _routing: parent, link: { name: 'answer', parent }, author: `u${n % 1009}`, n };
});
const answer = async (agg) => (await search('forum', { size: 0, aggs: { agg } })).aggregations.agg;

beforeAll(async () => {
  const keyword = { type: 'keyword' };
  const link = { type: 'join', relations: { question: 'answer' } };
  const mappings = { properties: { link, topics: keyword, author: keyword, votes: { type: 'nested' } } };
  await load(
    'forum',
    { settings: { number_of_shards: 2 }, mappings, docs: [...questions, ...answers] },
    { segments: 2 },
  );
}, 60_000);

test('children gives each answer to every bucket that its question is in', async () => {
  const { buckets } = await answer({
    terms: { field: 'topics', order: { _key: 'asc' } },
    aggs: { own: { children: { type: 'answer' }, aggs: { sum: { sum: { field: 'n' } } } } },
  });
  const expected = ['a0', 'a1', 'a2', 'b0', 'b1'].map((topic) => {
    const own = answers.filter(({ link }) => questions[Number(link.parent.slice(1))].topics.includes(topic));
    return [topic, own.length, own.reduce((sum, { n }) => sum + n, 0)];
  });
  expect(buckets.map(({ key, own }) => [key, own.doc_count, own.sum.value])).toEqual(expected);
});

test('parent counts a question once in each of the winners among many buckets', async () => {
  const { buckets } = await answer({
    terms: { field: 'author', size: 3 },
    aggs: { asked: { parent: { type: 'answer' } } },
  });
  const parentsOf = (name) =>
    new Set(answers.filter(({ author }) => author === name).map(({ link }) => link.parent));
  expect(buckets.map(({ key, asked }) => [key, asked.doc_count])).toEqual(
    ['u0', 'u1', 'u10'].map((name) => [name, parentsOf(name).size]),
  );
});

test('composite and sampler work among nested rows', async () => {
  const { page, sample } = await answer({
    nested: { path: 'votes' },
    aggs: {
      page: { composite: { sources: [{ up: { terms: { field: 'votes.up' } } }], after: { up: 2 } } },
      sample: { sampler: { shard_size: 6 }, aggs: { asked: { reverse_nested: {} } } },
    },
  });
  expect(page.buckets).toEqual([
    { key: { up: 3 }, doc_count: 450 },
    { key: { up: 4 }, doc_count: 200 },
  ]);
  expect(sample).toEqual({ doc_count: 12, asked: { doc_count: 6 } });
});
