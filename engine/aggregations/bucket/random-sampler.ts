import { z } from 'zod';
import { kernel } from '../../columns/kernel.ts';
import { Scratch } from '../../columns/runs.ts';
import { badRequest } from '../../protocol/errors.ts';
import { integer, number } from '../../protocol/options.ts';
import { Narrower } from '../../values/batch.ts';
import { advanced } from '../../values/open.ts';
import { singleBucket } from '../framework/buckets.ts';
import { defineAggregation } from '../framework/kind.ts';
import { checkScalable, scaleAnswers } from './samplers/scaling.ts';

/** Keeps the documents whose hash is under `bar`. `origin` plus a row is what is hashed. */
const draw = kernel((docs: Int32Array, origin: number, salt: number, bar: number, kept: Int32Array) => {
  let count = 0;
  for (let at = 0; at < docs.length; at++) {
    let hash = Math.imul((origin + docs[at]) | 0, 0x9e3779b1) ^ salt;
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    kept[count] = docs[at];
    count += Number(hash >>> 1 < bar);
  }
  return count;
});

const anySeed = () => integer(-(2 ** 31)).optional();

export const randomSampler = defineAggregation({
  summary: 'One bucket of a random share of the documents, whose counts and sums are scaled back up.',
  role: 'bucket',
  shape: 'single-bucket',
  example: { probability: 0.1, seed: 1 },
  options: () =>
    z.strictObject({
      probability: number()
        .refine(
          (share) => (share > 0 && share <= 0.5) || share === 1,
          'must be above 0 and at most 0.5, or exactly 1',
        )
        .describe('Each document’s chance to be in the sample.'),
      seed: anySeed().describe('The same seed draws the same sample.'),
      shard_seed: anySeed().meta({ description: 'Is mixed into the seed.', ...advanced }),
    }),
  collector({ probability, seed: given, shard_seed }, context) {
    if (context.parent) throw badRequest('can stand only at the top level');
    checkScalable(context.node.children);
    const seed = given ?? context.now | 0;
    const [scratch, narrower] = [new Scratch(Int32Array), new Narrower()];
    const collector = singleBucket(context, (batch) => {
      if (probability === 1) return batch;
      const { index, entry } = batch.segment;
      const place = context.indices.findIndex(({ name }) => name === index.name);
      const salt = [seed, shard_seed ?? 0, place, entry.shard].reduce(
        (mix, part) => Math.imul(mix ^ (mix >>> 15) ^ part, 0x2c1b3c6d),
        1,
      );
      const kept = scratch.take(batch.docs.length);
      const count = draw(batch.docs, entry.firstSeqNo | 0, salt, Math.round(probability * 2 ** 31), kept);
      return count > 0 ? narrower.narrow(batch, kept.subarray(0, count)) : undefined;
    });
    return {
      ...collector,
      result(owner) {
        const { body, answers } = collector.result(owner);
        if (probability < 1) scaleAnswers(answers!, probability);
        return { body: { seed, shard_seed, probability, ...body }, answers };
      },
    };
  },
});
