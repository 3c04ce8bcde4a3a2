import { z } from 'zod';
import { kernel } from '../columns/kernel.ts';
import { consecutive, Scratch } from '../columns/runs.ts';
import { badRequest } from '../protocol/errors.ts';
import {
  ALL,
  bestScore,
  ClauseScorer,
  matchAny,
  matchCounted,
  NONE,
  scoresEvenly,
  selectAll,
} from './matchers.ts';
import type { Matcher, Query } from './query.ts';

export interface Clauses {
  readonly must?: readonly Query[];
  readonly filter?: readonly Query[];
  readonly should?: readonly Query[];
  readonly mustNot?: readonly Query[];
  /** How many of `should` must match. With nothing else required, at least one must. */
  readonly least?: number;
}

export const minimumShouldMatchOption = () =>
  z
    .union([z.int(), z.string()])
    .optional()
    .describe('How many optional clauses must match: 2, -1, 75% or 3<90%.');

/** How many of `count` clauses a `minimum_should_match` requires. */
export function requiredClauses(rule: string | number | undefined, count: number): number {
  if (rule === undefined) return 0;
  let required = count;
  for (const part of String(rule)
    .trim()
    .replaceAll(/\s*<\s*/g, '<')
    .split(/\s+/)) {
    const [, over, amount, percent] = /^(?:(\d+)<)?([+-]?\d+)(%?)$/.exec(part) ?? [];
    if (amount === undefined) throw badRequest(`[minimum_should_match] cannot be [${rule}]`);
    if (over !== undefined && count <= Number(over)) break;
    const share = percent ? Math.trunc((count * Number(amount)) / 100) : Number(amount);
    required = Number(amount) < 0 ? count + share : share;
  }
  return Math.max(0, required);
}

export function combine({ must = [], filter = [], should = [], mustNot = [], least = 0 }: Clauses): Query {
  const needed = Math.max(least, Number(should.length > 0 && must.length + filter.length === 0));
  return (segment) => {
    const open = (queries: readonly Query[]) => queries.map((query) => query(segment));
    const [scoring, filters] = [open(must), open(filter)];
    const [optional, excluded] = [should, mustNot].map((queries) =>
      open(queries).filter((matcher) => matcher !== NONE),
    );
    const required = [...filters, ...scoring].filter((matcher) => matcher !== ALL);
    if (required.includes(NONE) || excluded.includes(ALL) || needed > optional.length) return NONE;
    const scored = [...scoring, ...optional];
    if (scored.length === 1 && filters.length + excluded.length === 0 && needed + scoring.length === 1)
      return scored[0];
    if (needed > 0)
      required.push(...(needed === optional.length ? optional : [matchCounted(optional, needed)]));
    if (excluded.length > 0) required.push(matchCounted(excluded, 0, 0));

    required.sort((a, b) => Number(a.scripted ?? false) - Number(b.scripted ?? false));

    const addOptional = summing(optional);
    const [sumScratch, partScratch] = [new Scratch(Float64Array), new Scratch(Float32Array)];
    return {
      even: optional.length === 0 && scoring.every(scoresEvenly),
      best: () => Math.fround(scored.reduce((sum, clause) => sum + bestScore(clause), 0)),
      select: (docs) => selectAll(required, docs),
      score(docs, out) {
        const [sums, part] = [sumScratch.take(docs.length).fill(0), partScratch.take(docs.length)];
        for (const clause of scoring) {
          clause.score(docs, part);
          addScores(part, undefined, sums);
        }
        addOptional(docs, sums);
        out.set(sums);
      },
    };
  };
}

const addScores = kernel((scores: Float32Array, places: Int32Array | undefined, sums: Float64Array) => {
  for (let at = 0; at < scores.length; at++) sums[places ? places[at] : at] += scores[at];
});

const addFromRun = kernel((runSums: Float64Array, docs: Int32Array, sums: Float64Array) => {
  for (let at = 0, first = docs[0]; at < docs.length; at++) sums[at] += runSums[docs[at] - first];
});

/** With a document in every so many rows, scoring all of a list's rows between them beats finding each in it. */
const DENSE = 16;

/** Adds the scores of clauses that each match only some of the documents. */
function summing(clauses: readonly Matcher[]): (docs: Int32Array, sums: Float64Array) => void {
  const [scorer, runScratch] = [new ClauseScorer(), new Scratch(Float64Array)];
  const areListed = clauses.length > 1 && clauses.every(({ listed }) => listed);
  function add(docs: Int32Array, sums: Float64Array): void {
    for (const clause of clauses) {
      const { places, scores } = scorer.score(clause, docs);
      addScores(scores, places, sums);
    }
  }
  return (docs, sums) => {
    const [first, end] = [docs[0], docs[docs.length - 1] + 1];
    if (!areListed || docs.length * DENSE < end - first) return add(docs, sums);
    const runSums = runScratch.take(end - first).fill(0);
    add(consecutive(first, end), runSums);
    addFromRun(runSums, docs, sums);
  };
}

/** Matches what any of the queries does. Scores by the best, plus `tieBreaker` times the others. */
export function best(queries: readonly Query[], tieBreaker = 0): Query {
  return (segment) => {
    const matchers = queries.map((query) => query(segment)).filter((matcher) => matcher !== NONE);
    const any = matchAny(matchers);
    if (matchers.length < 2) return any;
    const scorer = new ClauseScorer();
    const sumScratch = new Scratch(Float64Array);
    return {
      select: (docs) => any.select(docs),
      score(docs, greatest) {
        const sums = sumScratch.take(docs.length).fill(0);
        greatest.fill(0);
        for (const matcher of matchers) {
          const { places, scores } = scorer.score(matcher, docs);
          for (let at = 0; at < places.length; at++) {
            sums[places[at]] += scores[at];
            greatest[places[at]] = Math.max(greatest[places[at]], scores[at]);
          }
        }
        for (let at = 0; at < sums.length; at++) greatest[at] += (sums[at] - greatest[at]) * tieBreaker;
      },
    };
  };
}
