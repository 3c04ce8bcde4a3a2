import { queryOption, type Query } from '../../query/query.ts';
import { whilePinned } from '../../threads/cache.ts';
import { Narrower, type Batch } from '../../values/batch.ts';
import { singleBucket } from '../framework/buckets.ts';
import { defineAggregation } from '../framework/kind.ts';

/** Narrows each batch to the documents that match the query. */
export function matching(query: Query): (batch: Batch) => Batch | undefined {
  const matcherOf = whilePinned(query);
  const narrower = new Narrower();
  return (batch) => {
    const docs = matcherOf(batch.segment).select(batch.docs);
    return docs.length > 0 ? narrower.narrow(batch, docs) : undefined;
  };
}

export const filter = defineAggregation({
  summary: 'One bucket of the documents that match a query.',
  role: 'bucket',
  shape: 'single-bucket',
  example: { range: { status: { gte: 500 } } },
  options: queryOption,
  collector: (query, context) => singleBucket(context, matching(context.compile(query, []))),
});
