import { z } from 'zod';
import { numberPrinter } from '../../mapping/types/numbers.ts';
import { defineAggregation } from '../framework/kind.ts';
import type { Stats } from '../metric/results/stats-body.ts';
import { pathReader } from './inputs/buckets-path.ts';
import { eachBucket, seriesOptions, summarize, sumOf, valueResult } from './inputs/series.ts';

type Method = (stats: Stats, values: readonly number[]) => (value: number) => number;

const METHODS = {
  percent_of_sum:
    ({ sum }) =>
    (value) =>
      value / sum,
  rescale_0_1:
    ({ min, max }) =>
    (value) =>
      (value - min) / (max - min),
  rescale_0_100:
    ({ min, max }) =>
    (value) =>
      (100 * (value - min)) / (max - min),
  mean:
    ({ min, max, avg }) =>
    (value) =>
      (value - avg) / (max - min),
  'z-score'({ avg, count }, values) {
    const deviation = Math.sqrt(sumOf(values.map((value) => (value - avg) ** 2)) / count);
    return (value) => (value - avg) / deviation;
  },
  softmax({ max }, values) {
    // Shifted by the greatest value, so that no power overflows.
    const total = sumOf(values.map((value) => Math.exp(value - max)));
    return (value) => Math.exp(value - max) / total;
  },
} satisfies Record<string, Method>;

export const normalize = defineAggregation({
  summary: 'Rescales a number against the other buckets, as to its share of their total.',
  role: 'parent-pipeline',
  shape: 'value',
  example: { buckets_path: 'bytes', method: 'percent_of_sum', format: '0.0%' },
  options: () =>
    seriesOptions()
      .omit({ gap_policy: true })
      .extend({
        method: z.enum(Object.keys(METHODS) as (keyof typeof METHODS)[]).describe('How to rescale.'),
      }),
  pipeline(options, context) {
    const read = pathReader(options.buckets_path, 'skip', context);
    const print = numberPrinter(options);
    return eachBucket(context, (buckets) => {
      const all = buckets.map((bucket) => read(bucket) ?? NaN);
      const values = all.filter((value) => !Number.isNaN(value));
      const rescale = METHODS[options.method](summarize(values), values);
      return all.map((value) => valueResult(rescale(value), print));
    });
  },
});
