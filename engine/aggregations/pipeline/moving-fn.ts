import { numberPrinter } from '../../mapping/types/numbers.ts';
import { compileScript, doubleArray, scriptOption } from '../../script/compile.ts';
import { defineAggregation } from '../framework/kind.ts';
import { pathReader } from './inputs/buckets-path.ts';
import {
  eachBucket,
  HISTOGRAMS,
  seriesOptions,
  valueResult,
  windowAt,
  windowOptions,
} from './inputs/series.ts';

export const movingFn = defineAggregation({
  summary: 'A script over a sliding window of a number, such as a moving average.',
  role: 'parent-pipeline',
  shape: 'value',
  parents: HISTOGRAMS,
  example: { buckets_path: 'bytes', window: 3, script: 'MovingFunctions.unweightedAvg(values)' },
  options: () =>
    seriesOptions().extend({
      ...windowOptions(),
      script: scriptOption().describe('Reads the window as `values`.'),
    }),
  pipeline(options, context) {
    const read = pathReader(options.buckets_path, options.gap_policy, context);
    const run = compileScript(options.script, 'moving_fn', [...context.node.path, 'script']).bind();
    const print = numberPrinter(options);
    return eachBucket(context, (buckets) => {
      const all = buckets.map((bucket) => read(bucket) ?? NaN);
      // The window slides over the buckets that have a value.
      const values = all.filter((value) => !Number.isNaN(value));
      let place = 0;
      return all.map((value) =>
        Number.isNaN(value)
          ? undefined
          : valueResult(run(doubleArray(windowAt(values, place++, options))), print),
      );
    });
  },
});
