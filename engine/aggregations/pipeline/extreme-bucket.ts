import { defineAggregation } from '../framework/kind.ts';
import { overBuckets, seriesOptions, summarize, valueResult, valuesOf } from './inputs/series.ts';

const extremeBucket = (extreme: 'min' | 'max', summary: string) =>
  defineAggregation({
    summary,
    role: 'sibling-pipeline',
    shape: 'marked-value',
    example: { buckets_path: 'by_day>bytes' },
    options: seriesOptions,
    pipeline: (options, context) =>
      overBuckets(options, context, (points, print) => {
        const best = summarize(valuesOf(points))[extreme];
        const { body, numbers } = valueResult(best, print);
        const keys = points.filter(({ value }) => value === best).map(({ label }) => label);
        return { body: { ...body, keys }, numbers, typedName: 'bucket_metric_value' };
      }),
  });

export const minBucket = extremeBucket('min', 'The buckets of a sibling in which a number is least.');
export const maxBucket = extremeBucket('max', 'The buckets of a sibling in which a number is greatest.');
