import { z } from 'zod';
import { parseDuration } from '../../mapping/dates/duration.ts';
import { DAY, HOUR, MINUTE, SECOND, WEEK } from '../../mapping/dates/calendar.ts';
import { calendarUnit } from '../../mapping/dates/rounding.ts';
import { numberPrinter } from '../../mapping/types/numbers.ts';
import { defineAggregation } from '../framework/kind.ts';
import { writeNumber } from '../metric/results/numbers.ts';
import { pathReader } from './inputs/buckets-path.ts';
import { eachBucket, HISTOGRAMS, seriesOptions, valueResult } from './inputs/series.ts';

const YEAR = 365.2425 * DAY;
const LENGTHS = {
  second: SECOND,
  minute: MINUTE,
  hour: HOUR,
  day: DAY,
  week: WEEK,
  month: YEAR / 12,
  quarter: YEAR / 4,
  year: YEAR,
};

function lengthOf(unit: string): number {
  const calendar = calendarUnit(unit);
  return calendar ? LENGTHS[calendar] : parseDuration(unit);
}

export const derivative = defineAggregation({
  summary: 'The change in a number from each bucket to the next.',
  role: 'parent-pipeline',
  shape: 'value',
  parents: HISTOGRAMS,
  example: { buckets_path: 'bytes' },
  options: () =>
    seriesOptions().extend({
      unit: z.string().optional().describe('Adds the change for each such span, as in `hour`.'),
    }),
  pipeline(options, context) {
    const read = pathReader(options.buckets_path, options.gap_policy, context);
    const unit = options.unit === undefined ? undefined : lengthOf(options.unit);
    const print = numberPrinter(options);
    return eachBucket(context, (buckets) =>
      buckets.map(read).map((value, at, values) => {
        const before = values[at - 1];
        if (value === undefined || before === undefined) return undefined;
        const { body } = valueResult(value - before, print);
        const span = Number(buckets[at].body.key) - Number(buckets[at - 1].body.key);
        const normalized = unit === undefined ? NaN : (value - before) / (span / unit);
        if (unit !== undefined) writeNumber(body, 'normalized_value', normalized, print);
        return { body, numbers: { value: value - before, normalized_value: normalized } };
      }),
    );
  },
});
