import { expect, test } from 'vitest';
import { chartOf } from '../../../engine/charts/chart.ts';
import { panelsOf } from '../../../engine/charts/panels.ts';
import { buckets, chartsFor, framesOf } from './drawing.ts';

const DAY = 86_400_000;
const terms = (aggs) => ({ a: { terms: { field: 'make' }, aggs } });
const days = (aggs) => ({ a: { date_histogram: { field: 'at', calendar_interval: 'day' }, aggs } });
const two = (children, keys = ['Kia', 'Audi']) => ({ a: buckets(keys.map((key) => [key, 2, children])) });
const twoDays = (children) => two(children, [0, DAY]);
const percentiles = { p: { percentiles: { field: 'ms' } } };
const quartiles = { p: { values: { '25.0': 1, '50.0': 2, '75.0': 3 } } };
const average = [{ m: { avg: { field: 'price' } } }, { m: { value: 3 } }];

test.each([
  ['short terms', terms(), two(), 'bar', 'Count by make'],
  ['long terms', terms(), two({}, ['a name that is far too long for a bar', 'b']), 'row', 'Count by make'],
  ['counts over time', days(), twoDays(), 'bar', 'Count per day'],
  ['an average over time', days(average[0]), twoDays(average[1]), 'line', 'Average price per day'],
  ['percentiles', percentiles, quartiles, 'curve', 'Percentiles of ms'],
  ['percentiles over time', days(percentiles), twoDays(quartiles), 'bands', 'Percentiles of ms per day'],
  ['percentiles by group', terms(percentiles), two(quartiles), 'box', 'Percentiles of ms by make'],
  ['a lone value', ...average, 'tiles', 'Summary'],
  ['a grid', { a: { geohash_grid: { field: 'place' } } }, two({}, ['u1']), 'map', 'Count by place'],
  [
    'a histogram over time',
    days({ h: { histogram: { field: 'ms', interval: 5 } } }),
    twoDays({ h: buckets([[0, 2]]) }),
    'heatmap',
    'Count per day by ms',
  ],
])('%s are drawn with no set-up', (_, aggs, answer, type, title) => {
  expect(chartsFor(aggs, answer)).toMatchObject([{ type, title }]);
});

test.each([
  ['sum', 'price', 'Total price by make'],
  ['sum', 'total', 'Sum of total by make'],
  ['sum', 'order.Subtotal', 'Sum of order.Subtotal by make'],
  ['avg', 'average_rating', 'Average of average_rating by make'],
])('the %s of %s has a title that does not stutter', (kind, field, title) => {
  expect(chartsFor(terms({ m: { [kind]: { field } } }), two(average[1]))[0].title).toBe(title);
});

test('only what adds up is offered as a pie or a stack', () => {
  expect(chartsFor(terms(), two())[0].types).toContain('pie');
  expect(chartsFor(terms(average[0]), two(average[1]))[0].types).not.toContain('pie');
  const split = (children) => twoDays(two(children));
  expect(chartsFor(days(terms()), split())[0].stacking).toBe('stacked');
  expect(
    chartsFor(days(terms(average[0])), split(average[1]), { type: 'bar', stacking: 'stacked' })[0].stacking,
  ).toBe('grouped');
});

test('a setting that no longer fits the answer is passed over', () => {
  const [chart] = chartsFor(terms(), two(), { type: 'map', measures: ['gone'] });
  expect([chart.type, chart.measures.map(({ id }) => id)]).toEqual(['bar', ['_count']]);
});

test('charts that would read alike are told apart by name', () => {
  const titles = chartsFor({ ...terms(), b: terms().a }, { ...two(), b: two().a }).map(({ title }) => title);
  expect(titles).toEqual(['Count by make (a)', 'Count by make (b)']);
});

test('an estimate is labelled, and an exact figure is not', () => {
  const contextOf = (options, more) =>
    chartOf(panelsOf(framesOf({ n: { cardinality: options } }, { n: { value: 4 } }, more))[0]).context;
  expect(contextOf({ field: 'id' })).toEqual([]);
  expect(contextOf({ field: 'id', precision_threshold: 100 })).toEqual(['Estimate']);
  expect(contextOf({ field: 'id' }, { fromCluster: true })).toEqual(['Estimate']);
});
