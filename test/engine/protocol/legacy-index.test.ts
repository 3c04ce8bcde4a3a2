import { expect, test } from 'vitest';
import { modernizeIndex, modernizeMapping } from '../../../engine/protocol/legacy/mapping.ts';
import { modernizeUrl } from '../../../engine/protocol/legacy/url.ts';
import { modernizeBulkAction, modernizeUpdate } from '../../../engine/protocol/legacy/writes.ts';

test.each([
  [
    { type: 'string', index: 'not_analyzed', store: 'yes' },
    { type: 'keyword', index: true, store: true },
  ],
  [
    { type: 'string', index_analyzer: 'cjk', include_in_all: false },
    { type: 'text', analyzer: 'cjk', fielddata: true },
  ],
  [
    { type: 'long', index: 'no', precision_step: 4 },
    { type: 'long', index: false },
  ],
  [
    { type: 'date', format: 'dateOptionalTime||YYYY/MM/dd' },
    { type: 'date', format: 'date_optional_time||yyyy/MM/dd' },
  ],
  [
    { type: 'multi_field', fields: { a: { type: 'long' }, raw: { type: 'string', index: 'no' } } },
    { type: 'long', fields: { raw: { type: 'keyword', index: false } } },
  ],
])('the field %j is rewritten', (old, modern) => {
  expect(modernizeMapping({ sales: { properties: { a: old } } }).value).toEqual({
    properties: { a: modern },
  });
});

test('the types of an index become one mapping', () => {
  const long = { type: 'long' };
  const { value } = modernizeIndex({
    settings: {
      'index.mapper.dynamic': false,
      analysis: {
        tokenizer: { t: { type: 'nGram' } },
        analyzer: { a: { filter: ['standard', 'lowercase'] } },
      },
    },
    mappings: {
      user: { dynamic: true, properties: { a: long } },
      tweet: { properties: { b: long } },
      _default_: { _all: { enabled: false }, dynamic: false },
    },
  });
  expect(value).toEqual({
    settings: {
      analysis: { tokenizer: { t: { type: 'ngram' } }, analyzer: { a: { filter: ['lowercase'] } } },
    },
    mappings: { dynamic: true, properties: { a: long, b: long } },
  });
});

test.each([
  { properties: { properties: { properties: { boost: { type: 'long' }, type: { type: 'keyword' } } } } },
  { _source: { enabled: false } },
  { _meta: { properties: 1 } },
  { title: { type: 'text' } },
  {},
])('the mapping %j comes back as it is', (mapping) => {
  expect(modernizeMapping(mapping).value).toBe(mapping);
});

test('writes lose their types, and scripts gain their parameters', () => {
  expect(modernizeBulkAction({ index: { _type: 't', _id: '1', _routing: 'r' } }).value).toEqual({
    index: { _id: '1', routing: 'r' },
  });
  expect(modernizeUpdate({ script: 'ctx._source.n += by', params: { by: 4 } }).value).toEqual({
    script: { source: 'ctx._source.n += params.by', params: { by: 4 } },
  });
});

const address = (path) => new URL(path, 'http://localhost');

test.each([
  ['GET', '/cars/transactions/_search?search_type=count', '/cars/_search?size=0'],
  ['GET', '/cars/_search?search_type=scan&scroll=1m', '/cars/_search?scroll=1m&sort=_doc'],
  ['POST', '/cars/_doc/_bulk', '/cars/_bulk'],
  ['PUT', '/cars/sale/a%2Fb', '/cars/_doc/a%2Fb'],
  ['POST', '/cars/sale/', '/cars/_doc'],
  ['POST', '/cars/sale/1/_update', '/cars/_update/1'],
  ['PUT', '/cars/_mapping/sale?include_type_name=true', '/cars/_mapping'],
  ['GET', '/cars/sale/_validate/query', '/cars/_validate/query'],
  ['GET', '/cars/_doc/1?_source_include=a', '/cars/_doc/1?_source_includes=a'],
  ['POST', '/cars/_optimize', '/cars/_forcemerge'],
])('%s %s is now %s', (method, old, modern) => {
  expect(modernizeUrl(method, address(old)).href).toBe(address(modern).href);
});

test.each([
  ['POST', '/cars/search'],
  ['POST', '/cars/sale/_serch'],
  ['DELETE', '/cars/sale'],
  ['GET', '/cars/_search?q=a%20b&pretty'],
  ['GET', '/cars/_doc/_underscored'],
  ['GET', '/cars/_mapping/field/color'],
  ['GET', '/_cat/indices/cars'],
  ['POST', '/cars/_cache/clear'],
  ['GET', '/_app/datasets/cars?df=_all'],
])('%s %s is left alone', (method, path) => {
  const url = address(path);
  expect(modernizeUrl(method, url)).toBe(url);
});
