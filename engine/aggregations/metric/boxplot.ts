import type { JsonObject } from '../../protocol/json.ts';
import { NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { metric, printerOf, readingsOf, writeNumber } from './results/numbers.ts';
import { eachPoint, quantiles, type Sample } from './distributions/sample.ts';
import { digestOptions, distributionOf } from './distributions/sketches.ts';

const PARTS = ['min', 'max', 'q1', 'q2', 'q3', 'lower', 'upper'] as const;

/** A whisker ends at the last value within this many box heights of the box. */
const REACH = 1.5;

function boxOf(sample: Sample) {
  const [min, q1, q2, q3, max] = quantiles(sample, [0, 0.25, 0.5, 0.75, 1]);
  let [lower, upper] = [max, min];
  eachPoint(sample, (value) => {
    if (value < lower && value >= q1 - REACH * (q3 - q1)) lower = value;
    if (value > upper && value <= q3 + REACH * (q3 - q1)) upper = value;
  });
  return { min, max, q1, q2, q3, lower, upper };
}

export const boxplot = defineAggregation({
  summary: 'The quartiles, whiskers and extremes of the values.',
  role: 'metric',
  shape: 'boxplot',
  fields: NUMERIC,
  values: PARTS,
  costly: true,
  example: { field: 'latency_ms' },
  options: () => valueOptions().extend(digestOptions()),
  collector(options, context) {
    const values = openValues(options, context, NUMERIC);
    const distribution = distributionOf(values, options, context);
    const print = printerOf(values, options);
    const read = (owner: number) => boxOf(distribution.sample(owner));
    return metric(distribution, {
      value: readingsOf(PARTS, read),
      result: (owner) => ({
        body: Object.entries(read(owner)).reduce<JsonObject>(
          (body, [name, value]) => writeNumber(body, name, value, print),
          {},
        ),
      }),
    });
  },
});
