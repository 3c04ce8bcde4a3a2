import type { Bitset } from '../columns/bitset.ts';
import { kernel } from '../columns/kernel.ts';
import { isConsecutive, NOTHING, Scratch } from '../columns/runs.ts';
import type { Matcher, Query } from './query.ts';

const scoreOne: Matcher['score'] = (_, scores) => scores.fill(1);

/** A matcher under which every match scores 1. */
export const constant = (select: Matcher['select']): Matcher => ({ select, score: scoreOne });

export const scoresEvenly = (matcher: Matcher) => matcher.even ?? matcher.score === scoreOne;

export const bestScore = (matcher: Matcher) =>
  matcher.best?.() ?? (matcher.score === scoreOne ? 1 : Infinity);

export const ALL = constant((docs) => docs);
export const NONE = constant(() => NOTHING);

export const everything: Query = () => ALL;
export const nothing: Query = () => NONE;

/** Makes a matcher from a loop that copies the matching `docs` to the front of `kept`, and counts them. */
export function keeping(keep: (docs: Int32Array, kept: Int32Array) => number): Matcher {
  const scratch = new Scratch(Int32Array);
  return constant((docs) => {
    const kept = scratch.take(docs.length);
    const count = keep(docs, kept);
    return count === docs.length ? docs : kept.subarray(0, count);
  });
}

export function boosted(query: Query, boost: number): Query {
  if (boost === 1) return query;
  return (segment) => {
    const matcher = query(segment);
    if (matcher === NONE) return matcher;
    return {
      listed: matcher.listed,
      even: scoresEvenly(matcher),
      best: () => Math.fround(bestScore(matcher) * boost),
      select: (docs) => matcher.select(docs),
      score(docs, scores) {
        matcher.score(docs, scores);
        for (let at = 0; at < scores.length; at++) scores[at] *= boost;
      },
    };
  };
}

/** The same matches, each with a score of 1. */
export function unscored(query: Query): Query {
  return (segment) => {
    const matcher = query(segment);
    return matcher === NONE || matcher === ALL ? matcher : constant((docs) => matcher.select(docs));
  };
}

const keepSet = kernel((bits: Bitset, docs: Int32Array, kept: Int32Array) => {
  let count = 0;
  for (let at = 0; at < docs.length; at++) {
    const doc = docs[at];
    kept[count] = doc;
    count += (bits[doc >>> 5] >>> doc) & 1;
  }
  return count;
});

/** Visits only the set bits, so a rare match costs next to nothing. */
const listSet = kernel((bits: Bitset, from: number, to: number, kept: Int32Array) => {
  let count = 0;
  for (let start = from & ~31; start < to; start += 32) {
    let word = bits[start >>> 5];
    if (start < from) word &= -1 << from;
    if (start + 32 > to) word &= ~(-1 << to);
    for (; word !== 0; word &= word - 1) kept[count++] = start + 31 - Math.clz32(word & -word);
  }
  return count;
});

export function matchBits(bits: Bitset): Matcher {
  return keeping((docs, kept) =>
    isConsecutive(docs) ? listSet(bits, docs[0], docs[0] + docs.length, kept) : keepSet(bits, docs, kept),
  );
}

/** The documents that all the matchers select. */
export function selectAll(matchers: readonly Matcher[], docs: Int32Array): Int32Array {
  let left = docs;
  for (let at = 0; at < matchers.length && left.length > 0; at++) left = matchers[at].select(left);
  return left;
}

export const matchEvery = (matchers: readonly Matcher[]) =>
  matchers.includes(NONE) ? NONE : constant((docs) => selectAll(matchers, docs));

/** Writes where each of `part` stands among `docs`, of which it is a selection. */
export const locate = kernel((docs: Int32Array, part: Int32Array, dense: boolean, places: Int32Array) => {
  if (dense) {
    for (let at = 0, first = docs[0]; at < part.length; at++) places[at] = part[at] - first;
    return;
  }
  for (let at = 0, next = 0; next < part.length; at++) {
    places[next] = at;
    next += Number(docs[at] === part[next]);
  }
});

const keepTallied = kernel(
  (docs: Int32Array, tallies: Int32Array, least: number, most: number, kept: Int32Array) => {
    let count = 0;
    for (let at = 0; at < docs.length; at++) {
      kept[count] = docs[at];
      count += ~((tallies[at] - least) | (most - tallies[at])) >>> 31;
    }
    return count;
  },
);

const addOnes = kernel((items: Int32Array, first: number, tallies: Int32Array) => {
  for (let at = 0; at < items.length; at++) tallies[items[at] - first]++;
});

/** Counts how many of the matchers select each document. The counts are valid until the next call. */
export function tallying(matchers: readonly Matcher[]): (docs: Int32Array) => Int32Array {
  const [tallyScratch, placeScratch] = [new Scratch(Int32Array), new Scratch(Int32Array)];
  return (docs) => {
    const tallies = tallyScratch.take(docs.length).fill(0);
    const places = placeScratch.take(docs.length);
    for (const matcher of matchers) {
      const selected = matcher.select(docs);
      if (isConsecutive(docs)) {
        addOnes(selected, docs[0], tallies);
      } else {
        locate(docs, selected, false, places);
        addOnes(places.subarray(0, selected.length), 0, tallies);
      }
    }
    return tallies;
  };
}

/** Matches the documents that at least `least` and at most `most` of the matchers select. */
export function matchCounted(matchers: readonly Matcher[], least: number, most = matchers.length): Matcher {
  const talliesOf = tallying(matchers);
  return keeping((docs, kept) => keepTallied(docs, talliesOf(docs), least, most, kept));
}

/** Matches the documents that any of the matchers selects. A lone matcher keeps its scores. */
export function matchAny(matchers: readonly Matcher[]): Matcher {
  const possible = matchers.filter((matcher) => matcher !== NONE);
  if (possible.length < 2) return possible.at(0) ?? NONE;
  return possible.includes(ALL) ? ALL : matchCounted(possible, 1);
}

/** Scores documents by clauses that each match only some of them. */
export class ClauseScorer {
  readonly #selected = new Scratch(Int32Array);
  readonly #places = new Scratch(Int32Array);
  readonly #scores = new Scratch(Float32Array);

  /** The scores of the clause's matches among `docs`, and where each stands there. Valid until the next call. */
  score(clause: Matcher, docs: Int32Array): { places: Int32Array; scores: Float32Array } {
    const matches = clause.select(docs);
    // Copied, since scoring may select again and so write over what the clause returned.
    const selected = this.#selected.take(matches.length);
    selected.set(matches);
    const [places, scores] = [this.#places.take(selected.length), this.#scores.take(selected.length)];
    locate(docs, selected, isConsecutive(docs), places);
    if (selected.length > 0) clause.score(selected, scores);
    return { places, scores };
  }
}
