import type { Outline } from '../mapping/outline.ts';
import type { BuiltSegment } from '../segment/builder.ts';
import type { ListedIndex } from './catalogue.ts';
import type { Deletion } from './tombstones.ts';

/** What a batch of writes does to one shard. Its sequence numbers count from 0 until it is committed. */
export interface ShardChange {
  readonly shard: number;
  readonly segment: BuiltSegment;
  /** How many of its rows a later write of the same batch replaced. */
  readonly deleted: number;
  /** How many sequence numbers it takes. */
  readonly writes: number;
  /** The ids that had no document, as JSON: a list of thousands crosses threads faster as one string. */
  readonly absent: string;
  /** The sequence numbers of the documents that it replaces or deletes. */
  readonly replaced: Float64Array;
}

/**
 * A batch of writes to one index, worked out on a reader with no lock. The writer commits it if all that it
 * assumed still holds, and otherwise it is worked out again.
 */
export interface IndexChange {
  readonly index: ListedIndex;
  /** What the manifest said when the batch was worked out. */
  readonly basis: { readonly definition: number; readonly nextSeqNo: number };
  /** The whole mapping, if the batch added to it. */
  readonly outline?: Outline;
  readonly shards: readonly ShardChange[];
  /** By `documentKey`. */
  readonly deletions: ReadonlyMap<string, Deletion>;
}

export const documentKey = (shard: number, id: string) => `${shard}/${id}`;
