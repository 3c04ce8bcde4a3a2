import type { Codes } from '../../columns/column.ts';
import { kernel } from '../../columns/kernel.ts';
import { isConsecutive, NOTHING, Scratch } from '../../columns/runs.ts';
import type { Matcher } from '../query.ts';
import { findEntries, matchList, type List } from './lists.ts';

/** One word of a phrase, in one segment. */
export interface Word {
  readonly list: List;
  /** Its position in the phrase. */
  readonly offset: number;
  /** The tokens that `list` stands for. */
  readonly tokens: readonly number[];
}

/** Lists each occurrence as its text and the position at which the phrase would start, and counts them. */
const listStarts = kernel(
  (
    counts: Int32Array,
    positions: Codes,
    offset: number,
    once: boolean,
    docs: Int32Array,
    entries: Int32Array,
    texts: Int32Array,
    starts: Int32Array,
  ) => {
    const shift = offset | 0;
    let count = 0;
    for (let at = 0; at < docs.length; at++) {
      const first = counts[entries[at]];
      for (let next = first, end = counts[entries[at] + 1]; next < end; next++) {
        if (once && next > first && positions[next] === positions[next - 1]) continue;
        texts[count] = docs[at];
        starts[count++] = positions[next] - shift;
      }
    }
    return count;
  },
);

/** Keeps the starts from which the next word stands `offset` positions on. */
const keepFollowed = kernel(
  (
    counts: Int32Array,
    positions: Codes,
    offset: number,
    entries: Int32Array,
    texts: Int32Array,
    starts: Int32Array,
  ) => {
    let count = 0;
    let next = 0;
    let previous = -1;
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at];
      if (entry < 0) continue;
      if (entry !== previous) next = counts[entry];
      previous = entry;
      const wanted = starts[at] + offset;
      const last = counts[entry + 1] - 1;
      while (next < last && positions[next] < wanted) next++;
      texts[count] = texts[at];
      starts[count] = starts[at];
      count += +(positions[next] === wanted);
    }
    return count;
  },
);

const keepDistinct = kernel((items: Int32Array, distinct: Int32Array) => {
  let count = 0;
  for (let at = 0, previous = -1; at < items.length; previous = items[at++]) {
    distinct[count] = items[at];
    count += +(items[at] !== previous);
  }
  return count;
});

function withoutRepeats(items: Int32Array, scratch: Scratch<Int32Array>): Int32Array {
  const distinct = scratch.take(items.length);
  const count = keepDistinct(items, distinct);
  return count === items.length ? items : distinct.subarray(0, count);
}

const countOccurrences = kernel((counts: Int32Array, entries: Int32Array) => {
  let count = 0;
  for (let at = 0; at < entries.length; at++) count += counts[entries[at] + 1] - counts[entries[at]];
  return count;
});

/** How often each of `docs` stands in `texts`, which holds them all. */
const countRuns = kernel((texts: Int32Array, docs: Int32Array, frequencies: Float32Array) => {
  for (let at = 0, next = 0; at < docs.length; at++) {
    const first = next;
    while (next < texts.length && texts[next] === docs[at]) next++;
    frequencies[at] = next > first ? next - first : frequencies[at - 1];
  }
});

/** Matches texts with every word in its place. Its scores are the phrase's frequencies. */
export function matchPhrase(words: readonly Word[]): Matcher {
  const byRarity = words.toSorted((a, b) => a.list.texts.length - b.list.texts.length);
  // Stacked synonyms repeat a position, and Lucene counts such repeats for the first word alone.
  const leader = words[0].tokens.length > 1 ? words[0] : byRarity[0];
  const once = leader !== words[0] && leader.tokens.length > 1;
  const others = byRarity.filter((word) => word !== leader);
  const lead = matchList(leader.list);
  const [docScratch, entryScratch, textScratch, startScratch, keptScratch] = Array.from(
    { length: 5 },
    () => new Scratch(Int32Array),
  );

  /** The text of each occurrence of the phrase among `docs`. */
  function occurrences(docs: Int32Array): Int32Array {
    const candidates = withoutRepeats(lead.select(docs), docScratch);
    if (candidates.length === 0) return NOTHING;
    const { counts, positions } = leader.list as Required<List>;
    let entries = entryScratch.take(candidates.length);
    findEntries(leader.list.texts, candidates, entries);
    let count = countOccurrences(counts, entries);
    const [texts, starts] = [textScratch.take(count), startScratch.take(count)];
    count = listStarts(counts, positions, leader.offset, once, candidates, entries, texts, starts);
    for (const { list, offset } of others) {
      if (count === 0) break;
      entries = entryScratch.take(count);
      findEntries(list.texts, texts.subarray(0, count), entries);
      count = keepFollowed(list.counts!, list.positions!, offset, entries, texts, starts);
    }
    return texts.subarray(0, count);
  }

  return {
    select(docs) {
      const texts = withoutRepeats(occurrences(docs), keptScratch);
      if (texts.length > 0 && !isConsecutive(docs)) return matchList({ texts }).select(docs);
      return texts.length === docs.length ? docs : texts;
    },
    score: (docs, frequencies) => countRuns(occurrences(docs), docs, frequencies),
  };
}
