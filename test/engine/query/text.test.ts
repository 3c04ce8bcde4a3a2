import { beforeAll, describe, expect, test } from 'vitest';
import { useQueries } from './found.ts';

const { engine, load, found, scores, refusal } = useQueries();

describe('text', () => {
  beforeAll(() =>
    load(
      'text',
      {
        body: {
          type: 'text',
          fields: { docs: { type: 'text', index_options: 'docs' }, cjk: { type: 'text', analyzer: 'cjk' } },
        },
        hidden: { type: 'text', index: false },
      },
      [
        { body: 'quick brown fox' },
        { body: 'fox fox quick and the lazy dog' },
        { body: ['very quick', 'fox cub'] },
        { body: '' },
        { body: 'ニコニココラボ企画' },
        { body: 'ニコニコラボ 3.5' },
        { hidden: 'fox' },
      ],
    ),
  );

  test('scores by BM25 with the factor k1 + 1, over all the segments of a shard', async () => {
    // Five documents have words, 3 + 7 + 4 + 3 + 2 of them, and three hold "fox".
    const bm25 = (frequency, length) =>
      (Math.log(1 + 2.5 / 3.5) * frequency * 2.2) / (frequency + 1.2 * (0.25 + (0.75 * length) / (19 / 5)));
    expect(await scores('text', { match: { body: 'Fox' } })).toEqual({
      1: expect.closeTo(bm25(1, 3), 5),
      2: expect.closeTo(bm25(2, 7), 5),
      3: expect.closeTo(bm25(1, 4), 5),
    });
  });

  test.for([
    [0, []],
    [1, [1]],
    [2, [1, 2]],
    [99, [1, 2]],
    [100, [1, 2, 3]],
  ])(
    'a phrase with a slop of %i crosses only so many moves, and the gap between values',
    async ([slop, ids]) => {
      expect(await found('text', { match_phrase: { body: { query: 'quick fox', slop } } })).toEqual(ids);
    },
  );

  test('a word that a phrase repeats needs a token of its own each time', async () => {
    expect(await found('text', { match_phrase: { body: { query: 'fox fox', slop: 5 } } })).toEqual([2]);
  });

  test('a phrase of bigrams needs them in order, not merely all of them', async () => {
    expect(
      await found('text', { match: { 'body.cjk': { query: 'ニコニコラボ', operator: 'and' } } }),
    ).toEqual([5, 6]);
    expect(await found('text', { match_phrase: { 'body.cjk': 'ニコニコラボ' } })).toEqual([6]);
  });

  test('the last word of a bool prefix is whole once something follows it', async () => {
    expect(await found('text', { match_bool_prefix: { body: 'qui' } })).toEqual([1, 2, 3]);
    expect(await found('text', { match_bool_prefix: { body: 'qui ' } })).toEqual([]);
    expect(await found('text', { match_bool_prefix: { body: '3.' } })).toEqual([]);
  });

  test('an empty text exists', async () => {
    expect(await found('text', { exists: { field: 'body' } })).toEqual([1, 2, 3, 4, 5, 6]);
  });

  test('a field says why it cannot answer', async () => {
    expect(await refusal('text', { match_phrase: { 'body.docs': 'quick fox' } })).toMatch(
      /^400 .*index_options: docs.*no positions/,
    );
    expect(await refusal('text', { match: { hidden: 'fox' } })).toMatch(/^400 .*not indexed/);
  });

  test('spans match in a segment that lacks their field', async () => {
    await load('spans', { body: { type: 'text' } }, [{ body: 'a b' }, {}]);
    expect(await found('spans', { span_first: { match: { span_term: { body: 'a' } }, end: 1 } })).toEqual([
      1,
    ]);
  });

  test('a phrase counts twice where its first word has a synonym at the same position, as in Lucene', async () => {
    const analysis = {
      filter: { alike: { type: 'synonym', synonyms: ['fox, dog'] } },
      analyzer: { default: { tokenizer: 'standard', filter: ['alike'] } },
    };
    await load('alike', { body: { type: 'text' } }, [{ body: 'fox runs' }, { body: 'dog sits' }], {
      settings: { analysis },
    });
    const rarity = 2 * Math.log(1 + 0.5 / 2.5) + Math.log(1 + 1.5 / 1.5);
    expect(await scores('alike', { match_phrase: { body: 'fox runs' } })).toEqual({
      1: expect.closeTo((rarity * 2 * 2.2) / (2 + 1.2 * (0.25 + (0.75 * 2) / 3)), 5),
    });
  });
});

describe('a segment of many batches', () => {
  const ROWS = 12_000;
  const words = (row) => `${row % 7 === 0 ? 'red fox' : 'fox red'} ${row % 1000 === 1 ? 'rare' : 'usual'}`;
  const docs = Array.from({ length: ROWS }, (_, row) => ({
    row,
    repeated: row % 5 ? words(row) : undefined,
    distinct: row % 5 ? `${words(row)} ${row}` : undefined,
  }));
  beforeAll(() =>
    load('many', { repeated: { type: 'text' }, distinct: { type: 'text' }, row: { type: 'long' } }, docs, {
      segments: 1,
    }),
  );

  test.for(['repeated', 'distinct'])(
    'finds rare and common words and phrases in %s strings',
    async (field) => {
      const count = async (query) => (await engine.search('many', { query, size: 1 })).hits.total.value;
      const holding = (text, from = 0) =>
        docs.filter((doc) => doc.row >= from && doc[field]?.includes(text)).length;
      for (const text of ['rare', 'usual', 'red fox', 'fox rare', 'red usual']) {
        const phrase = { match_phrase: { [field]: text } };
        expect(await count(phrase)).toBe(holding(text));
        expect(await count({ bool: { filter: { range: { row: { gte: 5001 } } }, must: phrase } })).toBe(
          holding(text, 5001),
        );
      }
      expect(await count({ wildcard: { [field]: '*are' } })).toBe(holding('rare'));
    },
  );
});
