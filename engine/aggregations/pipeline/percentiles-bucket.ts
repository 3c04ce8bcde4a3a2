import { defineAggregation } from '../framework/kind.ts';
import { keyedOption, percentileResult, percentsOption } from '../metric/percentiles.ts';
import { overBuckets, seriesOptions, valuesOf } from './inputs/series.ts';

export const percentilesBucket = defineAggregation({
  summary:
    'Percentiles of one number over the buckets of a sibling. Each is the nearest value, not interpolated.',
  role: 'sibling-pipeline',
  shape: 'percentiles',
  example: { buckets_path: 'by_day>bytes', percents: [25, 50, 75] },
  options: () => seriesOptions().extend({ percents: percentsOption(), keyed: keyedOption() }),
  pipeline: (options, context) =>
    overBuckets(options, context, (points, print) => {
      const sorted = valuesOf(points).sort((a, b) => a - b);
      const found = options.percents.map(
        (percent) => sorted[Math.round((percent / 100) * (sorted.length - 1))] ?? NaN,
      );
      return percentileResult(options.percents, found, options.keyed, print);
    }),
});
