import { expect, test } from 'vitest';
import {
  canMove,
  canSwap,
  duplicate,
  faultInName,
  move,
  placeTowards,
  remove,
  rename,
  swap,
} from '../../../renderer/features/builder/model/arrange.ts';
import { aggsOf, find, request } from './stock.ts';

const TEXT = `{
  "aggregations": {
    "regions": {
      "meta": { "id": 9007199254740993 },
      "terms": { "field": "region", "order": [{ "sales.max": "desc" }, { "_key": "asc" }] },
      "aggregations": {
        // what was sold
        "sales": {
          "stats": { "field": "total" } // before tax
        },
        "sales.net": { "sum": { "field": "total" } },
        "big": { "bucket_selector": { "buckets_path": { "sales": "sales['sum']", "net": "sales.net" }, "script": "params.sales > 1" } }
      }
    },
    "best": { "max_bucket": { "buckets_path": "regions>sales.avg" } }
  }
}`;

const names = ({ text }, holder?) => find(text, holder).children.map(({ name }) => name);
const step = (text, name, direction) => {
  const branch = find(text, name);
  return move(text, branch, placeTowards(branch, direction));
};
const sum = { sum: { field: 'total' } };

test('the paths that name an aggregation follow its new name, and nothing else changes', () => {
  expect(rename(TEXT, find(TEXT, 'sales'), 'revenue').text).toBe(
    TEXT.replace('"sales": {', '"revenue": {')
      .replace('sales.max', 'revenue.max')
      .replace("sales['sum']", "revenue['sum']")
      .replace('>sales', '>revenue'),
  );
  expect(rename(TEXT, find(TEXT, 'regions'), '地域').text).toBe(TEXT.replaceAll('regions', '地域'));
});

test('the path of a kind from an old release follows too', () => {
  const text = request({ a: sum, smooth: { moving_avg: { buckets_path: 'a' } } });
  expect(rename(text, find(text, 'a'), 'b').text).toBe(text.replaceAll('"a"', '"b"'));
});

test('a name that is empty, taken or unreadable in a path is refused', () => {
  const faults = ['', 'big', 'a>b', 'sales', 'best'].map((name) =>
    Boolean(faultInName(find(TEXT, 'sales'), name)),
  );
  expect(faults).toEqual([true, true, true, false, false]);
});

test('names that are numbers keep the order in which they were written', () => {
  const text = '{"aggs": {"2": {"min": {}}, "1": {"max": {}}, "3": {"sum": {}}}}';
  expect(names({ text })).toEqual(['2', '1', '3']);
  expect(names(step(text, '3', 'up'))).toEqual(['2', '3', '1']);
});

test('an aggregation moves with its comments, and moving it back restores the text', () => {
  const down = step(TEXT, 'sales', 'down');
  expect(names(down, 'regions')).toEqual(['sales.net', 'sales', 'big']);
  expect(down.text).toMatch(/what was sold\n +"sales": \{\n.*before tax/);
  expect(step(down.text, 'sales', 'up').text).toBe(TEXT);
});

test('a duplicate stands after its original, with every digit and comment', () => {
  const copied = duplicate(TEXT, find(TEXT, 'regions'));
  expect(names(copied)).toEqual(['regions', 'regions_2', 'best']);
  expect(copied.text.match(/9007199254740993|before tax/g)).toHaveLength(4);
});

test('removing a metric removes the order by it, and keeps the other criteria and the comments around it', () => {
  const { text } = remove(TEXT, find(TEXT, 'sales'));
  expect(find(text, 'regions').options.order).toEqual([{ _key: 'asc' }]);
  expect(text).toContain('what was sold');
  const lone = request({ r: { terms: { field: 'region', order: { s: 'desc' } }, aggs: { s: sum } } });
  expect(aggsOf(remove(lone, find(lone, 's')))).toEqual({ r: { terms: { field: 'region' } } });
});

test('a path follows a metric into a single bucket and out again', () => {
  const filter = { term: { paid: true } };
  const text = request({
    r: { terms: { field: 'region', order: { s: 'desc' } }, aggs: { paid: { filter }, s: sum } },
  });
  const inside = step(text, 's', 'in');
  expect(aggsOf(inside).r).toEqual({
    terms: { field: 'region', order: { 'paid>s': 'desc' } },
    aggs: { paid: { filter, aggs: { s: sum } } },
  });
  expect(aggsOf(step(inside.text, 's', 'out'))).toEqual(aggsOf({ text }));
});

test('a name that is taken where it lands gets a number', () => {
  const text = request({ r: { terms: { field: 'region' }, aggs: { s: sum } }, s: sum });
  expect(names(step(text, 's', 'out'))).toEqual(['r', 's_2', 's']);
});

test('buckets cannot go inside themselves, nor anything inside a metric', () => {
  const text = request({ a: { global: {}, aggs: { b: { filter: {} } } }, s: sum });
  const [a, s] = find(text).children;
  const [b] = a.children;
  const can = (branch, holder) => canMove(branch, { holder });
  expect([can(a, a), can(a, b), can(b, s), can(s, b)]).toEqual([false, false, false, true]);
});

test('two levels of buckets change places, each with its meta, unless a path depends on their order', () => {
  const days = { date_histogram: { field: 'day', calendar_interval: 'day' }, meta: { note: 1 } };
  const terms = { field: 'region' };
  const text = request({ days: { ...days, aggs: { r: { terms, aggs: { s: sum } } } } });
  expect(aggsOf(swap(text, find(text, 'r')))).toEqual({
    r: { terms, aggs: { days: { ...days, aggs: { s: sum } } } },
  });
  const ordered = text.replace('"region"', '"region", "order": {"s": "desc"}');
  expect([text, ordered].map((each) => canSwap(find(each, 'r')))).toEqual([true, false]);
});
