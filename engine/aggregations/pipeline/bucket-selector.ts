import { compileScript } from '../../script/compile.ts';
import { defineAggregation } from '../framework/kind.ts';
import { scriptedOptions, variablesReader } from './inputs/variables.ts';

export const bucketSelector = defineAggregation({
  summary: 'Keeps only the buckets for which a script is true.',
  role: 'parent-pipeline',
  shape: 'none',
  example: { buckets_path: { count: '_count' }, script: 'params.count > 3000' },
  options: scriptedOptions,
  pipeline(options, context) {
    const read = variablesReader(options, context);
    const script = compileScript(options.script, 'bucket_selector', [...context.node.path, 'script']);
    const keeps = script.bind();
    return { onBuckets: (buckets) => buckets.filter((bucket) => keeps(script.paramsWith(read(bucket)))) };
  },
});
