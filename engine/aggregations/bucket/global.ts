import { z } from 'zod';
import { singleBucket } from '../framework/buckets.ts';
import { defineAggregation } from '../framework/kind.ts';

export const global = defineAggregation({
  summary: 'One bucket of all documents, whatever the query.',
  role: 'bucket',
  shape: 'single-bucket',
  ignoresQuery: true,
  example: {},
  options: () => z.strictObject({}),
  collector: (_, context) => singleBucket(context, (batch) => batch),
});
