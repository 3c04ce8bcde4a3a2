import { numberPrinter } from '../../mapping/types/numbers.ts';
import { defineAggregation } from '../framework/kind.ts';
import type { CardinalityCollector } from '../metric/cardinality.ts';
import { pathOption, siblingOfKind } from './inputs/buckets-path.ts';
import { eachBucket, HISTOGRAMS, seriesOptions, valueResult } from './inputs/series.ts';

export const cumulativeCardinality = defineAggregation({
  summary: 'How many distinct values there have been, up to each bucket.',
  role: 'parent-pipeline',
  shape: 'value',
  parents: HISTOGRAMS,
  example: { buckets_path: 'visitors' },
  options: () =>
    seriesOptions()
      .omit({ gap_policy: true })
      .extend({
        buckets_path: pathOption().meta({
          description: 'The `cardinality` to read.',
          'x-reads': ['cardinality'],
        }),
      }),
  pipeline(options, context) {
    const name = siblingOfKind('cardinality', options.buckets_path, context);
    const print = numberPrinter(options);
    return eachBucket(context, (buckets) => {
      const origins = buckets.map(({ answers }) => answers.get(name)!.origin!);
      const count = (origins.at(0)?.collector as CardinalityCollector | undefined)?.runningCount();
      return origins.map(({ owner }) => ({
        ...valueResult(count!(owner), print),
        typedName: 'simple_long_value',
      }));
    });
  },
});
