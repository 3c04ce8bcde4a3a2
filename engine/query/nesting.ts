import { rowsOfValues } from '../columns/column.ts';
import { kernel } from '../columns/kernel.ts';
import { isConsecutive, Scratch } from '../columns/runs.ts';
import type { Segment } from '../segment/segment.ts';
import { whilePinned } from '../threads/cache.ts';
import type { Batch, Owners } from '../values/batch.ts';
import { countItems, repeatsRow, Spreader, type ItemsByRow } from '../values/spreading.ts';
import { descendantOffsets } from './kinds/nested.ts';

export const isBelow = (path: string, outer: string) => outer === '' || path.startsWith(`${outer}.`);

/** For each row of `path`, its ancestor among the rows of `outer`. */
function ancestorsOf(segment: Segment, outer: string, path: string): Int32Array {
  return segment.derived(`ancestors/${JSON.stringify([outer, path])}`, () => ({
    rows: rowsOfValues(descendantOffsets(segment, outer, path)),
  })).rows;
}

/** Turns a batch's rows of `path` into their ancestors among the rows of `outer`. */
export function ancestorReader(outer: string, path: string): (batch: Batch) => Int32Array {
  const ancestorsIn = whilePinned((segment: Segment) => ancestorsOf(segment, outer, path));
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
  const childrenIn = whilePinned((segment: Segment) =>
    isBelow(path, outer) && segment.rowsOf(path) > 0
      ? {
          offsets: descendantOffsets(segment, outer, path),
          rows: ancestorsOf(segment, outer, path),
          multi: true,
        }
      : undefined,
  );
  const spreader = new Spreader();
  const [rowScratch, ownerScratch] = [new Scratch(Int32Array), new Scratch(Int32Array)];
  const interleave = ({ docs, owners }: Batch, { offsets }: ItemsByRow) => {
    const count = countItems(docs, offsets);
    const spread = { positions: rowScratch.take(count), owners: ownerScratch.take(count) };
    listChildren(docs, owners, offsets, spread.positions, spread.owners);
    return spread;
  };
  return (batch) => {
    const { segment, docs, uniform } = batch;
    const children = childrenIn(segment);
    if (!children) return undefined;
    const repeats = !isConsecutive(docs) && repeatsRow(docs);
    const { positions, owners } = repeats ? interleave(batch, children) : spreader.spread(batch, children);
    return positions.length > 0 ? { segment, docs: positions, owners, uniform } : undefined;
  };
}
