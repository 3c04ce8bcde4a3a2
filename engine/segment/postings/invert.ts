import { codesFor, startOf, type Codes, type Column } from '../../columns/column.ts';
import { termCount, type Dictionary } from '../../columns/dictionary.ts';
import { allocate, charge } from '../../threads/budget.ts';
import { checkpoint } from '../../threads/cancel.ts';
import { normOf } from './norms.ts';
import type { AnalyzedStrings } from './tokens.ts';

/**
 * A field's tokens, and the *texts* that hold each. Where strings repeat, a text is a distinct string and is
 * numbered as in the column's dictionary. Otherwise a text is all the values of one row, and has its number.
 */
export interface Postings extends Dictionary {
  /** Token `t` has the entries from `firsts[t]` up to `firsts[t + 1]`. */
  readonly firsts: Int32Array;
  /** Each entry's text, ascending within a token. */
  readonly texts: Int32Array;
  /** Entry `e` has the occurrences from `counts[e]` up to `counts[e + 1]`. Absent when frequencies are not kept. */
  readonly counts?: Int32Array;
  /** Each occurrence's position, ascending within an entry. */
  readonly positions?: Codes;
  /** Each text's length: see `normOf`. */
  readonly norms: Uint8Array;
  /** How many rows have a text before each one, and in all. Absent when texts are rows. */
  readonly rowStarts?: Int32Array;
  /** How many rows hold each token. */
  readonly holders: Int32Array;
  /** How many rows have a token, and how many tokens they have together. */
  readonly documents: number;
  readonly occurrences: number;
}

export interface PostingsOptions {
  readonly frequencies: boolean;
  readonly positions: boolean;
  /** The positions left empty between two values of a row. */
  readonly gap: number;
}

/** With fewer rows than this for each string, the step from strings to rows costs a search more than it saves. */
const WORTH_SHARING = 8;
const LAST_POSITION = 2 ** 31 - 1;

/** Text `n` is the strings that `codes` lists from `offsets[n]` up to `offsets[n + 1]`. */
interface Texts {
  readonly rows: number;
  readonly codes: Int32Array;
  readonly offsets?: Int32Array;
  readonly rowStarts?: Int32Array;
}

function textsOf({ rows, codes, offsets, multi }: Column, strings: number): Texts {
  if (multi || codes.length < strings * WORTH_SHARING) return { rows, offsets, codes: new Int32Array(codes) };
  const rowStarts = allocate(Int32Array, strings + 1);
  for (let at = 0; at < codes.length; at++) rowStarts[codes[at] + 1]++;
  return {
    rows: strings,
    codes: new Int32Array(strings).map((_, at) => at),
    rowStarts: accumulate(rowStarts),
  };
}

function accumulate(counts: Int32Array): Int32Array {
  for (let at = 1; at < counts.length; at++) counts[at] += counts[at - 1];
  return counts;
}

/** What is counted for each token lies side by side, since tokens come at random and each look-up waits for memory. */
const [LAST_TEXT, ENTRIES, OCCURRENCES, HOLDERS, STRIDE] = [0, 1, 2, 3, 4];

/** The first pass: fills in each token's tallies, and measures the texts. */
function measure(texts: Texts, strings: AnalyzedStrings, options: PostingsOptions, tallies: Int32Array) {
  const { firsts, tokens, positions } = strings;
  const { codes, rowStarts } = texts;
  const norms = allocate(Uint8Array, texts.rows);
  const totals = { norms, documents: 0, occurrences: 0, longest: 0 };
  for (let text = 0; text < texts.rows; text++) {
    if (text % 4096 === 0) checkpoint();
    const rows = rowStarts ? rowStarts[text + 1] - rowStarts[text] : 1;
    let all = 0;
    let distinct = 0;
    let stacked = 0;
    let base = 0;
    for (let value = startOf(texts, text); value < startOf(texts, text + 1); value++) {
      const first = firsts[codes[value]];
      const end = firsts[codes[value] + 1];
      for (let at = first; at < end; at++) {
        const slot = tokens[at] * STRIDE;
        tallies[slot + OCCURRENCES]++;
        if (positions !== undefined && at > first && positions[at] === positions[at - 1]) stacked++;
        if (tallies[slot + LAST_TEXT] === text + 1) continue;
        tallies[slot + LAST_TEXT] = text + 1;
        tallies[slot + ENTRIES]++;
        tallies[slot + HOLDERS] += rows;
        distinct++;
      }
      const span = spanOf(strings, first, end);
      totals.longest = Math.max(totals.longest, Math.min(base + span, LAST_POSITION));
      base += span + options.gap;
      all += end - first;
    }
    norms[text] = normOf(options.frequencies ? all - stacked : distinct);
    if (all > 0) totals.documents += rows;
    totals.occurrences += rows * (options.frequencies ? all : distinct);
  }
  return totals;
}

