import { intervalKeys } from '../../../values/intervals.ts';
import type { Measures } from '../../../values/measures.ts';
import { Buckets } from '../../framework/buckets.ts';
import type { AggregationContext, AggregationNode } from '../../framework/kind.ts';
import type { Accumulator } from '../../metric/results/numbers.ts';

/** The buckets between edges that an earlier pass chose. Key `k` runs from edge `k` up to the next. */
export function bucketsBetween(
  edges: readonly number[],
  measures: Measures,
  context: AggregationContext,
  nodes?: readonly AggregationNode[],
) {
  const buckets = new Buckets(context, { width: edges.length - 1 }, nodes);
  const labels = new Int32Array(edges.length + 1).map((_, interval) =>
    interval < edges.length ? interval - 1 : -1,
  );
  const keyOf = intervalKeys(measures.extent, edges, labels);
  const gatherer: Accumulator = buckets.collector({
    collect(batch) {
      const entries = measures.entries(batch);
      buckets.collect(entries && keyOf(entries));
    },
    result: () => ({ body: {} }),
  });
  return { buckets, gatherer };
}
