import { expect, test } from 'vitest';
import { firstChart } from '../../renderer/features/datasets/firstChart.ts';
import { cellOf, columnsOf } from '../../renderer/features/documents/cells.ts';
import { addUse, bucketChain, usesOf } from '../../renderer/features/request/fieldUses.ts';
import { requestOf } from '../../renderer/features/request/parse.ts';

const id = { field: 'id', family: 'keyword', value: 5000 };
const region = { field: 'region', family: 'keyword', value: 4 };
const price = { field: 'price', family: 'number', count: 5000, min: 3, max: 900 };
const sold = {
  field: 'sold',
  family: 'date',
  count: 5000,
  min: Date.parse('2021-01-01'),
  max: Date.parse('2024-01-01'),
};

test('the first chart is over time, at an interval that suits the span', () => {
  expect(firstChart([id, region, price, sold]).aggs.over_time).toEqual({
    date_histogram: { field: 'sold', calendar_interval: 'month' },
  });
});

test('readings at a steady pace are charted by their first number, which is not an identifier or a code', () => {
  const labels = ['station_id', 'userId', 'http.status', 'Status Code'].map((field) => ({ ...price, field }));
  const fields = [...labels, price, sold];
  expect(firstChart(fields, [3, 31, 28, 31, 9]).aggs.over_time.aggs).toEqual({
    avg_price: { avg: { field: 'price' } },
  });
  expect(firstChart(fields, [3, 31, 12, 31, 9]).aggs.over_time.aggs).toBeUndefined();
});

test('with no date it is of a category, then of a number, and never of an identifier if it can help it', () => {
  expect(firstChart([id, price, region]).aggs).toEqual({
    by_region: { terms: { field: 'region', size: 20 } },
  });
  expect(firstChart([id, price]).aggs).toEqual({ by_price: { histogram: { field: 'price', interval: 20 } } });
  expect(firstChart([])).toEqual({ size: 100 });
});

test('a field is added under the innermost buckets, through the nested steps that reach it', () => {
  const kinds = { aggregations: { terms: { role: 'bucket' }, nested: { role: 'bucket' } } };
  const add = (text, field) => addUse(text, bucketChain(requestOf(text), kinds), field, usesOf(field)[0]);
  const sku = { name: 'items.sku', aggregatesAs: 'items.sku', type: 'keyword', nestedUnder: 'items' };
  const city = { name: 'city', aggregatesAs: 'city', type: 'keyword' };
  const documents = { reverse_nested: {}, aggs: { by_city: { terms: { field: 'city' } } } };
  expect(requestOf(add(add('{}', sku), city)).aggs).toEqual({
    items: {
      nested: { path: 'items' },
      aggs: { by_items_sku: { terms: { field: 'items.sku' }, aggs: { documents } } },
    },
  });
});

test('a breakdown takes the metrics inside it, unless something refers to them', () => {
  const field = { name: 'city', aggregatesAs: 'city', type: 'keyword' };
  const add = (aggs) => requestOf(addUse(JSON.stringify({ aggs }), [], field, usesOf(field)[0])).aggs;
  const [total, terms] = [{ sum: { field: 'price' } }, { field: 'city' }];
  const change = { derivative: { buckets_path: 'total' } };
  expect(add({ total })).toEqual({ by_city: { terms, aggs: { total } } });
  expect(add({ total, change })).toEqual({ total, change, by_city: { terms } });
});

test('a cell gathers a path’s values from objects, lists and dotted keys, and marks its matches', () => {
  const hit = {
    _source: { a: [{ b: 'x <i>' }, { b: 2n ** 60n }], 'a.b': 'y' },
    highlight: { 'a.b': ['\ue000x\ue001 <i>'] },
  };
  expect(cellOf(hit, 'a.b')).toEqual(['', 'x', ' <i>, 1152921504606846976, y']);
});

test('the grid has no column for a container or a second reading of a field', () => {
  const fields = Object.entries({ a: 'object', 'a.b': 'text', 'a.b.keyword': 'keyword' }).map(
    ([name, type]) => ({ name, type }),
  );
  expect(columnsOf(fields)).toEqual([{ name: 'a.b', type: 'text' }]);
});
