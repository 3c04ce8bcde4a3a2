import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { modernizeSource } from '../../../engine/protocol/legacy/groovy.ts';
import { modernizeSearch } from '../../../engine/protocol/legacy/search.ts';

const red = { term: { color: 'red' } };
const cheap = { range: { price: { lt: 10 } } };

describe('queries', () => {
  test.each([
    [{ filtered: { query: red, filter: cheap } }, { bool: { must: red, filter: cheap } }],
    [{ filtered: { filter: { query: red } } }, { bool: { must: { match_all: {} }, filter: red } }],
    [{ and: [red, { not: cheap }] }, { bool: { filter: [red, { bool: { must_not: cheap } }] } }],
    [{ or: { filters: [red, cheap], _cache: true } }, { bool: { should: [red, cheap] } }],
    [{ not: { filter: red } }, { bool: { must_not: red } }],
    [
      { and: [{ bool: { must: red, should: [cheap] } }] },
      { bool: { filter: [{ bool: { must: red, should: [cheap], minimum_should_match: 1 } }] } },
    ],
    [{ missing: { field: 'a', existence: true } }, { bool: { must_not: { exists: { field: 'a' } } } }],
    [{ range: { age: { from: 25, to: 30 } } }, { range: { age: { gte: 25, lte: 30 } } }],
    [
      { range: { age: { from: 25, to: null, include_lower: false, include_upper: true } } },
      { range: { age: { gt: 25 } } },
    ],
    [{ match: { t: { query: 'a', type: 'phrase' } } }, { match_phrase: { t: { query: 'a' } } }],
    [{ match: { t: { query: 'a', type: 'boolean', boost: 5 } } }, { match: { t: { query: 'a', boost: 5 } } }],
    [
      { match: { _all: 'a' } },
      { multi_match: { query: 'a', fields: ['*'], type: 'cross_fields', lenient: true } },
    ],
    [{ query_string: { query: 'a', default_field: '_all' } }, { query_string: { query: 'a' } }],
    [{ constant_score: { query: red } }, { constant_score: { filter: red } }],
    [{ nested: { path: 'p', filter: red } }, { nested: { path: 'p', query: red } }],
    [{ term: { color: 'red', _name: 'n' } }, { term: { color: { value: 'red', _name: 'n' } } }],
    [
      { terms: { tag: ['a', 'b'], execution: 'and' } },
      { bool: { should: [{ term: { tag: 'a' } }, { term: { tag: 'b' } }], minimum_should_match: '100%' } },
    ],
    [
      { script: { script: "doc['a'].value > least", params: { least: 5 }, lang: 'groovy' } },
      { script: { script: { source: "doc['a'].value > params.least", params: { least: 5 } } } },
    ],
    [
      { function_score: { functions: [{ filter: { and: [red] }, boost_factor: 2 }] } },
      { function_score: { functions: [{ filter: { bool: { filter: [red] } }, weight: 2 }] } },
    ],
  ])('%j is rewritten', (old, modern) => {
    expect(modernizeSearch({ query: old }).value).toEqual({ query: modern });
  });
});

describe('aggregations', () => {
  const days = (options) => ({ date_histogram: { field: 'at', ...options } });

  test.each([
    [days({ interval: 'month' }), days({ calendar_interval: 'month' })],
    [
      days({ interval: '1d', order: { _time: 'desc' } }),
      days({ calendar_interval: '1d', order: { _key: 'desc' } }),
    ],
    [days({ interval: '90m' }), days({ fixed_interval: '90m' })],
    [days({ interval: '1.5h' }), days({ fixed_interval: '90m' })],
    [days({ interval: '2w' }), days({ fixed_interval: '14d' })],
    [days({ interval: 60000 }), days({ fixed_interval: '1m' })],
    [days({ format: "YYYY-MM-dd 'Y'" }), days({ format: "yyyy-MM-dd 'Y'" })],
    [
      { composite: { sources: [{ d: days({ interval: 'day' }) }] } },
      { composite: { sources: [{ d: days({ calendar_interval: 'day' }) }] } },
    ],
    [
      { terms: { field: 'a', size: 0, order: [{ _count: 'asc' }, { _term: 'desc' }] } },
      { terms: { field: 'a', size: 65_537, order: [{ _count: 'asc' }, { _key: 'desc' }] } },
    ],
    [{ top_hits: { _source: { include: ['t'] } } }, { top_hits: { _source: { includes: ['t'] } } }],
    [{ frequent_items: { size: 3 } }, { frequent_item_sets: { size: 3 } }],
    [{ sum: { script: { inline: '1' } } }, { sum: { script: { source: '1' } } }],
    [
      { bucket_script: { buckets_path: { a: 'x', b: 'y' }, script: 'a / b' } },
      { bucket_script: { buckets_path: { a: 'x', b: 'y' }, script: 'params.a / params.b' } },
    ],
    [
      { moving_avg: { buckets_path: 'v', model: 'ewma', settings: { alpha: 0.5 } } },
      { moving_fn: { buckets_path: 'v', window: 5, script: 'MovingFunctions.ewma(values, 0.5)' } },
    ],
    [
      { scripted_metric: { map_script: '_agg.n = 1' } },
      {
        scripted_metric: {
          map_script: 'state.n = 1',
          combine_script: 'return state',
          reduce_script: 'return states',
        },
      },
    ],
  ])('%j is rewritten', (old, modern) => {
    const under = (x) => ({ size: 0, aggs: { all: { global: {}, aggs: { x } } } });
    expect(modernizeSearch(under(old)).value).toEqual(under(modern));
  });

  test('a moving average has no key where its window is empty', () => {
    const aggs = { d: { ...days({}), aggs: { m: { moving_avg: { buckets_path: '_count' } } } } };
    const response = { aggregations: { d: { buckets: [{ m: { value: null } }, { m: { value: 2 } }] } } };
    modernizeSearch({ aggs }).restoreAnswer(response);
    expect(response.aggregations.d.buckets).toEqual([{}, { m: { value: 2 } }]);
  });
});

