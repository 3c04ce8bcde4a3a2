import { z } from 'zod';
import { integer } from '../../protocol/options.ts';
import { ANY_VALUES, openValues, valueOptions } from '../../values/open.ts';
import { RankedKeys } from '../../values/ranked.ts';
import { defineAggregation } from '../framework/kind.ts';
import { lateBucket } from '../framework/replay.ts';
import { Sample } from './samplers/sample.ts';
import { sampleSizeOption } from './sampler.ts';
import { hint } from './terms/top-terms.ts';

export const diversifiedSampler = defineAggregation({
  summary: 'One bucket of the best-scoring documents, with only a few for each value of a field.',
  role: 'bucket',
  shape: 'single-bucket',
  fields: ANY_VALUES,
  costly: true,
  example: { field: 'service', shard_size: 200, max_docs_per_value: 20 },
  options: () =>
    valueOptions().extend({
      shard_size: sampleSizeOption(),
      max_docs_per_value: integer(1).default(1).describe('How many documents of a shard may share a value.'),
      execution_hint: hint(z.enum(['map', 'global_ordinals', 'bytes_hash'])),
    }),
  collector(options, context) {
    const keys = new RankedKeys(openValues(options, context, ANY_VALUES).keys(), { absent: 'first' });
    const sample = new Sample(context, options.shard_size, { keys, most: options.max_docs_per_value });
    return { ...lateBucket(context, sample), typedName: 'sampler' };
  },
});
