import { Scratch } from '../../columns/runs.ts';
import { checkpoint } from '../../threads/cancel.ts';
import { selectAll } from '../matchers.ts';
import type { Matcher } from '../query.ts';
import { findEntries, matchList } from './lists.ts';
import type { Word } from './phrase.ts';

/** Walks one word's positions in one text. */
class Cursor {
  readonly word: Word;
  readonly entries = new Scratch(Int32Array);
  /** The other words that the same token could fill. */
  rivals: Cursor[] = [];
  /** Where the phrase would start if this word were in its place. */
  start = 0;
  #next = 0;
  #end = 0;

  constructor(word: Word) {
    this.word = word;
  }

  open(entry: number): void {
    const counts = this.word.list.counts!;
    this.#next = counts[entry];
    this.#end = counts[entry + 1];
    this.advance();
  }

  advance(): boolean {
    if (this.#next === this.#end) return false;
    this.start = this.word.list.positions![this.#next++] - this.word.offset;
    return true;
  }

  precedes(other: Cursor): boolean {
    return this.start < other.start || (this.start === other.start && this.word.offset < other.word.offset);
  }
}

/** Moves words on until no two stand on one token. False if one runs out. */
function separate(moved: Cursor): boolean {
  for (let cursor = moved; cursor.rivals.length > 0;) {
    const position = cursor.start + cursor.word.offset;
    const rival = cursor.rivals.find(({ start, word }) => start + word.offset === position);
    if (!rival) break;
    if (!cursor.precedes(rival)) cursor = rival;
    if (!cursor.advance()) return false;
  }
  return true;
}

/**
 * Slides a window over the text by moving the hindmost word on. Each narrowest window whose words are at most
 * `slop` moves out of place counts as `1 / (1 + moves)` of an occurrence. Stops once it has counted `enough`.
 */
function frequency(cursors: readonly Cursor[], slop: number, enough: number): number {
  for (const cursor of cursors) if (!separate(cursor)) return 0;
  let sum = 0;
  for (let more = true; more && sum <= enough;) {
    let hindmost = cursors[0];
    let [second, foremost] = [Infinity, hindmost.start];
    for (let at = 1; at < cursors.length; at++) {
      const cursor = cursors[at];
      foremost = Math.max(foremost, cursor.start);
      second = Math.min(second, Math.max(cursor.start, hindmost.start));
      if (cursor.precedes(hindmost)) hindmost = cursor;
    }
    let moves = foremost - hindmost.start;
    while ((more = hindmost.advance() && separate(hindmost)) && hindmost.start <= second) {
      for (const { start } of hindmost.rivals) foremost = Math.max(foremost, start);
      moves = Math.min(moves, foremost - hindmost.start);
    }
    if (moves <= slop) sum = Math.fround(sum + Math.fround(1 / (1 + moves)));
  }
  return sum;
}

/** Matches texts whose words are at most `slop` moves from a phrase. Its scores are the weighted frequencies. */
export function matchSloppyPhrase(words: readonly Word[], slop: number): Matcher {
  const rarestFirst = words.map(({ list }) => list).toSorted((a, b) => a.texts.length - b.texts.length);
  const required = rarestFirst.map(matchList);
  const cursors = words.map((word) => new Cursor(word));
  for (const cursor of cursors) {
    const tokens = new Set(cursor.word.tokens);
    cursor.rivals = cursors.filter(
      (other) => other !== cursor && other.word.tokens.some((token) => tokens.has(token)),
    );
  }
  const [keptScratch, frequencyScratch] = [new Scratch(Int32Array), new Scratch(Float32Array)];

  function measure(docs: Int32Array, frequencies: Float32Array, enough: number): void {
    const entries = cursors.map((cursor) => cursor.entries.take(docs.length));
    for (const [word, { list }] of words.entries()) findEntries(list.texts, docs, entries[word]);
    for (let at = 0; at < docs.length; at++) {
      if (at % 64 === 0) checkpoint();
      for (let word = 0; word < cursors.length; word++) cursors[word].open(entries[word][at]);
      frequencies[at] = frequency(cursors, slop, enough);
    }
  }

  return {
    select(docs) {
      const candidates = selectAll(required, docs);
      if (candidates.length === 0) return candidates;
      const [kept, frequencies] = [
        keptScratch.take(candidates.length),
        frequencyScratch.take(candidates.length),
      ];
      measure(candidates, frequencies, 0);
      let count = 0;
      for (let at = 0; at < candidates.length; at++) if (frequencies[at] > 0) kept[count++] = candidates[at];
      return count === docs.length ? docs : kept.subarray(0, count);
    },
    score: (docs, frequencies) => measure(docs, frequencies, Infinity),
  };
}
