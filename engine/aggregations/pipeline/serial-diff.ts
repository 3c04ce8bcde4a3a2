import { numberPrinter } from '../../mapping/types/numbers.ts';
import { integer } from '../../protocol/options.ts';
import { defineAggregation } from '../framework/kind.ts';
import { pathReader } from './inputs/buckets-path.ts';
import { eachBucket, HISTOGRAMS, seriesOptions, valueResult } from './inputs/series.ts';

export const serialDiff = defineAggregation({
  summary: 'The change in a number since some buckets earlier.',
  role: 'parent-pipeline',
  shape: 'value',
  parents: HISTOGRAMS,
  example: { buckets_path: 'bytes', lag: 7 },
  options: () =>
    seriesOptions().extend({ lag: integer(1).default(1).describe('How many buckets back to look.') }),
  pipeline(options, context) {
    const read = pathReader(options.buckets_path, options.gap_policy, context);
    const print = numberPrinter(options);
    return eachBucket(context, (buckets) =>
      buckets.map(read).map((value = NaN, at, values) => {
        const change = value - (values[at - options.lag] ?? NaN);
        return Number.isNaN(change) ? undefined : valueResult(change, print);
      }),
    );
  },
});
