import { defineAggregation } from '../framework/kind.ts';
import { sigmaOption } from '../metric/extended-stats.ts';
import { EXTENDED_STATS, extendedBody, extendedNumbers } from '../metric/results/stats-body.ts';
import { overBuckets, seriesOptions, summarize, sumOf, valuesOf } from './inputs/series.ts';

export const extendedStatsBucket = defineAggregation({
  summary: 'The statistics of one number over the buckets of a sibling, with its variance and bounds.',
  role: 'sibling-pipeline',
  shape: 'stats',
  values: EXTENDED_STATS,
  example: { buckets_path: 'by_day>bytes' },
  options: () => seriesOptions().extend({ sigma: sigmaOption() }),
  pipeline: (options, context) =>
    overBuckets(options, context, (points, print) => {
      const values = valuesOf(points);
      const stats = summarize(values);
      const sumOfSquares = sumOf(values.map((value) => value ** 2));
      const scatter = sumOf(values.map((value) => (value - stats.avg) ** 2));
      const numbers = extendedNumbers({ ...stats, sumOfSquares, scatter }, options.sigma);
      return { body: extendedBody(numbers, print), numbers };
    }),
});
