import { Scratch } from '../../columns/runs.ts';
import { Narrower } from '../../values/batch.ts';
import { ANY_VALUES, openValues, valueOptions } from '../../values/open.ts';
import { singleBucket } from '../framework/buckets.ts';
import { defineAggregation } from '../framework/kind.ts';

const CHECKABLE = [...ANY_VALUES, 'geo', 'range'] as const;

/** Copies the `docs` that are not among `present` to the front of `absent`, and counts them. */
function keepAbsent(docs: Int32Array, present: Int32Array, absent: Int32Array): number {
  let count = 0;
  for (let at = 0, next = 0; at < docs.length; at++) {
    while (next + 1 < present.length && present[next] < docs[at]) next++;
    absent[count] = docs[at];
    count += Number(present[next] !== docs[at]);
  }
  return count;
}

export const missing = defineAggregation({
  summary: 'One bucket of the documents that have no value in a field.',
  role: 'bucket',
  shape: 'single-bucket',
  fields: CHECKABLE,
  example: { field: 'user_id' },
  options: valueOptions,
  collector(options, context) {
    const values = openValues(options, context, CHECKABLE);
    const [scratch, narrower] = [new Scratch(Int32Array), new Narrower()];
    return singleBucket(context, (batch) => {
      if (values.extent?.full) return undefined;
      const present = values.entries(batch)?.docs;
      if (!present) return batch;
      const absent = scratch.take(batch.docs.length);
      const count = keepAbsent(batch.docs, present, absent);
      return count > 0 ? narrower.narrow(batch, absent.subarray(0, count)) : undefined;
    });
  },
});
