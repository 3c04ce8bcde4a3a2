import { z } from 'zod';
import { calendarRounding, type Rounding } from '../../mapping/dates/rounding.ts';
import { timeZone } from '../../mapping/dates/zone.ts';
import { LIMITS } from '../../protocol/limits.ts';
import { integer } from '../../protocol/options.ts';
import { advanced, openValues, timeZoneOption, valueOptions } from '../../values/open.ts';
import { Children } from '../framework/children.ts';
import { defineAggregation } from '../framework/kind.ts';
import { metric, printerOf, together } from '../metric/results/numbers.ts';
import { Totals } from '../metric/statistics/totals.ts';
import { bucketsBetween } from './histograms/planned.ts';

const DATES = ['date', 'number'] as const;

/** Each unit with its letter, and how many of it may make one bucket. */
const UNITS = [
  { name: 'second', letter: 's', multiples: [1, 5, 10, 30] },
  { name: 'minute', letter: 'm', multiples: [1, 5, 10, 30] },
  { name: 'hour', letter: 'h', multiples: [1, 3, 12] },
  { name: 'day', letter: 'd', multiples: [1, 7] },
  { name: 'month', letter: 'M', multiples: [1, 3] },
  { name: 'year', letter: 'y', multiples: [1, 5, 10, 20, 50, 100] },
] as const;

/** The starts of the units from that of `min` to the one after `max`; undefined if that is more than `most` units. */
function unitStarts(rounding: Rounding, min: number, max: number, most: number): number[] | undefined {
  if ((max - min) / rounding.approximateMillis > 2 * most) return undefined;
  const starts = [rounding.round(min)];
  while (starts[starts.length - 1] <= max) starts.push(rounding.next(starts[starts.length - 1]));
  return starts.length - 1 <= most ? starts : undefined;
}

/** The finest buckets of which no more than `wanted` cover the span. They count from the first unit that has a date. */
function chooseBuckets(
  min: number,
  max: number,
  wanted: number,
  units: readonly ((typeof UNITS)[number] & { rounding: Rounding })[],
) {
  for (const [place, { letter, multiples, rounding }] of units.entries()) {
    const widest = multiples[multiples.length - 1];
    const starts = unitStarts(rounding, min, max, place + 1 < units.length ? wanted * widest : Infinity);
    if (!starts) continue;
    const multiple = multiples.find((times) => starts.length - 1 <= wanted * times) ?? widest;
    while ((starts.length - 1) % multiple !== 0) starts.push(rounding.next(starts[starts.length - 1]));
    return { interval: `${multiple}${letter}`, edges: starts.filter((_, at) => at % multiple === 0) };
  }
  throw new RangeError('there is always a last unit');
}

/** Adds edges to a list that agrees with them where the two overlap, or else as a list of their own. */
function addEdges(lists: number[][], edges: readonly number[]): number[][] {
  const within = (list: readonly number[], other: readonly number[]) =>
    list.filter((edge) => other[0] <= edge && edge <= other[other.length - 1]).join();
  const agreeing = lists.findIndex((list) => within(list, edges) === within(edges, list));
  if (agreeing < 0) lists.push([...edges]);
  else lists[agreeing] = [...new Set([...lists[agreeing], ...edges])].sort((a, b) => a - b);
  return lists;
}

export const autoDateHistogram = defineAggregation({
  summary: 'Buckets of time, as fine as a number of buckets allows.',
  role: 'bucket',
  shape: 'date-buckets',
  fields: DATES,
  example: { field: '@timestamp', buckets: 20 },
  options: () =>
    valueOptions().extend({
      buckets: integer(1, LIMITS.buckets.most).default(10).describe('The most buckets to make.'),
      time_zone: timeZoneOption(),
      minimum_interval: z
        .enum(UNITS.map(({ name }) => name))
        .default('second')
        .meta({ description: 'The finest unit to use.', ...advanced }),
    }),
  // The first pass finds each owner's span. The second cuts by every list of edges that some owner needs.
  collector(options, context) {
    const values = openValues(options, context, DATES);
    const zone = timeZone(options.time_zone);
    const finest = UNITS.findIndex(({ name }) => name === options.minimum_interval);
    const units = UNITS.slice(finest).map((unit) => ({
      ...unit,
      rounding: calendarRounding(unit.name, zone),
    }));
    const spans = new Totals(values, context, ['min', 'max']);
    const lists = (context.pass.recall(context.node) as number[][] | undefined) ?? [];
    const cuts = lists.map((edges) => bucketsBetween(edges, values, context));
    // So that a fault in a child is refused even if there is no date.
    if (cuts.length === 0) new Children(context.node.children, { ...context, parent: context });
    const needed = [...lists];
    const print = printerOf(values, options);

    return metric(together(spans, ...cuts.map(({ gatherer }) => gatherer)), {
      result(owner) {
        if (Number.isNaN(spans.min(owner))) return { body: { interval: `1${units[0].letter}` }, buckets: [] };
        const { interval, edges } = chooseBuckets(spans.min(owner), spans.max(owner), options.buckets, units);
        context.pass.countBuckets(edges.length - 1);
        const place = lists.findIndex(
          (list) => list.slice(list.indexOf(edges[0])).slice(0, edges.length).join() === edges.join(),
        );
        if (place < 0) context.pass.revisit(context.node, addEdges(needed, edges));
        const show = (key: number, at: number) => {
          const { buckets } = cuts[place];
          return buckets.show(buckets.find(owner, lists[place].indexOf(edges[0]) + at), {
            key_as_string: print?.(key),
            key,
          });
        };
        return { body: { interval }, buckets: place < 0 ? [] : edges.slice(0, -1).map(show) };
      },
    });
  },
});
