import { beforeAll, describe, expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { load, must, search, send } = useEngine();

beforeAll(async () => {
  const docs = [
    { _id: 'a', note: 'green tea', name: { input: ['Green Tea', 'Sencha'], weight: 5 } },
    { _id: 'b', note: 'green beans', name: { input: ['Green Beans', 'Greens'], weight: 9 } },
    { _id: 'c', note: 'greek salad', name: 'Greek Salad' },
    { _id: 'd', note: 'grain', name: { input: 'Green Tea', weight: 2 } },
    { _id: 'gone', name: { input: 'Green Curry', weight: 99 } },
  ];
  const properties = { note: { type: 'text' }, name: { type: 'completion' } };
  await load('menu', { mappings: { properties }, docs }, { segments: 2 });
  await must('DELETE', '/menu/_doc/gone?refresh');
});

const entries = async (suggestion) => (await search('menu', { suggest: { it: suggestion } })).suggest.it;

describe('the term suggester', () => {
  const spellings = async (text, options) =>
    (await entries({ text, term: { field: 'note', ...options } }))[0].options.map((option) => option.text);

  test('corrects each word that the field lacks, scored by its edits', async () => {
    expect(await entries({ text: 'Green slaad', term: { field: 'note' } })).toEqual([
      { text: 'green', offset: 0, length: 5, options: [] },
      { text: 'slaad', offset: 6, length: 5, options: [{ text: 'salad', score: 0.8, freq: 1 }] },
    ]);
  });

  test.for([
    ['greem', {}, ['green', 'greek']],
    ['grein', {}, ['green', 'grain', 'greek']],
    ['grein', { max_edits: 1 }, ['green', 'grain']],
    ['graan', { sort: 'frequency', size: 1 }, ['green']],
    ['greek', { suggest_mode: 'popular' }, ['green']],
    ['creen', {}, []],
    ['creen', { prefix_length: 0, min_doc_freq: 2 }, ['green']],
    ['tee', {}, []],
  ])('for %s with %j offers %j', async ([text, options, offered]) => {
    expect(await spellings(text, options)).toEqual(offered);
  });
});

describe('the completion suggester', () => {
  test.each([
    [{ prefix: 'GREE' }, {}, ['b Green Beans', 'a Green Tea', 'd Green Tea', 'c Greek Salad']],
    [{ prefix: 'green t' }, { skip_duplicates: true }, ['a Green Tea']],
    [{ prefix: 'gr' }, { size: 1 }, ['b Green Beans']],
    [{ prefix: 'tea' }, {}, []],
    [{ prefix: 'snec' }, { fuzzy: {} }, ['a Sencha']],
    [{ regex: 'gree[a-k]' }, {}, ['c Greek Salad']],
  ])('for %j with %j offers live documents once, the heaviest first', async (given, more, offered) => {
    const [{ options }] = await entries({ ...given, completion: { field: 'name', ...more } });
    expect(options.map(({ _id, text }) => `${_id} ${text}`)).toEqual(offered);
  });

  test('shows the weight as the score, with the source that the request asks for', async () => {
    const suggest = { text: 'sen', it: { completion: { field: 'name' } } };
    const answer = await must('POST', '/menu/_search?typed_keys', { _source: 'note', suggest });
    expect(answer.suggest['completion#it'][0].options).toEqual([
      { text: 'Sencha', _index: 'menu', _id: 'a', _score: 5, _source: { note: 'green tea' } },
    ]);
  });
});

test.for([
  [{ phrase: { field: 'note' } }, 'phrase'],
  [{ completion: { field: 'note' } }, 'not a completion field'],
  [{ term: { field: 'other' } }, 'not mapped'],
])('refuses %j', async ([suggester, reason]) => {
  const { status, body } = await send('POST', '/menu/_search', {
    suggest: { it: { text: 'a', ...suggester } },
  });
  expect([status, body.error.reason]).toEqual([400, expect.stringContaining(reason)]);
});
