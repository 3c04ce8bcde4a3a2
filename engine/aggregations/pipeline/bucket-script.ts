import { numberPrinter } from '../../mapping/types/numbers.ts';
import { compileScript, toNumber } from '../../script/compile.ts';
import { formatOption } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { eachBucket, valueResult } from './inputs/series.ts';
import { scriptedOptions, variablesReader } from './inputs/variables.ts';

export const bucketScript = defineAggregation({
  summary: 'A number worked out from the others in each bucket.',
  role: 'parent-pipeline',
  shape: 'value',
  example: { buckets_path: { total: 'bytes', count: '_count' }, script: 'params.total / params.count' },
  options: () => scriptedOptions().extend({ format: formatOption() }),
  pipeline(options, context) {
    const read = variablesReader(options, context);
    const script = compileScript(options.script, 'bucket_script', [...context.node.path, 'script']);
    const run = script.bind();
    const print = numberPrinter(options);
    const isGap = (value: number | null) =>
      options.gap_policy !== 'insert_zeros' && Number.isNaN(value ?? NaN);
    return eachBucket(context, (buckets) =>
      buckets.map(read).map((variables) => {
        const value = Object.values(variables).some(isGap)
          ? undefined
          : toNumber(run(script.paramsWith(variables)));
        return value === undefined ? undefined : valueResult(value, print);
      }),
    );
  },
});
