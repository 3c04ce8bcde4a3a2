import { z } from 'zod';
import { DAY, HOUR, MINUTE, SECOND, WEEK } from '../../mapping/dates/calendar.ts';
import { calendarUnit, type CalendarUnit } from '../../mapping/dates/rounding.ts';
import { parseDuration } from '../../mapping/dates/duration.ts';
import { numberPrinter } from '../../mapping/types/numbers.ts';
import { badRequest } from '../../protocol/errors.ts';
import { NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation, type AggregationContext } from '../framework/kind.ts';
import { singleValue, together } from './results/numbers.ts';
import { Totals } from './statistics/totals.ts';

const MILLIS: Partial<Record<CalendarUnit, number>> = {
  second: SECOND,
  minute: MINUTE,
  hour: HOUR,
  day: DAY,
  week: WEEK,
};
const MONTHS: Partial<Record<CalendarUnit, number>> = { month: 1, quarter: 3, year: 12 };

/** How many of `unit` an owner's bucket spans. A month counts its own days, and every shorter bucket its usual length. */
function unitsOf(
  name: string | undefined,
  { parent, stepOf }: AggregationContext,
): (owner: number) => number {
  if (name === undefined) return () => 1;
  const { calendar_interval: calendar, fixed_interval: fixed = '' } = parent!.node.options as Record<
    string,
    string | undefined
  >;
  const [unit, step] = [calendarUnit(name), calendar === undefined ? undefined : calendarUnit(calendar)];
  if (!unit) throw badRequest(`[${name}] is no unit of the calendar`);
  const [months, stepMonths] = [MONTHS[unit], step && MONTHS[step]];
  if (months && !stepMonths)
    throw badRequest(`a rate by [${name}] needs buckets of months, quarters or years`);
  if (months) return () => stepMonths! / months;
  if (stepMonths) return (owner) => stepOf!(owner).length / MILLIS[unit]!;
  return () => (step ? MILLIS[step]! : parseDuration(fixed)) / MILLIS[unit]!;
}

export const rate = defineAggregation({
  summary: 'Documents, or the sum of a field, for each unit of time.',
  role: 'metric',
  shape: 'value',
  fields: NUMERIC,
  parents: ['date_histogram'],
  example: { unit: 'hour' },
  options: () =>
    valueOptions().extend({
      unit: z
        .string()
        .optional()
        .meta({
          description: 'The unit of time; by default the bucket’s own.',
          examples: ['second', 'minute', 'hour', 'day'],
        }),
      mode: z
        .enum(['sum', 'value_count'])
        .optional()
        .describe('Whether the field’s values are added or counted.'),
    }),
  collector(options, context) {
    const hasValues = (options.field ?? options.script) !== undefined;
    if (options.mode && !hasValues) throw badRequest('[mode] needs a [field] or a [script]');
    const counts = options.mode === 'value_count';
    const totals = hasValues
      ? new Totals(openValues(options, context, NUMERIC), context, [counts ? 'count' : 'sum'])
      : undefined;
    const amountOf = totals
      ? counts
        ? totals.count
        : totals.sum
      : (owner: number) => context.stepOf!(owner).documents;
    const units = unitsOf(options.unit, context);
    return singleValue(
      together(...(totals ? [totals] : [])),
      (owner) => amountOf(owner) && amountOf(owner) / units(owner),
      numberPrinter(options),
    );
  },
});
