import { BLOCK } from '../columns/column.ts';
import { consecutive, Scratch } from '../columns/runs.ts';
import type { Segment } from '../segment/segment.ts';
import { pinning, whilePinned } from '../threads/cache.ts';
import { checkpoint } from '../threads/cancel.ts';
import { rootBatch, type Batch } from '../values/batch.ts';
import { matchBits, NONE, selectAll } from './matchers.ts';
import type { Query } from './query.ts';

function* blockStarts(rows: number): Generator<number> {
  for (let start = 0; start < rows; start += BLOCK) {
    checkpoint();
    yield start;
  }
}

export interface ScanOptions {
  /** Visits the rows of a nested path, deleted documents' too, instead of the live documents. */
  readonly nestedPath?: string;
  /** The first row of each block to visit. All by default. */
  readonly starts?: Iterable<number>;
}

/** Visits, a block at a time on this thread, the documents that all the queries match. */
export function eachMatch(
  segments: readonly Segment[],
  queries: readonly Query[],
  visit: (batch: Batch) => void,
  options: ScanOptions = {},
): void {
  const { nestedPath = '', starts } = options;
  for (const segment of segments) {
    pinning(() => {
      const rows = segment.rowsOf(nestedPath);
      const live = nestedPath === '' ? segment.live() : undefined;
      // Deleted documents go first, since a script may fail on one.
      const matchers = [...(live ? [matchBits(live)] : []), ...queries.map((query) => query(segment))];
      if (matchers.includes(NONE)) return;
      for (const start of starts ?? blockStarts(rows)) {
        const docs = selectAll(matchers, consecutive(start, Math.min(rows, start + BLOCK)));
        if (docs.length > 0) visit(rootBatch(segment, docs));
      }
    });
  }
}

/** Scores documents on demand, so that a search in which nothing asks for a score works none out. */
export function scorerOf(query: Query): (batch: Batch) => Float32Array {
  const matcherOf = whilePinned(query);
  const scratch = new Scratch(Float32Array);
  return ({ segment, docs }) => {
    const scores = scratch.take(docs.length);
    matcherOf(segment).score(docs, scores);
    return scores;
  };
}
