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

/** The first pass: the statistics, and where each token's entries and occurrences will start. */
function measure(texts: Texts, strings: AnalyzedStrings, options: PostingsOptions) {
  const { firsts, tokens, positions } = strings;
  const { codes, rowStarts } = texts;
  const size = termCount(strings.dictionary);
  const [entryStarts, occurrenceStarts] = [allocate(Int32Array, size + 1), allocate(Int32Array, size + 1)];
  const [holders, lastText] = [allocate(Int32Array, size), allocate(Int32Array, size).fill(-1)];
  const norms = allocate(Uint8Array, texts.rows);
  let [documents, occurrences, longest] = [0, 0, 0];
  for (let text = 0; text < texts.rows; text++) {
    if (text % 4096 === 0) checkpoint();
    const rows = rowStarts ? rowStarts[text + 1] - rowStarts[text] : 1;
    let [all, distinct, unstacked, span] = [0, 0, 0, 0];
    for (let value = startOf(texts, text); value < startOf(texts, text + 1); value++) {
      let previous = -1;
      for (let at = firsts[codes[value]], end = firsts[codes[value] + 1]; at < end; at++) {
        const token = tokens[at];
        all++;
        occurrenceStarts[token + 1]++;
        if (positions[at] !== previous) unstacked++;
        previous = positions[at];
        if (lastText[token] === text) continue;
        lastText[token] = text;
        distinct++;
        entryStarts[token + 1]++;
        holders[token] += rows;
      }
      longest = Math.max(longest, span + previous);
      span += previous + 1 + options.gap;
    }
    norms[text] = normOf(options.frequencies ? unstacked : distinct);
    if (all > 0) documents += rows;
    occurrences += rows * (options.frequencies ? all : distinct);
  }
  return {
    statistics: { holders, norms, documents, occurrences },
    entryStarts: accumulate(entryStarts),
    occurrenceStarts: accumulate(occurrenceStarts),
    longest: Math.min(longest, LAST_POSITION),
  };
}

/** Turns the tokens of each string into the texts of each token, by a counting sort. */
export function invert(column: Column, strings: AnalyzedStrings, options: PostingsOptions): Postings {
  const { dictionary, firsts, tokens } = strings;
  const source = textsOf(column, firsts.length - 1);
  const {
    statistics,
    entryStarts,
    occurrenceStarts: nextOccurrence,
    longest,
  } = measure(source, strings, options);
  const size = termCount(dictionary);
  const [entries, total] = [entryStarts[size], nextOccurrence[size]];
  const texts = allocate(Int32Array, entries);
  const counts = options.frequencies ? allocate(Int32Array, entries + 1).fill(total, entries) : undefined;
  if (options.positions) charge(total * 4);
  const positions = options.positions ? codesFor(longest, total) : undefined;
  const [nextEntry, lastText] = [entryStarts.slice(), allocate(Int32Array, size).fill(-1)];
  for (let text = 0; text < source.rows; text++) {
    if (text % 4096 === 0) checkpoint();
    let base = 0;
    for (let value = startOf(source, text); value < startOf(source, text + 1); value++) {
      let position = -1;
      for (let at = firsts[source.codes[value]], end = firsts[source.codes[value] + 1]; at < end; at++) {
        const token = tokens[at];
        const occurrence = nextOccurrence[token]++;
        position = strings.positions[at];
        if (positions) positions[occurrence] = Math.min(base + position, longest);
        if (lastText[token] === text) continue;
        lastText[token] = text;
        if (counts) counts[nextEntry[token]] = occurrence;
        texts[nextEntry[token]++] = text;
      }
      base += position + 1 + options.gap;
    }
  }
  return {
    ...dictionary,
    ...statistics,
    firsts: entryStarts,
    texts,
    counts,
    positions,
    rowStarts: source.rowStarts,
  };
}
