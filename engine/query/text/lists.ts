import { BLOCK, type Codes } from '../../columns/column.ts';
import { kernel } from '../../columns/kernel.ts';
import { isConsecutive, NOTHING, Scratch } from '../../columns/runs.ts';
import type { Postings } from '../../segment/postings/postings.ts';
import { allocate } from '../../threads/budget.ts';
import { checkpoint } from '../../threads/cancel.ts';
import type { Matcher } from '../query.ts';

/** The texts that hold one token, laid out as in `Postings`. */
export type List = Pick<Postings, 'texts' | 'counts' | 'positions'>;

export function listOf({ firsts, texts, counts, positions }: Postings, token: number): List {
  const [first, end] = [firsts[token], firsts[token + 1]];
  return { texts: texts.subarray(first, end), counts: counts?.subarray(first, end + 1), positions };
}

/** One list for several tokens, as if they were one. */
export function mergeLists(lists: readonly List[], textCount: number): List {
  const ends = allocate(Int32Array, textCount);
  let [entries, total] = [0, 0];
  for (const { texts, counts } of lists) {
    for (let entry = 0; entry < texts.length; entry++) {
      if (ends[texts[entry]] === 0) entries++;
      ends[texts[entry]] += counts ? counts[entry + 1] - counts[entry] : 1;
    }
  }
  const merged = { texts: allocate(Int32Array, entries), counts: allocate(Int32Array, entries + 1) };
  for (let text = 0, entry = 0; entry < entries; text++) {
    if (ends[text] === 0) continue;
    merged.texts[entry] = text;
    merged.counts[++entry] = total + ends[text];
    ends[text] = total;
    total = merged.counts[entry];
  }
  if (!lists[0].positions) return merged;
  const all: Codes = allocate(Int32Array, total);
  for (const { texts, counts, positions } of lists) {
    checkpoint();
    for (let entry = 0; entry < texts.length; entry++) {
      for (let at = counts![entry]; at < counts![entry + 1]; at++) all[ends[texts[entry]]++] = positions![at];
    }
  }
  for (let entry = 0; entry < entries; entry++) {
    const [start, end] = [merged.counts[entry], merged.counts[entry + 1]];
    for (let at = start + 1; at < end; at++) if (all[at] < all[at - 1]) all.subarray(start, end).sort();
  }
  return { ...merged, positions: all };
}

function lowerBound(items: Int32Array, value: number, from: number, to: number): number {
  let [low, high] = [from, to];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (items[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The entry of each text of one batch. */
const entryTable = new Int32Array(4 * BLOCK);
/** A binary search costs about as much as writing this many entries to the table. */
const SEARCH_COST = 24;

/** Succeeds if `wanted` are just the entries from `from` on, as they are when the list itself selected them. */
const countEntries = kernel((texts: Int32Array, from: number, wanted: Int32Array, entries: Int32Array) => {
  for (let at = 0, entry = from | 0; at < wanted.length; at++, entry++) {
    if (texts[entry] !== wanted[at]) return false;
    entries[at] = entry;
  }
  return true;
});

const lookUpEntries = kernel(
  (
    texts: Int32Array,
    from: number,
    to: number,
    table: Int32Array,
    wanted: Int32Array,
    entries: Int32Array,
  ) => {
    const first = wanted[0];
    for (let entry = from | 0, end = to | 0; entry < end; entry++) table[texts[entry] - first] = entry;
    for (let at = 0; at < wanted.length; at++) entries[at] = table[wanted[at] - first];
  },
);

/** Writes the entry of each of `wanted` in `texts`, or -1. Both are ascending. */
export function findEntries(texts: Int32Array, wanted: Int32Array, entries: Int32Array): void {
  const [first, last] = [wanted[0], wanted[wanted.length - 1]];
  let from = lowerBound(texts, first, 0, texts.length);
  const to = lowerBound(texts, last + 1, from, Math.min(texts.length, from + last - first + 1));
  if (last - first >= entryTable.length || wanted.length * SEARCH_COST < to - from) {
    for (let at = 0; at < wanted.length; at++) {
      from = lowerBound(texts, wanted[at], from, to);
      entries[at] = from < to && texts[from] === wanted[at] ? from : -1;
    }
    return;
  }
  if (to - from === wanted.length && countEntries(texts, from, wanted, entries)) return;
  lookUpEntries(texts, from, to, entryTable.fill(-1, 0, last - first + 1), wanted, entries);
}

const keepFound = kernel((docs: Int32Array, entries: Int32Array, kept: Int32Array) => {
  let count = 0;
  for (let at = 0; at < docs.length; at++) {
    kept[count] = docs[at];
    count = (count + (~entries[at] >>> 31)) | 0;
  }
  return count;
});

const readFrequencies = kernel((counts: Int32Array, entries: Int32Array, frequencies: Float32Array) => {
  for (let at = 0; at < entries.length; at++) frequencies[at] = counts[entries[at] + 1] - counts[entries[at]];
});

/** Matches the texts of a list. Its scores are the token's frequencies. */
export function matchList({ texts, counts }: List): Matcher {
  const [keptScratch, entryScratch] = [new Scratch(Int32Array), new Scratch(Int32Array)];
  return {
    listed: true,
    select(docs) {
      const from = lowerBound(texts, docs[0], 0, texts.length);
      const to = lowerBound(texts, docs[docs.length - 1] + 1, from, texts.length);
      if (from === to) return NOTHING;
      if (isConsecutive(docs)) return to - from === docs.length ? docs : texts.subarray(from, to);
      const kept = keptScratch.take(docs.length);
      const entries = entryScratch.take(docs.length);
      findEntries(texts, docs, entries);
      const count = keepFound(docs, entries, kept);
      return count === docs.length ? docs : kept.subarray(0, count);
    },
    score(docs, frequencies) {
      if (!counts) return void frequencies.fill(1);

      const entries = entryScratch.take(docs.length);
      findEntries(texts, docs, entries);
      readFrequencies(counts, entries, frequencies);
    },
  };
}
