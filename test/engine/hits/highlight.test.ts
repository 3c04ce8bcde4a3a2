import { beforeAll, expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { load, search } = useEngine();

const SENTENCES = [
  'The ferry left the harbour at dawn.',
  'Gulls followed it for a mile or two.',
  'A second ferry met the first ferry near the harbour wall.',
  'Nobody waved.',
];

beforeAll(() => {
  const english = { type: 'text', analyzer: 'english' };
  const properties = {
    title: { type: 'text', fields: { english } },
    body: { type: 'text' },
    tags: { type: 'keyword' },
  };
  const docs = [
    { title: '🚢 Ferries <b>& a ferry</b>', body: SENTENCES.join(' '), tags: ['north sea', 'ferry'] },
  ];
  return load('tales', { mappings: { properties }, docs });
});

const highlights = async (query, highlight) =>
  (await search('tales', { query, highlight })).hits.hits[0].highlight;
const inBody = async (query, options = {}) => (await highlights(query, { fields: { body: options } }))?.body;
const marked = async (query) =>
  Array.from(
    (await inBody(query, { number_of_fragments: 0 }))[0].matchAll(/<em>(.*?)<\/em>/g),
    ([, word]) => word,
  );

const FERRY = { match: { body: 'ferry' } };

test.for([
  ['words, in their own case', { match: { body: 'gulls DAWN' } }, ['dawn', 'Gulls']],
  [
    'only the words of a phrase that stand together',
    { match_phrase: { body: 'first ferry' } },
    ['first', 'ferry'],
  ],
  ['a phrase with slop', { match_phrase: { body: { query: 'left harbour', slop: 1 } } }, ['left', 'harbour']],
  ['what a prefix finds', { prefix: { body: 'wa' } }, ['wall', 'waved']],
  ['what a misspelling finds', { fuzzy: { body: 'guls' } }, ['Gulls']],
  ['what a query string finds', { query_string: { query: 'body:(mi?e OR /no.*/)' } }, ['mile', 'Nobody']],
  ['nothing that is excluded', { query_string: { query: 'body:(dawn AND NOT (mile AND x))' } }, ['dawn']],
])('marks %s', async ([, query, words]) => {
  expect(await marked(query)).toEqual(words);
});

test('cuts at sentences, and shows the best in the order of the text or of their scores', async () => {
  const [first, third] = [0, 2].map((at) => SENTENCES[at].replaceAll('ferry', '<em>ferry</em>'));
  expect(await inBody(FERRY, { fragment_size: 60 })).toEqual([first, third]);
  expect(await inBody(FERRY, { fragment_size: 60, order: 'score' })).toEqual([third, first]);
  expect(await inBody(FERRY, { fragment_size: 60, number_of_fragments: 1 })).toEqual([third]);
});

test('shows a field with no match only when asked to', async () => {
  expect(await inBody({ match_all: {} })).toBeUndefined();
  expect(await inBody({ match_all: {} }, { no_match_size: 12 })).toEqual(['The ferry left']);
});

test('escapes the text but not the tags, and keeps its place after an emoji', async () => {
  const options = { encoder: 'html', pre_tags: ['<mark>'], post_tags: ['</mark>'], fields: { title: {} } };
  expect(await highlights({ match: { title: 'ferry' } }, options)).toEqual({
    title: ['🚢 Ferries &lt;b&gt;&amp; a <mark>ferry</mark>&lt;&#x2F;b&gt;'],
  });
});

test('marks other fields than the query’s only when asked to, and a keyword whole', async () => {
  expect(Object.keys(await highlights(FERRY, { fields: { '*': {} } }))).toEqual(['body']);
  expect(await highlights(FERRY, { require_field_match: false, fields: { 'tag*': {} } })).toEqual({
    tags: ['<em>ferry</em>'],
  });
});

test('takes its marks from a multi-field, or from a query of its own', async () => {
  const fields = { title: { matched_fields: ['title.english'] } };
  expect(await highlights({ match: { 'title.english': 'ferry' } }, { fields })).toEqual({
    title: ['🚢 <em>Ferries</em> <b>& a <em>ferry</em></b>'],
  });
  const own = { highlight_query: { match: { body: 'nobody' } }, fragment_size: 20 };
  expect(await inBody(FERRY, own)).toEqual(['<em>Nobody</em> waved.']);
});