test.each([
  ["_agg['t'] = []", "state['t'] = []"],
  ["params._agg.t.add(params['_aggs'])", 'state.t.add(states)'],
  ['p = 0; for (a in _aggs) { p += a }; return p', 'def p = 0; for (a in states) { p += a }; return p'],
  ['if (factor > 1) { p = 1 } else { p = 2 } p', 'def p; if (params.factor > 1) { p = 1 } else { p = 2 } p'],
  ["log(_source.a) + doc['b'].values.size()", "Math.log(params._source.a) + doc['b'].size()"],
  ["doc['at'].date.hourOfDay", "doc['at'].value.hour"],
])('the script %s is rewritten', (old, modern) => {
  expect(modernizeSource(old, ['factor'])).toBe(modern);
});

test.each([
  '\'_agg\' + "factor" // _agg\n + params.factor + doc.factor.value',
  'int a = 0, b; a = 1; b = 2; double c = 0, d = 1; d = c; int[] e = new int[1]; e = null',
  'Map<String, def> m = [:]; m = null; def factor = 2; factor',
  'int max(int a, int b) { a = b; return a } max(1, 2)',
  'list.sort((factor, y) -> factor - y)',
  'ctx._source.a = s =~ /x = _agg/',
])("today's script %s is left alone", (source) => {
  expect(modernizeSource(source, ['factor'])).toBe(source);
});

test('the options of hits are rewritten, and each change names its place in the old request', () => {
  const { value, changes } = modernizeSearch({
    filter: { range: { n: { from: 1 } } },
    fields: 'a',
    sort: [{ 'p.n': { nested_path: 'p', ignore_unmapped: true } }],
  });
  expect(value).toEqual({
    post_filter: { range: { n: { gte: 1 } } },
    fields: ['a'],
    sort: [{ 'p.n': { nested: { path: 'p' }, unmapped_type: 'long' } }],
  });
  expect(changes).toContainEqual({ path: ['filter', 'range', 'n', 'from'], message: '[from] is now [gte]' });
});

test.each([
  '{"query":{"term":{"filtered":"and"}},"aggs":{"interval":{"histogram":{"field":"from","interval":5}}}}',
  '{"query":{"terms":{"execution":["and"]}},"post_filter":{"term":{"_cache":1}}}',
  '{"query":{"range":{"from":{"gte":1}}},"aggs":{"__proto__":{"range":{"ranges":[{"from":1}]}}}}',
  '{"aggs":{"moving_avg":{"sum":{"script":{"source":"params.inline","params":{"inline":1}}},"meta":{"script":"a=1"}}}}',
  '{"aggs":{"weeks":{"date_histogram":{"calendar_interval":"week","format":"YYYY-ww MM"}}}}',
  '{"aggs":{"a":{"terms":{"field":"a","size":0}}}}',
  '{"query":{"bool":{"must":{"match_all":{}},"should":[{"match":{"type":"phrase"}}]}}}',
])('%s comes back as it is', (text) => {
  const body = JSON.parse(text);
  const { value, changes } = modernizeSearch(body);
  expect(changes).toEqual([]);
  expect(value).toBe(body);
});

test('an aggregation named __proto__ keeps its name', () => {
  const body = JSON.parse('{"aggs":{"__proto__":{"terms":{"order":{"_term":"asc"}}}}}');
  expect(JSON.stringify(modernizeSearch(body).value)).toBe(
    '{"aggs":{"__proto__":{"terms":{"order":{"_key":"asc"}}}}}',
  );
});

test('a query nested too deeply is refused before the stack runs out', () => {
  const query = Array.from({ length: 100_000 }).reduce((inner) => ({ not: inner }), red);
  expect(() => modernizeSearch({ query })).toThrow(/levels in a query/);
});

test('malformed requests pass through without an error or a change to the input', async () => {
  const words =
    `query filter filtered and not bool must range from terms match type aggs script params inline sort
    date_histogram interval moving_avg settings top_hits _source fields scripted_metric map_script _all`.split(
      /\s+/,
    );
  const word = fc.constantFrom(...words);
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 6 },
      fc.constantFrom(null, 0, true, 'a = _agg['),
      tie('object'),
      tie('object'),
      tie('list'),
    ),
    list: fc.array(tie('value'), { maxLength: 2 }),
    object: fc.dictionary(word, tie('value'), { maxKeys: 3 }),
  }));
  const property = fc.property(object, (node) => {
    const body = { query: node, aggs: { a: node }, ...node };
    const before = JSON.stringify(body);
    modernizeSearch(body);
    expect(JSON.stringify(body)).toBe(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
