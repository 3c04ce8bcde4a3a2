import { Scratch } from '../columns/runs.ts';
import { byPlace, type Batch } from './batch.ts';
import { computedEntries, NumberDecoder, type Entries } from './entries.ts';
import type { Values } from './values.ts';

/** Numbers to gather: a field's or a script's values, or something worked out from those. */
export type Measures = Pick<Values, 'extent' | 'entries'>;

/** One new number for each entry, which `convert` writes to `out` from the entries' own `numbers`. */
export function converted(
  inner: Measures,
  convert: (numbers: Float64Array, out: Float64Array, entries: Entries) => void,
): Measures {
  const [decoder, scratch] = [new NumberDecoder(), new Scratch(Float64Array)];
  return {
    extent: undefined,
    entries(batch) {
      const entries = inner.entries(batch);
      if (!entries) return undefined;
      const out = scratch.take(entries.docs.length);
      convert(decoder.decode(entries), out, entries);
      return computedEntries(entries, out, entries.multi);
    },
  };
}

/** One number for each point. A document's numbers are in no order. */
export function ofPoints(points: Measures, measure: (lat: number, lon: number) => number): Measures {
  return converted(points, (lats, out, { minors, positions }) => {
    for (let at = 0; at < out.length; at++) out[at] = measure(lats[at], minors ? minors[positions[at]] : 0);
  });
}

/** Sorts what `items` holds for the entries of each document and owner, so that equal ones are adjacent. */
export function sortWithinDocuments({ docs, owners }: Batch, items: Int32Array | Float64Array): void {
  for (let from = 0, to = 1; from < docs.length; from = to++) {
    while (to < docs.length && docs[to] === docs[from] && owners[to] === owners[from]) to++;
    if (to - from > 1) items.subarray(from, to).sort();
  }
}

/** Reads one number for each of a batch's documents, NaN for none. `reduce` makes one of several. */
export function perDocument(
  measures: Measures,
  reduce: (several: Float64Array) => number,
): (batch: Batch) => Float64Array {
  const [decoder, scratch] = [new NumberDecoder(), new Scratch(Float64Array)];
  return (batch) => {
    const entries = measures.entries(byPlace(batch));
    const numbers = entries && decoder.decode(entries);
    if (numbers?.length === batch.docs.length && !entries!.multi) return numbers;
    const out = scratch.take(batch.docs.length).fill(NaN);
    for (let from = 0, to = 1; numbers && from < numbers.length; from = to++) {
      const { owners } = entries;
      while (to < numbers.length && owners[to] === owners[from]) to++;
      out[owners[from]] = to - from === 1 ? numbers[from] : reduce(numbers.subarray(from, to));
    }
    return out;
  };
}

/** The measures that `read` gives, one for each document, less those that are NaN. */
export function ofDocuments(read: (batch: Batch) => Float64Array): Measures {
  const scratches = [new Scratch(Int32Array), new Scratch(Int32Array)];
  const numberScratch = new Scratch(Float64Array);
  return {
    extent: undefined,
    entries(batch) {
      const all = read(batch);
      const [docs, owners] = scratches.map((scratch) => scratch.take(all.length));
      const numbers = numberScratch.take(all.length);
      let count = 0;
      for (let at = 0; at < all.length; at++) {
        docs[count] = batch.docs[at];
        owners[count] = batch.owners[at];
        numbers[count] = all[at];
        count += Number(!Number.isNaN(all[at]));
      }
      const kept = { ...batch, docs: docs.subarray(0, count), owners: owners.subarray(0, count) };
      return count > 0 ? computedEntries(kept, numbers, false) : undefined;
    },
  };
}
