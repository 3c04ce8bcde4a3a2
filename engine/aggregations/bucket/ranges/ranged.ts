import { z } from 'zod';
import { firstWhere } from '../../../columns/dictionary.ts';
import type { JsonObject } from '../../../protocol/json.ts';
import { checkLimit } from '../../../protocol/limits.ts';
import { flag, scalar } from '../../../protocol/options.ts';
import { checkpoint } from '../../../threads/cancel.ts';
import { intervalKeys } from '../../../values/intervals.ts';
import type { Measures } from '../../../values/measures.ts';
import { advanced } from '../../../values/open.ts';
import { Buckets } from '../../framework/buckets.ts';
import type { AggregationContext, Collector } from '../../framework/kind.ts';

/** The options of every kind that lists its ranges. */
export const rangesOptions = () => ({
  ranges: z
    .array(z.strictObject({ from: scalar().nullish(), to: scalar().nullish(), key: z.string().optional() }))
    .min(1, 'at least one range is required')
    .describe('Each takes in its `from` and leaves out its `to`.'),
  keyed: flag()
    .default(false)
    .meta({ description: 'Writes an object instead of a list.', ...advanced }),
});

/** The numbers from `from` up to `to`, and how their bucket is shown. */
export interface Range {
  readonly from: number;
  readonly to: number;
  readonly key: string;
  readonly body: JsonObject;
}

const ascending = (a: number, b: number) => (a < b ? -1 : Number(a > b));

export const byEnds = (a: Range, b: Range) => ascending(a.from, b.from) || ascending(a.to, b.to);

/** Deals ranges into as few layers as leave no two in a layer overlapping. */
function layersOf(ranges: readonly Range[]): number[][] {
  const layers: number[][] = [];
  for (const [key, { from, to }] of [...ranges.entries()].sort(([, a], [, b]) => byEnds(a, b))) {
    if (!(from < to)) continue;
    checkpoint();
    const free = layers.find((layer) => ranges[layer[layer.length - 1]].to <= from);
    if (free) free.push(key);
    else layers.push([key]);
  }
  return layers;
}

/** Shows the ranges in the order given. */
export function rangedCollector(
  measures: Measures,
  ranges: readonly Range[],
  keyed: boolean,
  context: AggregationContext,
): Collector {
  checkLimit('buckets', ranges.length);
  const buckets = new Buckets(context, { width: ranges.length });
  const keyers = layersOf(ranges).map((layer) => {
    checkpoint();
    const edges = [...new Set(layer.flatMap((key) => [ranges[key].from, ranges[key].to]))].filter(
      Number.isFinite,
    );
    const labels = new Int32Array(edges.length + 1).fill(-1);
    for (const key of layer) labels[firstWhere(0, edges.length, (at) => edges[at] > ranges[key].from)] = key;
    return intervalKeys(measures.extent, edges, labels);
  });
  return buckets.collector({
    collect(batch) {
      const entries = measures.entries(batch);
      if (entries) for (const keyer of keyers) buckets.collect(keyer(entries));
    },
    result(owner) {
      context.pass.countBuckets(ranges.length);
      const shown = ranges.map(({ key, body }, at) =>
        buckets.show(buckets.find(owner, at), keyed ? { ...body } : { key, ...body }, key),
      );
      return { body: {}, buckets: shown, keyed };
    },
  });
}