/** How many positions a string's tokens take. */
const spanOf = ({ positions }: AnalyzedStrings, first: number, end: number) =>
  positions && first < end ? positions[end - 1] + 1 : end - first;

/** Turns each token's tallies into the places of its first entry and its first occurrence. */
function allot(tallies: Int32Array) {
  const size = tallies.length / STRIDE;
  const [firsts, holders] = [allocate(Int32Array, size + 1), allocate(Int32Array, size)];
  let total = 0;
  for (let token = 0, slot = 0; token < size; token++, slot += STRIDE) {
    holders[token] = tallies[slot + HOLDERS];
    firsts[token + 1] = firsts[token] + tallies[slot + ENTRIES];
    total += tallies[slot + OCCURRENCES];
    tallies[slot + LAST_TEXT] = 0;
    tallies[slot + ENTRIES] = firsts[token];
    tallies[slot + OCCURRENCES] = total - tallies[slot + OCCURRENCES];
  }
  return { firsts, holders, entries: firsts[size], total };
}

/** The second pass: writes each entry and occurrence in the place that is next for its token. */
function place(
  source: Texts,
  strings: AnalyzedStrings,
  gap: number,
  tallies: Int32Array,
  lists: Pick<Postings, 'texts' | 'counts' | 'positions'>,
): void {
  const { firsts, tokens, positions: given } = strings;
  const { texts, counts, positions } = lists;
  for (let text = 0; text < source.rows; text++) {
    if (text % 4096 === 0) checkpoint();
    let base = 0;
    for (let value = startOf(source, text); value < startOf(source, text + 1); value++) {
      const first = firsts[source.codes[value]];
      const end = firsts[source.codes[value] + 1];
      for (let at = first; at < end; at++) {
        const slot = tokens[at] * STRIDE;
        const occurrence = tallies[slot + OCCURRENCES]++;
        if (positions !== undefined)
          positions[occurrence] = Math.min(
            base + (given === undefined ? at - first : given[at]),
            LAST_POSITION,
          );
        if (tallies[slot + LAST_TEXT] === text + 1) continue;
        tallies[slot + LAST_TEXT] = text + 1;
        const entry = tallies[slot + ENTRIES]++;
        if (counts !== undefined) counts[entry] = occurrence;
        texts[entry] = text;
      }
      base += spanOf(strings, first, end) + gap;
    }
  }
}

/** Turns the tokens of each string into the texts of each token, by a counting sort. */
export function invert(column: Column, strings: AnalyzedStrings, options: PostingsOptions): Postings {
  const source = textsOf(column, strings.firsts.length - 1);
  const tallies = allocate(Int32Array, termCount(strings.dictionary) * STRIDE);
  const { longest, ...statistics } = measure(source, strings, options, tallies);
  const { entries, total, ...places } = allot(tallies);
  if (options.positions) charge(total * codesFor(longest, 0).BYTES_PER_ELEMENT);
  const lists = {
    texts: allocate(Int32Array, entries),
    counts: options.frequencies ? allocate(Int32Array, entries + 1).fill(total, entries) : undefined,
    positions: options.positions ? codesFor(longest, total) : undefined,
  };
  place(source, strings, options.gap, tallies, lists);
  return { ...strings.dictionary, ...statistics, ...places, ...lists, rowStarts: source.rowStarts };
}
