import { beforeAll, expect, test } from 'vitest';
import { useQueries } from './found.ts';

const { engine, load, found, scores, refusal } = useQueries();
const byField = (field) => ({ function_score: { field_value_factor: { field } } });
const child = (name, parent, votes) => ({ _routing: '1', link: { name, parent }, votes });

beforeAll(async () => {
  const lines = {
    type: 'nested',
    properties: {
      cost: { type: 'long' },
      parts: { type: 'nested', properties: { tag: { type: 'keyword' } } },
    },
  };
  await load('orders', { lines }, [
    { lines: [{ cost: 1 }, { cost: 5, parts: [{ tag: 'a' }] }] },
    {},
    { lines: [{ cost: 2, parts: [{ tag: 'b' }, { tag: 'a' }] }] },
    { lines: [{ cost: 9, parts: [{ tag: 'b' }] }] },
  ]);
  const link = { type: 'join', relations: { question: 'answer', answer: 'comment' } };
  const questions = [7, 8].map((votes) => ({ link: 'question', votes }));
  const replies = [
    child('answer', '1', 1),
    child('answer', '1', 3),
    child('answer', '2', 5),
    child('comment', '4', 1),
    child('answer', '2', 9),
  ];
  await load('forum', { link, votes: { type: 'long' } }, [...questions, ...replies], { segments: 3 });
  await engine.must('DELETE', '/forum/_doc/7?routing=1&refresh');
});

test.for([
  ['avg', 3],
  ['sum', 6],
  ['min', 1],
  ['max', 5],
  ['none', 0],
])('nested scores by the %s of its matches', async ([score_mode, score]) => {
  expect(
    (await scores('orders', { nested: { path: 'lines', query: byField('lines.cost'), score_mode } }))[1],
  ).toBe(score);
});

test('nested reaches two levels down in one step', async () => {
  expect(
    await found('orders', { nested: { path: 'lines.parts', query: { term: { 'lines.parts.tag': 'a' } } } }),
  ).toEqual([1, 3]);
});

test('a nested field exists only inside a nested query', async () => {
  expect(await found('orders', { exists: { field: 'lines' } })).toEqual([]);
  expect(await found('orders', { nested: { path: 'lines', query: { exists: { field: 'lines' } } } })).toEqual(
    [1, 3, 4],
  );
});

test('two inner hits need two names', async () => {
  const nested = { nested: { path: 'lines', query: { match_all: {} }, inner_hits: {} } };
  expect(await refusal('orders', { bool: { should: [nested, nested] } })).toMatch(/^400 .*named \[lines\]/);
});

test('parents are scored by their children in any segment, and not by deleted ones', async () => {
  expect(
    await scores('forum', { has_child: { type: 'answer', query: byField('votes'), score_mode: 'sum' } }),
  ).toEqual({ 1: 4, 2: 5 });
  expect(
    await found('forum', { has_child: { type: 'answer', query: { match_all: {} }, min_children: 2 } }),
  ).toEqual([1]);
});

test('children take their parent’s score', async () => {
  expect(
    await scores('forum', { has_parent: { parent_type: 'question', query: byField('votes'), score: true } }),
  ).toEqual({ 3: 7, 4: 7, 5: 8 });
});

test('a join reaches grandchildren through their parents', async () => {
  const commented = { has_child: { type: 'comment', query: { match_all: {} } } };
  expect(await found('forum', { has_child: { type: 'answer', query: commented } })).toEqual([1]);
  expect(await found('forum', { parent_id: { type: 'comment', id: 4 } })).toEqual([6]);
});
