import { badRequest } from '../../protocol/errors.ts';
import { LIMITS } from '../../protocol/limits.ts';
import { integer } from '../../protocol/options.ts';
import { advanced, NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation, type AggregationContext, type AggregationNode } from '../framework/kind.ts';
import { hasBuckets } from '../framework/pipelines.ts';
import { exactDistribution } from '../metric/distributions/distribution.ts';
import { metric, printerOf, writeNumber } from '../metric/results/numbers.ts';
import { quantiles } from '../metric/distributions/sample.ts';
import { stats } from '../metric/stats.ts';
import { bucketsBetween } from './histograms/planned.ts';

/** The clusters are found among this many evenly spaced quantiles for each bucket. */
const POINTS_PER_BUCKET = 64;
const ROUNDS = 50;

/** No request can give an aggregation this name. */
const OWN_STATS = '>stats';

const midpoints = (values: readonly number[]) =>
  values.slice(1).map((value, at) => values[at] / 2 + value / 2);

/** Moves the edges among ascending points by k-means. `scatter` sums the squared distances to their centres. */
function settle(points: readonly number[], start: number[]) {
  let [edges, scatter] = [start, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const all: number[][] = [[], ...edges.map(() => [])];
    for (let at = 0, cluster = 0; at < points.length; at++) {
      while (cluster < edges.length && points[at] >= edges[cluster]) cluster++;
      all[cluster].push(points[at]);
    }
    const clusters = all.filter((own) => own.length > 0);
    const centres = clusters.map((own) => own.reduce((a, b) => a + b) / own.length);
    edges = midpoints(centres);
    scatter = clusters.reduce((sum, own, at) => own.reduce((a, b) => a + (b - centres[at]) ** 2, sum), 0);
  }
  return { edges, scatter };
}

/** Where to cut ascending points into at most `count` clusters. Even shares alone miss small, distant ones. */
function clusterEdges(points: readonly number[], count: number): number[] {
  const distinct = [...new Set(points)];
  const cuts = midpoints(distinct);
  if (distinct.length <= count) return [-Infinity, ...cuts, Infinity];
  const widthOf = (cut: number) => distinct[cut + 1] - distinct[cut];
  const widestGaps = [...cuts.keys()].sort((a, b) => widthOf(b) - widthOf(a)).slice(0, count - 1);
  const evenShares = widestGaps.map((_, at) => Math.floor(((at + 1) / count) * distinct.length) - 1);
  const [a, b] = [evenShares, widestGaps].map((start) =>
    settle(
      points,
      start.map((cut) => cuts[cut]).sort((x, y) => x - y),
    ),
  );
  return [-Infinity, ...(b.scatter < a.scatter ? b : a).edges, Infinity];
}

const isUnderSeveral = ({ parent }: AggregationContext): boolean =>
  parent !== undefined && (hasBuckets(parent.node) || isUnderSeveral(parent));

export const variableWidthHistogram = defineAggregation({
  summary: 'Buckets along a number, each around a cluster of values.',
  role: 'bucket',
  shape: 'number-buckets',
  fields: NUMERIC,
  example: { field: 'latency_ms', buckets: 8 },
  options: () =>
    valueOptions().extend({
      buckets: integer(1, LIMITS.buckets.most).default(10).describe('The most buckets to make.'),
      shard_size: integer(2)
        .optional()
        .meta({ description: 'Has no effect.', ...advanced }),
      initial_buffer: integer(1)
        .optional()
        .meta({ description: 'Has no effect.', ...advanced }),
    }),
  // The first pass finds the clusters from the whole distribution, so the order of the documents does not matter.
  collector(options, context) {
    if (isUnderSeveral(context)) throw badRequest('cannot stand under an aggregation with several buckets');
    const { node, pass } = context;
    const values = openValues(options, context, NUMERIC);
    const edges = pass.recall(node) as number[] | undefined;
    if (!edges) {
      const distribution = exactDistribution(values, context);
      const count = Math.min(POINTS_PER_BUCKET * options.buckets, LIMITS.buckets.most);
      return metric(distribution, {
        result(owner) {
          const points = quantiles(
            distribution.sample(owner),
            Array.from({ length: count + 1 }, (_, at) => at / count),
          );
          pass.revisit(node, Number.isNaN(points[0]) ? [0, 1] : clusterEdges(points, options.buckets));
          return { body: {}, buckets: [] };
        },
      });
    }
    const own: AggregationNode = { ...node, name: OWN_STATS, type: 'stats', kind: stats, children: [] };
    const { buckets, gatherer } = bucketsBetween(edges, values, context, [own, ...node.children]);
    const print = printerOf(values, options);
    return metric(gatherer, {
      result(owner) {
        const filled = edges
          .slice(1)
          .map((_, key) => buckets.find(owner, key))
          .filter((bucket) => buckets.counts[bucket] > 0);
        pass.countBuckets(filled.length);
        const shown = filled.map((bucket) => buckets.show(bucket, {}));
        for (const { body, answers } of shown) {
          const { min, avg, max } = answers.get(OWN_STATS)!.body;
          for (const [name, value] of Object.entries({ min, key: avg, max }))
            writeNumber(body, name, Number(value), print);
          answers.delete(OWN_STATS);
        }
        return { body: {}, buckets: shown };
      },
    });
  },
});
