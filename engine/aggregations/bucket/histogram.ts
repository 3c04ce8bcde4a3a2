import { z } from 'zod';
import { javaDouble } from '../../mapping/number-format.ts';
import { number } from '../../protocol/options.ts';
import { advanced, NUMERIC, openValues } from '../../values/open.ts';
import type { Steps } from '../../values/steps.ts';
import { defineAggregation } from '../framework/kind.ts';
import { printerOf } from '../metric/results/numbers.ts';
import { checkBounds, steppedCollector, steppedOptions } from './histograms/stepped.ts';

const STEPPABLE = [...NUMERIC, 'range'] as const;

/** A value's step is `floor((value - offset) / interval)` in floating point, as in Elasticsearch. */
export function numberSteps(interval: number, offset: number): Steps {
  const round = (value: number) => Math.floor((value - offset) / interval) * interval + offset;
  // Only with whole numbers does floating point always agree with exact arithmetic.
  const whole = Number.isInteger(interval) && Number.isInteger(offset);
  return {
    round,
    next: (start) => round(start + 1.5 * interval),
    uniformOver: (min) => (whole ? { origin: round(min), step: interval } : undefined),
    quotient: { interval, offset },
  };
}

export const histogram = defineAggregation({
  summary: 'Buckets of equal width along a number.',
  role: 'bucket',
  shape: 'number-buckets',
  fields: STEPPABLE,
  example: { field: 'latency_ms', interval: 100 },
  options: () =>
    steppedOptions(number()).extend({
      interval: number(z.number().positive()).describe('The width of a bucket.'),
      offset: number()
        .default(0)
        .meta({ description: 'Shifts every boundary.', ...advanced }),
    }),
  collector(options, context) {
    const values = openValues(options, context, STEPPABLE);
    const steps = numberSteps(options.interval, options.offset);
    const [extended, hard] = [options.extended_bounds, options.hard_bounds].map((bounds) => ({
      min: bounds?.min ?? undefined,
      max: bounds?.max ?? undefined,
    }));
    checkBounds(extended, hard);
    const allows = (start: number) =>
      !(start - options.offset < hard.min! || start - options.offset > hard.max!);
    const rounded = { ...extended, min: extended.min === undefined ? undefined : steps.round(extended.min) };
    const stepped = {
      values,
      steps,
      extended: rounded,
      hard,
      allows,
      print: printerOf(values, options),
      label: javaDouble,
    };
    return steppedCollector(stepped, options, context);
  },
});
