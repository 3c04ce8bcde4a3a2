import { kernel } from '../columns/kernel.ts';
import { consecutive, isConsecutive, Scratch } from '../columns/runs.ts';
import type { Segment } from '../segment/segment.ts';
import { allocate } from '../threads/budget.ts';
import { whilePinned } from '../threads/cache.ts';
import type { Batch, Owners } from '../values/batch.ts';
import { countValues } from '../values/entries.ts';
import { descendantOffsets } from './kinds/nested.ts';

export const isBelow = (path: string, outer: string) => outer === '' || path.startsWith(`${outer}.`);

/** Turns a batch's rows of `path` into their ancestors among the rows of `outer`. */
export function ancestorReader(outer: string, path: string): (batch: Batch) => Int32Array {
  const ancestorsIn = whilePinned(
    (segment: Segment) =>
      segment.derived(`ancestors/${JSON.stringify([outer, path])}`, () => {
        const offsets = descendantOffsets(segment, outer, path);
        const rows = allocate(Int32Array, segment.rowsOf(path));
        for (let row = 0; row + 1 < offsets.length; row++) {
          for (let child = offsets[row]; child < offsets[row + 1]; child++) rows[child] = row;
        }
        return { rows };
      }).rows,
  );
  const scratch = new Scratch(Int32Array);
  return ({ segment, docs }) => {
    const [all, rows] = [ancestorsIn(segment), scratch.take(docs.length)];
    for (let at = 0; at < rows.length; at++) rows[at] = all[docs[at]];
    return rows;
  };
}

/** A row with several owners gives each child to all of them in turn, which keeps the children ascending. */
const listChildren = kernel(
  (docs: Int32Array, owners: Owners, offsets: Int32Array, children: Int32Array, childOwners: Int32Array) => {
    for (let from = 0, to = 1, count = 0; from < docs.length; from = to++) {
      const doc = docs[from];
      while (to < docs.length && docs[to] === doc) to++;
      for (let child = offsets[doc]; child < offsets[doc + 1]; child++) {
        for (let at = from; at < to; at++, count++) {
          children[count] = child;
          childOwners[count] = owners[at];
        }
      }
    }
  },
);

/** Turns a batch of rows of `outer` into that of their rows of `path`, each with its ancestor's owner. */
export function childReader(outer: string, path: string): (batch: Batch) => Batch | undefined {
  const offsetsIn = whilePinned((segment: Segment) =>
    isBelow(path, outer) && segment.rowsOf(path) > 0 ? descendantOffsets(segment, outer, path) : undefined,
  );
  const [rowScratch, ownerScratch] = [new Scratch(Int32Array), new Scratch(Int32Array)];
  return ({ segment, docs, owners, uniform }) => {
    const offsets = offsetsIn(segment);
    if (!offsets) return undefined;
    const [first, end] = [offsets[docs[0]], offsets[docs[docs.length - 1] + 1]];
    const count = isConsecutive(docs) ? end - first : countValues(docs, offsets);
    if (count === 0) return undefined;
    const [children, childOwners] = [rowScratch.take(count), ownerScratch.take(count)];
    if (uniform && isConsecutive(docs)) childOwners.fill(owners[0]);
    else listChildren(docs, owners, offsets, children, childOwners);
    return {
      segment,
      docs: isConsecutive(docs) ? consecutive(first, end) : children,
      owners: childOwners,
      uniform,
    };
  };
}
