import { BLOCK } from '../../columns/column.ts';
import type { Segment } from '../../segment/segment.ts';
import { charge } from '../../threads/budget.ts';
import { pinning } from '../../threads/cache.ts';
import { checkpoint } from '../../threads/cancel.ts';
import type { Batch, Owners } from '../../values/batch.ts';
import { Buckets } from './buckets.ts';
import type { AggregationContext, Collector } from './kind.ts';

/** Cuts some ascending rows of a segment, and their owners, into batches that each lie within a block. */
export function replay(
  segment: Segment,
  docs: Int32Array,
  owners: Int32Array,
  visit: (batch: Batch) => void,
): void {
  pinning(() => {
    for (let start = 0, end = 0; start < docs.length; start = end) {
      checkpoint();
      const limit = docs[start] - (docs[start] % BLOCK) + BLOCK;
      while (end < docs.length && docs[end] < limit) end++;
      visit({
        segment,
        docs: docs.subarray(start, end),
        owners: owners.subarray(start, end),
        uniform: false,
      });
    }
  });
}

/** Gathers from every thread before it can tell which documents its bucket holds. */
export interface Chooser<State> extends Pick<Collector<State>, 'collect' | 'state' | 'merge'> {
  /** Visits the documents of each owner's bucket. */
  choose(visit: (batch: Batch) => void): void;
}

/** The collector of a kind with a single bucket, whose children run once the states have merged. */
export function lateBucket<State>(context: AggregationContext, chooser: Chooser<State>): Collector<State> {
  const buckets = new Buckets(context, { width: 1 });
  let pending = false;
  function settle(): void {
    if (!pending) return;
    pending = false;
    chooser.choose((batch) => buckets.collectKey(batch, 0));
  }
  context.pass.postpone(context.node, settle);
  return {
    inner: buckets,
    grow: (owners) => buckets.grow(owners),
    collect(batch) {
      pending = true;
      chooser.collect(batch);
    },
    state: () => chooser.state(),
    merge(state, owners) {
      pending = true;
      chooser.merge(state, owners);
    },
    result(owner) {
      settle();
      return buckets.show(owner, {});
    },
  };
}

interface Recorded {
  /** Its place among the search's segments. */
  readonly segment: number;
  readonly docs: Int32Array;
  readonly owners: Int32Array;
}

/** Runs a kind whose answer depends on the order of the documents: on one thread, in the order of the index. */
export function inIndexOrder(
  { segments, pass }: AggregationContext,
  collector: Collector,
): Collector<Recorded[]> {
  const recorded: Recorded[] = [];
  const keep = (segment: number, docs: Int32Array, owners: Owners) => {
    charge(2 * docs.byteLength);
    recorded.push({ segment, docs: docs.slice(), owners: new Int32Array(owners) });
  };
  return {
    typedName: collector.typedName,
    grow: (owners) => collector.grow(owners),
    collect: ({ segment, docs, owners }) => keep(segments.indexOf(segment), docs, owners),
    state: () => recorded,
    merge(state, own) {
      for (const { segment, docs, owners } of state)
        keep(
          segment,
          docs,
          owners.map((owner) => own[owner]),
        );
    },
    result(owner) {
      const waiting = recorded.splice(0).sort((a, b) => a.segment - b.segment || a.docs[0] - b.docs[0]);
      for (const [place, own] of Map.groupBy(waiting, ({ segment }) => segment)) {
        pinning(() => {
          for (const { docs, owners } of own) {
            checkpoint();
            collector.collect({ segment: segments[place], docs, owners, uniform: false });
          }
        });
      }
      if (waiting.length > 0) pass.settle();
      return collector.result(owner);
    },
  };
}
