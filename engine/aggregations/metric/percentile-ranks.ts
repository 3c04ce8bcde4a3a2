import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import { number } from '../../protocol/options.ts';
import { NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { metric, printerOf } from './results/numbers.ts';
import { keyedOption, percentileResult } from './percentiles.ts';
import { shareUpTo } from './distributions/sample.ts';
import { distributionOf, sketchOptions } from './distributions/sketches.ts';

export const percentileRanks = defineAggregation({
  summary: 'The share of values at or under each of some limits.',
  role: 'metric',
  shape: 'percentile-ranks',
  fields: NUMERIC,
  costly: true,
  example: { field: 'latency_ms', values: [100, 500] },
  options: () =>
    valueOptions().extend({
      values: z.array(number()).min(1).describe('The limits.'),
      keyed: keyedOption(),
      ...sketchOptions(),
    }),
  collector(options, context) {
    const values = openValues(options, context, NUMERIC);
    const distribution = distributionOf(values, options, context);
    const limits = options.values.toSorted((a, b) => a - b);
    const print = options.format === undefined ? undefined : printerOf(values, options);
    return metric(distribution, {
      typedName: `${options.hdr ? 'hdr' : 'tdigest'}_percentile_ranks`,
      value(name = limits.length === 1 ? String(limits[0]) : undefined) {
        if (Number.isNaN(Number(name))) throw badRequest('name one limit, as in [ranks.500]');
        return (owner) => 100 * shareUpTo(distribution.sample(owner), Number(name));
      },
      result(owner) {
        const sample = distribution.sample(owner);
        return percentileResult(
          limits,
          limits.map((limit) => 100 * shareUpTo(sample, limit)),
          options.keyed,
          print,
        );
      },
    });
  },
});
