import { z } from 'zod';
import { parseDuration, parseSignedDuration } from '../../mapping/dates/duration.ts';
import { calendarRounding, fixedRounding, type Rounding } from '../../mapping/dates/rounding.ts';
import { timeZone } from '../../mapping/dates/zone.ts';
import { badRequest } from '../../protocol/errors.ts';
import { scalar, type Scalar } from '../../protocol/options.ts';
import { advanced, notationOf, openValues, timeZoneOption } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { printerOf } from '../metric/results/numbers.ts';
import { checkBounds, steppedCollector, steppedOptions } from './histograms/stepped.ts';

const DATES = ['date', 'number', 'range'] as const;

/** The options that say how time is cut. */
export const roundingOptions = () => ({
  calendar_interval: z
    .string()
    .optional()
    .meta({
      description: 'One unit of the calendar, whose length may vary.',
      examples: ['minute', 'hour', 'day', 'week', 'month', 'quarter', 'year'],
    }),
  fixed_interval: z.string().optional().describe('A fixed length, such as 30s, 15m, 12h or 7d.'),
  time_zone: timeZoneOption(),
  offset: z
    .union([z.string(), z.int()])
    .optional()
    .meta({ description: 'Shifts every boundary, such as +6h.', ...advanced }),
});

const shiftOf = (offset: string | number = 0) =>
  typeof offset === 'number' ? offset : parseSignedDuration(offset);

export function roundingOf(options: z.output<z.ZodObject<ReturnType<typeof roundingOptions>>>): Rounding {
  const { calendar_interval: calendar, fixed_interval: fixed } = options;
  const zone = timeZone(options.time_zone);
  const shift = shiftOf(options.offset);
  if (calendar !== undefined && fixed === undefined) return calendarRounding(calendar, zone, shift);
  if (fixed !== undefined && calendar === undefined) return fixedRounding(parseDuration(fixed), zone, shift);
  throw badRequest('exactly one of [calendar_interval] and [fixed_interval] is required');
}

export const dateHistogram = defineAggregation({
  summary: 'Buckets of time: by the calendar, or of a fixed length.',
  role: 'bucket',
  shape: 'date-buckets',
  fields: DATES,
  example: { field: '@timestamp', calendar_interval: 'day' },
  options: () => steppedOptions(scalar()).extend(roundingOptions()),
  collector(options, context) {
    const values = openValues(options, context, DATES);
    const steps = roundingOf(options);
    const reading = { ...notationOf(options), now: context.now };
    const instant = (bound: Scalar | null | undefined) => {
      if (typeof bound === 'number') return bound;
      return bound === undefined || bound === null ? undefined : values.numbers!.bound(bound, reading)[0];
    };
    // As in Elasticsearch, bounds are rounded with no offset. It then moves the extended ones alone.
    const unshifted = roundingOf({ ...options, offset: 0 });
    const [reach, hard] = [options.extended_bounds, options.hard_bounds].map((bounds) => {
      const [min, max] = [bounds?.min, bounds?.max]
        .map(instant)
        .map((at) => (at === undefined ? at : unshifted.round(at)));
      return { min, max };
    });
    checkBounds(reach, hard);
    const [min, max] = [reach.min, reach.max].map((at) =>
      at === undefined ? at : at + shiftOf(options.offset),
    );
    const allows = (start: number) => !(start < hard.min! || start >= hard.max!);
    const stepped = {
      values,
      steps,
      interval: options,
      extended: { min, max },
      hard,
      allows,
      print: printerOf(values, options),
      label: String,
    };
    return steppedCollector(stepped, options, context);
  },
});
