import { Scratch } from '../columns/runs.ts';
import { compileQuery } from '../query/compile.ts';
import { ALL, boosted, keeping } from '../query/matchers.ts';
import type { Query } from '../query/query.ts';
import { seqNoOf } from '../segment/identity.ts';
import type { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';
import type { SearchRequest } from './request.ts';

/** Multiplies each index's scores by the first boost that names it. */
export function boostedByIndex(query: Query, boosts: SearchRequest['indices_boost']): Query {
  if (!boosts) return query;
  const entries = boosts.flatMap((boost) => Object.entries(boost));
  return (segment) =>
    boosted(query, entries.find(([name]) => name === segment.index.name)?.[1] ?? 1)(segment);
}

/** Selects, among the matches of `query`, those that score at least `least`. */
export function scoringAtLeast(query: Query, least: number): Query {
  const scratch = new Scratch(Float32Array);
  return (segment) => {
    const matcher = query(segment);
    return keeping((docs, kept) => {
      const scores = scratch.take(docs.length);
      matcher.score(docs, scores);
      let count = 0;
      for (let at = 0; at < docs.length; at++) if (scores[at] >= Math.fround(least)) kept[count++] = docs[at];
      return count;
    });
  };
}

/** Selects what each index's alias lets through. */
export function aliasFilter(indices: readonly IndexReader[], now: number): Query {
  const compile = (index: IndexReader) =>
    index.snapshot.filter && compileQuery(index.snapshot.filter, ['filter'], { indices: [index], now }).open;
  const filters = new Map<unknown, Query | undefined>(indices.map((index) => [index, compile(index)]));
  return (segment) => filters.get(segment.index)?.(segment) ?? ALL;
}

/** Deals the documents out to `max` slices by their sequence numbers, which merges do not change, and selects one. */
export function inSlice({ id, max }: NonNullable<SearchRequest['slice']>): Query {
  return (segment) =>
    keeping((docs, kept) => {
      let count = 0;
      for (const row of docs) if (seqNoOf(segment, row) % max === id) kept[count++] = row;
      return count;
    });
}

/** Lets only the first matches of each shard through. It counts, so it must select last, in order, on one thread. */
export class ShardQuota {
  /** Whether a match was left out. */
  exceeded = false;
  readonly #most: number;
  readonly #taken = new Map<string, number>();

  constructor(most: number) {
    this.#most = most;
  }

  readonly query: Query = (segment) => ({
    ...ALL,
    select: (docs) => {
      const room = this.#room(segment);
      this.exceeded ||= docs.length > room;
      this.#taken.set(shardKey(segment), this.#most - Math.max(0, room - docs.length));
      return docs.length > room ? docs.subarray(0, room) : docs;
    },
  });

  /** Whether the rest of the segment's shard need not be read. */
  isSpent(segment: Segment): boolean {
    return this.exceeded && this.#room(segment) === 0;
  }

  #room(segment: Segment): number {
    return this.#most - (this.#taken.get(shardKey(segment)) ?? 0);
  }
}

const shardKey = ({ index, entry }: Segment) => `${index.name}/${entry.shard}`;
