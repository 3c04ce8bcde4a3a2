import { z } from 'zod';
import { integer } from '../../protocol/options.ts';
import { defineAggregation } from '../framework/kind.ts';
import { lateBucket } from '../framework/replay.ts';
import { Sample } from './samplers/sample.ts';

export const sampleSizeOption = () =>
  integer(1).default(100).describe('How many documents to take from each shard.');

export const sampler = defineAggregation({
  summary: 'One bucket of the best-scoring documents.',
  role: 'bucket',
  shape: 'single-bucket',
  costly: true,
  example: { shard_size: 200 },
  options: () => z.strictObject({ shard_size: sampleSizeOption() }),
  collector: (options, context) => lateBucket(context, new Sample(context, options.shard_size)),
});
