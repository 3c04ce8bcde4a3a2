import { z } from 'zod';
import { Scratch } from '../../columns/runs.ts';
import { badRequest } from '../../protocol/errors.ts';
import { flag } from '../../protocol/options.ts';
import { ALL, ClauseScorer, matchCounted, NONE, selectAll } from '../matchers.ts';
import { commonOptions, defineQuery, queriesOption, type Query } from '../query.ts';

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
    if (needed > 0)
      required.push(...(needed === optional.length ? optional : [matchCounted(optional, needed)]));
    if (excluded.length > 0) required.push(matchCounted(excluded, 0, 0));

    required.sort((a, b) => Number(a.scripted ?? false) - Number(b.scripted ?? false));

    const scorer = new ClauseScorer();
    const [sumScratch, partScratch] = [new Scratch(Float64Array), new Scratch(Float32Array)];
    return {
      select: (docs) => selectAll(required, docs),
      score(docs, out) {
        const [sums, part] = [sumScratch.take(docs.length).fill(0), partScratch.take(docs.length)];
        for (const clause of scoring) {
          clause.score(docs, part);
          for (let at = 0; at < sums.length; at++) sums[at] += part[at];
        }
        for (const clause of optional) {
          const { places, scores } = scorer.score(clause, docs);
          for (let at = 0; at < places.length; at++) sums[places[at]] += scores[at];
        }
        out.set(sums);
      },
    };
  };
}

export const bool = defineQuery({
  summary: 'Combines queries.',
  example: { filter: [{ term: { service: 'checkout' } }], must_not: [{ term: { status: 200 } }] },
  options: () =>
    commonOptions().extend({
      filter: queriesOption().describe('All must match, without scoring.'),
      must: queriesOption().describe('All must match, and their scores add up.'),
      should: queriesOption().describe('Some must match, and their scores add up.'),
      must_not: queriesOption().describe('None may match.'),
      minimum_should_match: minimumShouldMatchOption(),
      adjust_pure_negative: flag()
        .refine(Boolean, 'only true is supported')
        .optional()
        .meta({ 'x-advanced': true }),
    }),
  compile(options, context) {
    const [must, filter, should, mustNot] = (['must', 'filter', 'should', 'must_not'] as const).map((role) =>
      options[role].map((clause, at) => context.compile(clause, [role, at])),
    );
    if (must.length + filter.length + should.length + mustNot.length === 0) return () => ALL;
    return combine({
      must,
      filter,
      should,
      mustNot,
      least: requiredClauses(options.minimum_should_match, should.length),
    });
  },
});
