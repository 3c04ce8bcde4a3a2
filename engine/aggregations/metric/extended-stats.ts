import { z } from 'zod';
import { number } from '../../protocol/options.ts';
import { NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { metric, printerOf, readingsOf } from './results/numbers.ts';
import { spreadOf } from './statistics/spread.ts';
import { EXTENDED_STATS, extendedBody, extendedNumbers } from './results/stats-body.ts';

export const sigmaOption = () =>
  number(z.number().min(0)).default(2).describe('How many standard deviations the bounds lie from the mean.');

export const extendedStats = defineAggregation({
  summary: 'The statistics of the values, with their variance, standard deviation and bounds.',
  role: 'metric',
  shape: 'stats',
  fields: NUMERIC,
  values: EXTENDED_STATS,
  example: { field: 'latency_ms' },
  options: () => valueOptions().extend({ sigma: sigmaOption() }),
  collector(options, context) {
    const values = openValues(options, context, NUMERIC);
    const spread = spreadOf(values, context);
    const print = printerOf(values, options);
    const read = (owner: number) => extendedNumbers(spread.read(owner), options.sigma);
    return metric(spread, {
      value: readingsOf(EXTENDED_STATS, read),
      result: (owner) => ({ body: extendedBody(read(owner), print) }),
    });
  },
});
