import { z } from 'zod';
import { isConsecutive, Scratch } from '../../columns/runs.ts';
import { badRequest } from '../../protocol/errors.ts';
import { number } from '../../protocol/options.ts';
import type { Segment } from '../../segment/segment.ts';
import { ALL, everything, keeping, locate, NONE, selectAll } from '../matchers.ts';
import {
  anyCase,
  commonOptions,
  defineQuery,
  queryOption,
  unsought,
  type Query,
  type QueryContext,
} from '../query.ts';
import { compileFunction, functionOptions, type ScoreFunction } from '../score-functions.ts';

const COMBINATIONS = {
  multiply: (a: number, b: number) => a * b,
  sum: (a: number, b: number) => a + b,
  avg: (a: number, b: number) => (a + b) / 2,
  max: Math.max,
  min: Math.min,
  replace: (_: number, b: number) => b,
};

const SCORE_MODES = ['multiply', 'sum', 'avg', 'first', 'max', 'min'] as const;

const options = () =>
  commonOptions().extend({
    query: queryOption().optional().describe('Selects the documents, and gives them their first score.'),
    functions: z
      .array(
        functionOptions().extend({
          filter: queryOption().optional().describe('The documents to which the function applies.'),
          _name: commonOptions().shape._name,
        }),
      )
      .optional()
      .describe('The functions, if there are several or one has a filter.'),
    ...functionOptions().shape,
    score_mode: anyCase(SCORE_MODES).default('multiply').describe('How the functions’ values are combined.'),
    boost_mode: anyCase(Object.keys(COMBINATIONS) as (keyof typeof COMBINATIONS)[])
      .default('multiply')
      .describe('How that is combined with the query’s score.'),
    max_boost: number().optional().describe('The most that the functions give together.'),
    min_score: number().optional().describe('Drops the documents that score less.'),
  });

type Options = z.output<ReturnType<typeof options>>;

interface Weighted extends ScoreFunction {
  readonly filter: Query | undefined;
  readonly weight: number;
}

function compileFunctions(given: Options, context: QueryContext): Weighted[] {
  const alone = compileFunction(given, context, context.path);
  if (alone && given.functions) throw badRequest('give [functions] or one function, not both');
  if (alone) return [{ ...alone, filter: undefined, weight: Math.fround(given.weight ?? 1) }];
  return (given.functions ?? []).map((entry, at) => {
    const path = [...context.path, 'functions', at];
    const compiled = compileFunction(entry, context, path);
    if (!compiled) throw badRequest('needs a function or a [weight]', path);
    const { filter: json, weight = 1, _name } = entry;
    const filter =
      json && !json.match_all
        ? unsought(context, () => context.compile(json, ['functions', at, 'filter']))
        : undefined;
    if (_name !== undefined) context.named.set(_name, filter ?? everything);
    return { ...compiled, filter, weight: Math.fround(weight) };
  });
}

/** What the functions give together, for documents with the query's `scores`. It is 1 where none applies. */
function openFunctions(functions: readonly Weighted[], mode: Options['score_mode'], segment: Segment) {
  const opened = functions.map((entry) => ({
    fill: entry.open(segment),
    filter: entry.filter?.(segment) ?? ALL,
    weight: entry.weight,
  }));
  const [totalScratch, weightScratch, valueScratch] = Array.from(
    { length: 3 },
    () => new Scratch(Float64Array),
  );
  const [placeScratch, scoreScratch] = [new Scratch(Int32Array), new Scratch(Float32Array)];
  const isSum = mode === 'sum' || mode === 'avg';
  const fold = mode === 'first' ? COMBINATIONS.replace : COMBINATIONS[isSum ? 'sum' : mode];
  return (docs: Int32Array, scores: Float32Array): Float64Array => {
    const totals = totalScratch.take(docs.length).fill(1);
    // The weights of the functions that have applied; NaN before the first.
    const weights = weightScratch.take(docs.length).fill(NaN);
    for (const { fill, filter, weight } of opened) {
      const open = mode === 'first' ? docs.filter((_, at) => Number.isNaN(weights[at])) : docs;
      const matches = selectAll([filter], open);
      const [places, given, values] = [
        placeScratch.take(matches.length),
        scoreScratch.take(matches.length),
        valueScratch.take(matches.length),
      ];
      if (matches.length === 0) continue;
      locate(docs, matches, isConsecutive(docs), places);
      for (let at = 0; at < places.length; at++) given[at] = scores[places[at]];
      fill(values, matches, given);
      for (let at = 0; at < places.length; at++) {
        const place = places[at];
        const isFirst = Number.isNaN(weights[place]);
        totals[place] = isFirst ? values[at] * weight : fold(totals[place], values[at] * weight);
        weights[place] = isFirst ? weight : weights[place] + weight;
      }
    }
    for (let at = 0; isSum && at < totals.length; at++) {
      totals[at] = weights[at] > 0 ? totals[at] / (mode === 'avg' ? weights[at] : 1) : 1;
    }
    return totals;
  };
}

export const functionScore = defineQuery({
  summary: 'Changes the scores of a query by functions of each document.',
  example: {
    query: { match: { message: 'timeout' } },
    field_value_factor: { field: 'latency_ms', modifier: 'log1p' },
  },
  options,
  compile(given, context) {
    const inner = given.query ? context.compile(given.query, ['query']) : everything;
    const functions = compileFunctions(given, context);
    const mode = functions.length === 1 && !functions[0].filter ? 'first' : given.score_mode;
    const combination = functions.length > 0 ? COMBINATIONS[given.boost_mode] : (score: number) => score;
    const needsScores =
      given.boost_mode !== 'replace' ||
      functions.length === 0 ||
      functions.some((entry) => entry.needsScores);
    const [most, least] = [given.max_boost, given.min_score].map((limit) => limit && Math.fround(limit));
    // Elasticsearch boosts the inner query, not the result. The framework's multiplication is undone here.
    const boost = context.boost || 1;
    return (segment) => {
      const matcher = inner(segment);
      if (matcher === NONE) return NONE;
      const totalsOf = openFunctions(functions, mode, segment);
      const [docScratch, scoreScratch] = [new Scratch(Int32Array), new Scratch(Float32Array)];
      function scoreBoosted(docs: Int32Array, scores: Float32Array): void {
        if (needsScores) matcher.score(docs, scores);
        for (let at = 0; at < scores.length; at++) scores[at] *= boost;
        const totals = totalsOf(docs, scores);
        for (let at = 0; at < scores.length; at++) {
          scores[at] = combination(scores[at], Math.min(totals[at], most ?? Infinity));
          if (scores[at] >= 0 && totals[at] >= 0) continue;
          throw badRequest(`a function gave ${totals[at]}, and a score must be 0 or more`, context.path);
        }
      }
      const passing = keeping((candidates, kept) => {
        const matches = matcher.select(candidates);
        const [docs, scores] = [docScratch.take(matches.length), scoreScratch.take(matches.length)];
        // Copied, since scoring may select again and so write over what the query returned.
        docs.set(matches);
        if (docs.length > 0) scoreBoosted(docs, scores);
        let count = 0;
        for (let at = 0; at < docs.length; at++) if (scores[at] >= least!) kept[count++] = docs[at];
        return count;
      });
      return {
        select: (docs) => (least === undefined ? matcher : passing).select(docs),
        score(docs, scores) {
          scoreBoosted(docs, scores);
          for (let at = 0; at < scores.length; at++) scores[at] /= boost;
        },
      };
    };
  },
});
