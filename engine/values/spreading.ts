import { kernel } from '../columns/kernel.ts';
import { consecutive, isConsecutive, Scratch, zeros } from '../columns/runs.ts';
import type { Batch, Owners } from './batch.ts';

/** Row `r` has the items from `offsets[r]` up to `offsets[r + 1]`, and item `i` belongs to row `rows[i]`. */
export interface ItemsByRow {
  readonly offsets: Int32Array;
  readonly rows: Int32Array;
  /** Whether a row may have several. */
  readonly multi: boolean;
}

/** One entry for each item of a batch's documents, and for each owner of its document. */
interface Spread extends Pick<Batch, 'docs' | 'owners'> {
  readonly positions: Int32Array;
}

/** With at least one row in this many, sifting all the items in the batch's span is quicker than looking each row's up. */
const MOST_SPARSE = 3;

export const countItems = kernel((docs: Int32Array, offsets: Int32Array) => {
  let count = 0;
  for (let at = 0; at < docs.length; at++) count += offsets[docs[at] + 1] - offsets[docs[at]];
  return count;
});

export const repeatsRow = kernel((docs: Int32Array) => {
  for (let at = 1; at < docs.length; at++) if (docs[at] === docs[at - 1]) return true;
  return false;
});

/** With at most one item a row there is no branch: a row with none is written, and then written over. */
const listItems = kernel(
  (
    docs: Int32Array,
    owners: Owners,
    offsets: Int32Array,
    multi: boolean,
    entryDocs: Int32Array,
    entryOwners: Int32Array,
    positions: Int32Array,
  ) => {
    let count = 0;
    for (let at = 0; at < docs.length; at++) {
      const doc = docs[at];
      const owner = owners[at];
      const start = offsets[doc];
      const end = offsets[doc + 1];
      entryDocs[count] = doc;
      entryOwners[count] = owner;
      positions[count] = start;
      for (let more = 1; multi && more < end - start; more++) {
        entryDocs[count + more] = doc;
        entryOwners[count + more] = owner;
        positions[count + more] = start + more;
      }
      count += end - start;
    }
    return count;
  },
);

const noteOwners = kernel((docs: Int32Array, owners: Owners, ownersByRow: Int32Array) => {
  for (let at = 0, first = docs[0]; at < docs.length; at++) ownersByRow[(docs[at] - first) | 0] = owners[at];
});

/** Keeps, with no branch, those of the items from `start` on whose rows have an owner other than -1. */
const siftItems = kernel(
  (
    rows: Int32Array,
    start: number,
    firstRow: number,
    ownersByRow: Int32Array,
    entryDocs: Int32Array,
    entryOwners: Int32Array,
    positions: Int32Array,
  ) => {
    let count = 0;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      const owner = ownersByRow[(row - firstRow) | 0];
      entryDocs[count] = row;
      entryOwners[count] = owner;
      positions[count] = (start + at) | 0;
      count = (count + (~owner >>> 31)) | 0;
    }
    return count;
  },
);

const ownersOfRows = kernel((rows: Int32Array, first: number, owners: Owners, entryOwners: Int32Array) => {
  for (let at = 0; at < rows.length; at++) entryOwners[at] = owners[(rows[at] - first) | 0];
});

/** Goes from documents to their values, or to their nested rows. What it returns is valid until the next call. */
export class Spreader {
  readonly #docs = new Scratch(Int32Array);
  readonly #owners = new Scratch(Int32Array);
  readonly #positions = new Scratch(Int32Array);
  readonly #ownersByRow = new Scratch(Int32Array);

  /** The positions ascend, unless a row comes several times: it then has all its items for one owner after another. */
  spread(batch: Batch, { offsets, rows, multi }: ItemsByRow): Spread {
    const { docs, owners } = batch;
    const span = docs[docs.length - 1] + 1 - docs[0];
    const [start, end] = [offsets[docs[0]], offsets[docs[0] + span]];
    const spanned = rows.subarray(start, end);
    if (isConsecutive(docs))
      return { docs: spanned, owners: this.#ownersOf(spanned, batch), positions: consecutive(start, end) };

    const sifts = span <= MOST_SPARSE * docs.length && !repeatsRow(docs);
    const room = 1 + (sifts ? spanned.length : multi ? countItems(docs, offsets) : docs.length);
    const lists = [this.#docs.take(room), this.#owners.take(room), this.#positions.take(room)] as const;
    const count = sifts
      ? siftItems(spanned, start, docs[0], this.#byRow(batch, span), ...lists)
      : listItems(docs, owners, offsets, multi, ...lists);
    const [entryDocs, entryOwners, positions] = lists.map((list) => list.subarray(0, count));
    return { docs: entryDocs, owners: entryOwners, positions };
  }

  #ownersOf(rows: Int32Array, { docs, owners, uniform }: Batch): Int32Array {
    if (uniform && owners[0] === 0) return zeros(rows.length);
    const found = this.#owners.take(rows.length);
    if (uniform) return found.fill(owners[0]);
    ownersOfRows(rows, docs[0], owners, found);
    return found;
  }

  #byRow({ docs, owners }: Batch, span: number): Int32Array {
    const byRow = this.#ownersByRow.take(span).fill(-1);
    noteOwners(docs, owners, byRow);
    return byRow;
  }
}
