import { Scratch } from '../columns/runs.ts';
import type { Query } from '../query/query.ts';
import { whilePinned } from '../threads/cache.ts';
import type { Batch } from '../values/batch.ts';

/** Scores documents on demand, so that a search in which nothing asks for a score works none out. */
export function scorerOf(query: Query): (batch: Pick<Batch, 'segment' | 'docs'>) => Float32Array {
  const matcherOf = whilePinned(query);
  const scratch = new Scratch(Float32Array);
  return ({ segment, docs }) => {
    const scores = scratch.take(docs.length);
    matcherOf(segment).score(docs, scores);
    return scores;
  };
}
