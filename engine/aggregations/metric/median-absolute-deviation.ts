import { NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { printerOf, singleValue } from './results/numbers.ts';
import { pooled, quantiles } from './distributions/sample.ts';
import { digestOptions, distributionOf } from './distributions/sketches.ts';

export const medianAbsoluteDeviation = defineAggregation({
  summary: 'The median distance of the values from their median: a spread that outliers do not sway.',
  role: 'metric',
  shape: 'value',
  fields: NUMERIC,
  costly: true,
  example: { field: 'latency_ms' },
  options: () => valueOptions().extend(digestOptions()),
  collector(options, context) {
    const values = openValues(options, context, NUMERIC);
    const distribution = distributionOf(values, options, context);
    const read = (owner: number) => {
      const sample = distribution.sample(owner);
      const [median] = quantiles(sample, [0.5]);
      return quantiles(
        pooled([sample], (value) => Math.abs(value - median)),
        [0.5],
      )[0];
    };
    return singleValue(distribution, read, printerOf(values, options));
  },
});
