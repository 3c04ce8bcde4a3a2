import { BLOCK } from '../columns/column.ts';
import { groupAt, type Groups } from '../columns/grouping.ts';
import { consecutive, Scratch } from '../columns/runs.ts';
import type { Segment } from '../segment/segment.ts';
import { allocate } from '../threads/budget.ts';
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

/** The rows that are not deleted, block by block; undefined when none is. Listing them costs as much as a filter does. */
function liveRows(segment: Segment): Groups | undefined {
  const live = segment.live();
  if (!live) return undefined;
  const { rows, deleted } = segment.entry;
  return segment.derived(`live rows/${deleted}`, () => {
    const [starts, items] = [
      new Int32Array(Math.ceil(rows / BLOCK) + 1),
      allocate(Int32Array, rows - deleted),
    ];
    const matcher = matchBits(live);
    for (let block = 0; block * BLOCK < rows; block++) {
      const left = matcher.select(consecutive(block * BLOCK, Math.min(rows, (block + 1) * BLOCK)));
      items.set(left, starts[block]);
      starts[block + 1] = starts[block] + left.length;
    }
    return { starts, items };
  });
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
      const matchers = queries.map((query) => query(segment));
      if (matchers.includes(NONE)) return;
      // Deleted documents go first, since a script may fail on one.
      const live = nestedPath === '' ? liveRows(segment) : undefined;
      for (const start of starts ?? blockStarts(rows)) {
        const all = consecutive(start, Math.min(rows, start + BLOCK));
        const left = live && groupAt(live, start / BLOCK);
        const docs = selectAll(matchers, left && left.length < all.length ? left : all);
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
