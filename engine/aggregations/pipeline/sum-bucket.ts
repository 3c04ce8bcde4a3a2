import { defineAggregation } from '../framework/kind.ts';
import { overBuckets, seriesOptions, summarize, valueResult, valuesOf } from './inputs/series.ts';

export const sumBucket = defineAggregation({
  summary: 'The sum of one number over the buckets of a sibling.',
  role: 'sibling-pipeline',
  shape: 'value',
  example: { buckets_path: 'by_day>bytes' },
  options: seriesOptions,
  pipeline: (options, context) =>
    overBuckets(options, context, (points, print) => valueResult(summarize(valuesOf(points)).sum, print)),
});
