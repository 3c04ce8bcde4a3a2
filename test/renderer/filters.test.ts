import { expect, test } from 'vitest';
import { describeQuery, instantOf } from '../../engine/charts/format/queries.ts';
import { scopeOfPick, withBrush, withPick } from '../../renderer/features/answer/picks.ts';
import {
  addClause,
  clausesOf,
  disabledClausesOf,
  negateClause,
  removeClause,
  toggleClause,
} from '../../renderer/features/filters/clauses.ts';
import { searchOf, setSearch } from '../../renderer/features/filters/search.ts';
import { setZone, timeBounds, zoneOf } from '../../renderer/features/filters/time.ts';
import { mendIntervals } from '../../renderer/features/filters/zoom.ts';
import { requestOf } from '../../renderer/features/request/parse.ts';

const red = { term: { color: 'red' } };
const cheap = { range: { price: { lt: 10 } } };
const DAILY = `{
  "size": 0,
  // the chart
  "aggs": { "t": { "date_histogram": { "field": "at", "calendar_interval": "day", "format": "yyyy" } } }
}`;

const queryOf = (text) => requestOf(text).query;
const firstClause = (text) => clausesOf(requestOf(text))[0];
const histogramOf = (text) => requestOf(text).aggs.t.date_histogram;

test('a filter goes before the aggregations, and removing it gives back the same text', () => {
  const text = addClause(DAILY, red);
  expect(Object.keys(requestOf(text))).toEqual(['size', 'query', 'aggs']);
  expect(queryOf(text)).toEqual({ bool: { filter: [red] } });
  expect(removeClause(text, firstClause(text))).toBe(DAILY);
});

test.for([
  ['match_all', { match_all: {} }, { bool: { filter: [red] } }],
  ['a plain query', cheap, { bool: { must: [cheap], filter: [red] } }],
  ['a lone filter', { bool: { filter: cheap } }, { bool: { filter: [cheap, red] } }],
  [
    'should, which a sibling would make optional',
    { bool: { should: [cheap] } },
    { bool: { must: [{ bool: { should: [cheap] } }], filter: [red] } },
  ],
  ['its own negation', { bool: { must_not: [red] } }, { bool: { filter: [red] } }],
  ['itself', { bool: { filter: [red] } }, { bool: { filter: [red] } }],
])('a filter added to %s only narrows it', ([, query, expected]) => {
  expect(queryOf(addClause(JSON.stringify({ query }), red))).toEqual(expected);
});

test('negating a clause keeps its comments and its digits', () => {
  const text = '{ "query": { "term": { /* why */ "id": 9007199254740993 } } }';
  const negated = negateClause(text, firstClause(text));
  expect(queryOf(negated)).toEqual({ bool: { must_not: [{ term: { id: 9007199254740993n } }] } });
  expect(negated).toContain('/* why */');
});

test('a disabled clause leaves the query, whatever its text, and comes back as it was', () => {
  const text = addClause(DAILY, { term: { note: '*/ $& \n"}' } }, 'must_not');
  const disabled = toggleClause(text, firstClause(text));
  expect(queryOf(disabled)).toBeUndefined();
  expect(toggleClause(disabled, disabledClausesOf(disabled)[0])).toBe(text);
});

test('the search bar edits one query_string, and keeps its options', () => {
  const text = '{ "query": { "query_string": { "query": "a", "default_operator": "AND" } } }';
  expect(searchOf(requestOf(text))).toBe('a');
  expect(setSearch(text, '東京')).toBe(text.replace('"a"', '"東京"'));
  expect(setSearch(setSearch(DAILY, 'status:500'), ' ')).toBe(DAILY);
});

test('a second brush replaces the first, and each makes the interval finer', () => {
  const brush = (text, from, to) =>
    withBrush(text, {
      field: 'at',
      dated: true,
      from: Date.parse(from),
      to: Date.parse(to),
      query: { range: { at: {} } },
    });
  const day = brush(DAILY, '2024-03-01T00:00Z', '2024-03-02T00:00Z');
  expect(histogramOf(day)).toEqual({ field: 'at', fixed_interval: '30m', format: 'yyyy' });
  const hour = brush(day, '2024-03-01T10:00Z', '2024-03-01T11:00Z');
  expect(histogramOf(hour).fixed_interval).toBe('1m');
  expect(queryOf(hour).bool.filter).toEqual([
    {
      range: {
        at: { gte: '2024-03-01T10:00:00Z', lt: '2024-03-01T11:00:00Z', format: 'date_optional_time' },
      },
    },
  ]);
});

test('a new time range keeps the interval unless it would draw badly', () => {
  const days = (count) => count * 86_400_000;
  expect(mendIntervals(DAILY, 'at', days(7))).toBe(DAILY);
  expect(histogramOf(mendIntervals(DAILY, 'at', days(2000))).calendar_interval).toBe('month');
});

test('bounds in an hour that the clocks repeat name one instant', () => {
  const span = { from: Date.parse('2024-10-27T00:30Z'), to: Date.parse('2024-10-27T01:30Z') };
  const bounds = timeBounds(span, 'Europe/Paris');
  expect(bounds).toMatchObject({ gte: '2024-10-27T02:30:00+02:00', lt: '2024-10-27T02:30:00+01:00' });
  expect(instantOf(bounds.lt, bounds)).toBe(span.to);
});

test('the zone is that of the date aggregations, and UTC by default', () => {
  expect(zoneOf(requestOf(DAILY))).toBe('UTC');
  expect(zoneOf(requestOf(setZone(DAILY, 'Asia/Tokyo')))).toBe('Asia/Tokyo');
});

test('keeping a bucket gives a pill for each level, and excluding it gives one for the whole', () => {
  const query = { bool: { filter: [red, cheap] } };
  expect(queryOf(withPick('{}', { action: 'keep', query }))).toEqual(query);
  expect(queryOf(withPick('{}', { action: 'exclude', query }))).toEqual({ bool: { must_not: [query] } });
});

test('a bucket’s documents obey the query but not the post filter, and under global neither', () => {
  const request = { query: cheap, post_filter: { match_none: {} } };
  expect(scopeOfPick(request, { query: red })).toEqual({ query: { bool: { must: cheap, filter: red } } });
  expect(scopeOfPick(request, { query: red, global: true })).toEqual({ query: red });
});

test.for([
  [{ term: { 'color.keyword': { value: 'red' } } }, 'color: red'],
  [{ terms: { status: [500, 503] } }, 'status: 500, 503'],
  [{ range: { price: { gte: 5, lt: 10 } } }, 'price: ≥ 5, < 10'],
  [{ range: { at: { gte: 'now-1d' } } }, 'at: ≥ now-1d'],
  [{ range: { at: { gte: 1704067200000, format: 'epoch_millis' } } }, 'at: ≥ Jan 1, 2024'],
  [
    { bool: { should: [red, cheap], must_not: { exists: { field: 'x' } } } },
    'not x exists and (color: red or price: < 10)',
  ],
])('%j reads as “%s”', ([query, words]) => {
  expect(describeQuery(query, 'UTC')).toBe(words);
});
