import { defineAggregation } from '../framework/kind.ts';
import { STATS, statsBody } from '../metric/results/stats-body.ts';
import { overBuckets, seriesOptions, summarize, valuesOf } from './inputs/series.ts';

export const statsBucket = defineAggregation({
  summary: 'The count, least, greatest, mean and sum of one number over the buckets of a sibling.',
  role: 'sibling-pipeline',
  shape: 'stats',
  values: STATS,
  example: { buckets_path: 'by_day>bytes' },
  options: seriesOptions,
  pipeline: (options, context) =>
    overBuckets(options, context, (points, print) => {
      const stats = summarize(valuesOf(points));
      return { body: statsBody(stats, print), numbers: { ...stats } };
    }),
});
