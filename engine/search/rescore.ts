import { z } from 'zod';
import { Shards } from '../aggregations/framework/shards.ts';
import type { HitsContext } from '../hits/context.ts';
import type { Criterion } from '../hits/criterion.ts';
import { plainRanking, type Ranking } from '../hits/ranking.ts';
import type { RankedDoc, TopDocsState } from '../hits/top-docs.ts';
import { LIMITS } from '../protocol/limits.ts';
import { integer, number, oneOrMany } from '../protocol/options.ts';
import { compileQuery } from '../query/compile.ts';
import { queryOption, type Query } from '../query/query.ts';
import { pinning } from '../threads/cache.ts';

const MODES = {
  total: (a: number, b: number) => a + b,
  multiply: (a: number, b: number) => a * b,
  avg: (a: number, b: number) => (a + b) / 2,
  max: Math.max,
  min: Math.min,
};

const rescorer = () =>
  z.strictObject({
    window_size: integer(0, LIMITS.resultWindow.most)
      .default(10)
      .describe('How many of each shard’s best hits.'),
    query: z.strictObject({
      rescore_query: queryOption(),
      query_weight: number().default(1).describe('Multiplies the first score.'),
      rescore_query_weight: number().default(1).describe('Multiplies the second score.'),
      score_mode: z.enum(['total', 'multiply', 'avg', 'max', 'min']).default('total'),
    }),
  });

export const rescoreOption = () =>
  oneOrMany(rescorer()).optional().describe('Scores the best hits again, by a second query.');

type Rescorer = z.output<ReturnType<typeof rescorer>>;

const byScore = (a: RankedDoc, b: RankedDoc) =>
  b.values[0][0] - a.values[0][0] || a.segment - b.segment || a.row - b.row;

/** The scores of those of the documents that the query matches. */
function scoresAmong(docs: readonly RankedDoc[], query: Query, { segments }: HitsContext) {
  const scores = new Map<RankedDoc, number>();
  for (const [place, own] of Map.groupBy(docs, ({ segment }) => segment)) {
    pinning(() => {
      const matcher = query(segments[place]);
      const score = new Float32Array(1);
      for (const doc of own) {
        const row = Int32Array.of(doc.row);
        if (matcher.select(row).length === 0) continue;
        matcher.score(row, score);
        scores.set(doc, score[0]);
      }
    });
  }
  return scores;
}

/** Gives a function that reorders hits that are ranked by score. Each rescorer works on the order of the one before. */
function compileRescore(rescorers: readonly Rescorer[], context: HitsContext) {
  const steps = rescorers.map(({ window_size: window, query: options }, nth) => {
    const { open } = compileQuery(options.rescore_query, ['rescore', nth, 'query', 'rescore_query'], context);
    return (ranked: readonly RankedDoc[]): RankedDoc[] => {
      const seconds = scoresAmong(ranked.slice(0, window), open, context);
      const rescored = ranked.map((doc): RankedDoc => {
        const [first, second] = [doc.values[0][0] * options.query_weight, seconds.get(doc)];
        const score =
          second === undefined
            ? first
            : MODES[options.score_mode](first, second * options.rescore_query_weight);
        return { ...doc, values: [[Math.fround(score), 0]] };
      });
      return rescored.sort(byScore);
    };
  });
  return (ranked: RankedDoc[]) => steps.reduce((docs, step) => step(docs), ranked);
}

/** The first `size` hits once each shard has scored its own best again. */
export function rescoredRanking(
  rescorers: readonly Rescorer[],
  criteria: readonly Criterion[],
  size: number,
  context: HitsContext,
): Ranking<TopDocsState[]> {
  const rescore = compileRescore(rescorers, context);
  const window = Math.max(size, ...rescorers.map(({ window_size }) => window_size));
  const shards = new Shards(context.segments);
  const rankings = shards.list.map(() => plainRanking(criteria, window, context));
  return {
    collect: (batch) => rankings[shards.of(batch.segment)].collect(batch),
    excludes: (segment, start, end) => rankings[shards.of(segment)].excludes(segment, start, end),
    leadsAtEnd: () => false,
    state: () => rankings.map((ranking) => ranking.state()),
    merge: (states) => rankings.forEach((ranking, shard) => ranking.merge(states[shard])),
    sorted: () =>
      rankings
        .flatMap((ranking) => rescore(ranking.sorted()))
        .sort(byScore)
        .slice(0, size),
  };
}
