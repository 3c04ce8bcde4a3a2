import { z } from 'zod';
import { DAY, HOUR, MINUTE, SECOND, WEEK } from '../../mapping/dates/calendar.ts';
import { calendarUnit, type CalendarUnit } from '../../mapping/dates/rounding.ts';
import { parseDuration } from '../../mapping/dates/duration.ts';
import { numberPrinter } from '../../mapping/types/numbers.ts';
import { badRequest } from '../../protocol/errors.ts';
import { NUMERIC, openValues, valueOptions, type ValueOptions } from '../../values/open.ts';
import { Buckets } from '../framework/buckets.ts';
import { defineAggregation, type AggregationContext } from '../framework/kind.ts';
import { singleValue, together, type Accumulator, type Reading } from './results/numbers.ts';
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
function unitsOf(name: string | undefined, { parent, periods }: AggregationContext): Reading {
  if (!periods)
    throw badRequest('must stand under a [date_histogram], or a [composite] with exactly one such source');
  if (name === undefined) return () => 1;
  const { calendar_interval: calendar, fixed_interval: fixed = '' } = periods.interval;
  const [unit, step] = [calendarUnit(name), calendar === undefined ? undefined : calendarUnit(calendar)];
  if (!unit) throw badRequest(`[${name}] is no unit of the calendar`);
  const [months, stepMonths] = [MONTHS[unit], step && MONTHS[step]];
  if (months && !stepMonths)
    throw badRequest(`a rate by [${name}] needs buckets of months, quarters or years`);
  if (months) return () => stepMonths! / months;
  if (!stepMonths) return () => (step ? MILLIS[step]! : parseDuration(fixed)) / MILLIS[unit]!;
  if (parent?.node !== periods.node)
    throw badRequest(`a rate by [${name}] must stand directly under buckets of months, quarters or years`);
  return (owner) => periods.lengthOf(owner) / MILLIS[unit]!;
}

interface Amounts {
  readonly accumulator: Accumulator;
  readonly amountOf: Reading;
}

/** Each owner's `doc_count`, which the parent mostly knows. */
function documentCounts(context: AggregationContext): Amounts {
  if (context.documentsOf) return { accumulator: together(), amountOf: context.documentsOf };
  const buckets = new Buckets(context, { width: 1 }, []);
  const accumulator = buckets.collector({
    collect: (batch) => buckets.collectKey(batch, 0),
    result: (owner) => buckets.show(owner, {}),
  });
  return { accumulator, amountOf: (owner) => buckets.counts[owner] };
}

function fieldTotals(options: ValueOptions, total: 'count' | 'sum', context: AggregationContext): Amounts {
  const totals = new Totals(openValues(options, context, NUMERIC), context, [total]);
  return { accumulator: totals, amountOf: totals[total] };
}

export const rate = defineAggregation({
  summary: 'Documents, or the sum of a field, for each unit of time.',
  role: 'metric',
  shape: 'value',
  fields: NUMERIC,
  parents: ['date_histogram', 'composite'],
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
    const units = unitsOf(options.unit, context);
    const { accumulator, amountOf } = hasValues
      ? fieldTotals(options, options.mode === 'value_count' ? 'count' : 'sum', context)
      : documentCounts(context);
    return singleValue(
      accumulator,
      (owner) => amountOf(owner) && amountOf(owner) / units(owner),
      numberPrinter(options),
    );
  },
});
