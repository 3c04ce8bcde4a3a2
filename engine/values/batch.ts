import { kernel } from '../columns/kernel.ts';
import { consecutive, isConsecutive, Scratch, zeros } from '../columns/runs.ts';
import type { Segment } from '../segment/segment.ts';

/** Buckets' numbers. They may be a column's own codes, so a copy needs room for more than their type holds. */
export type Owners = Uint8Array | Uint16Array | Int32Array;

/**
 * Some documents of one segment on their way down an aggregation tree, each with the parent bucket that owns it.
 * A batch is never empty. Its arrays are read-only, and are used again once the call that passed it returns.
 */
export interface Batch {
  readonly segment: Segment;
  /** Rows in ascending order. One comes several times when it has several owners. */
  readonly docs: Int32Array;
  readonly owners: Owners;
  /** Whether all the owners are known to be the same. */
  readonly uniform: boolean;
}

export const rootBatch = (segment: Segment, docs: Int32Array): Batch => ({
  segment,
  docs,
  owners: zeros(docs.length),
  uniform: true,
});

/** The batch with each entry's place as its owner, so that what is read for it tells which entry it came from. */
export const byPlace = ({ segment, docs }: Batch): Batch => ({
  segment,
  docs,
  owners: consecutive(0, docs.length),
  uniform: false,
});

const keepOwners = kernel(
  (docs: Int32Array, dense: boolean, owners: Owners, kept: Int32Array, keptOwners: Int32Array) => {
    const first = docs[0];
    for (let at = 0, next = 0; next < kept.length; at++) {
      keptOwners[next] = owners[dense ? (kept[next] - first) | 0 : at];
      next += dense ? 1 : +(docs[at] === kept[next]);
    }
  },
);

/** Makes the batches of those documents that a matcher selected. */
export class Narrower {
  readonly #owners = new Scratch(Int32Array);

  /** `docs` is a part of the batch's, and not empty. */
  narrow(batch: Batch, docs: Int32Array): Batch {
    const { segment, uniform } = batch;
    if (docs.length === batch.docs.length) return batch;
    if (uniform) return { segment, docs, owners: batch.owners.subarray(0, docs.length), uniform };
    const owners = this.#owners.take(docs.length);
    keepOwners(batch.docs, isConsecutive(batch.docs), batch.owners, docs, owners);
    return { segment, docs, owners, uniform };
  }
}
