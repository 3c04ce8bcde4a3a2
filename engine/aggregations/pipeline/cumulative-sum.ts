import { numberPrinter } from '../../mapping/types/numbers.ts';
import { defineAggregation } from '../framework/kind.ts';
import { pathReader } from './inputs/buckets-path.ts';
import { eachBucket, HISTOGRAMS, seriesOptions, valueResult } from './inputs/series.ts';

export const cumulativeSum = defineAggregation({
  summary: 'The running total of a number.',
  role: 'parent-pipeline',
  shape: 'value',
  parents: HISTOGRAMS,
  example: { buckets_path: 'bytes' },
  options: () => seriesOptions().omit({ gap_policy: true }),
  pipeline(options, context) {
    const read = pathReader(options.buckets_path, 'insert_zeros', context);
    const print = numberPrinter(options);
    return eachBucket(context, (buckets) => {
      let total = 0;
      return buckets.map((bucket) => valueResult((total += read(bucket) ?? 0), print));
    });
  },
});
