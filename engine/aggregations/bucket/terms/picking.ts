import { kernel } from '../../../columns/kernel.ts';
import { advance } from '../../../threads/cancel.ts';
import type { Buckets } from '../../framework/buckets.ts';
import type { Counts } from '../../framework/counting.ts';
import { DenseLayout } from '../../framework/layouts.ts';
import type { Criterion, Order } from '../../framework/order.ts';
import type { KeyTest } from './term-filter.ts';

export interface Picking {
  readonly size: number;
  readonly least: number;
  readonly order: Order;
  readonly byCount: boolean;
  /** Of the keys under this number, the lower always wins a tie in the count. */
  readonly tiesSettled?: number;
  readonly accepts: KeyTest | undefined;
  /** Keys to show even with no documents. */
  readonly extra: Iterable<number>;
}

/** A bucket may have a costly metric to work out. */
const STEPS_PER_METRIC = 8;
/** After this many buckets, so few can still win that a loop of its own passes over the others. */
const MANY = 1024;

/** The first place from `from` on whose bucket has `floor` documents. Adds up those before it that have `least`. */
const skipSmaller = kernel(
  (
    counts: Counts,
    candidates: Int32Array,
    from: number,
    floor: number,
    least: number,
    total: Float64Array,
  ) => {
    let sum = 0;
    let at = from;
    for (; at < candidates.length && counts[candidates[at]] < floor; at++)
      sum += counts[candidates[at]] * +(counts[candidates[at]] >= least);
    total[0] += sum;
    return at;
  },
);

export const isByCount = ([{ by, sign }]: readonly Criterion[]) => by === '_count' && sign === -1;

/** An owner's first buckets, and how many documents are in the other ones that have enough. */
export function pick(
  buckets: Buckets,
  owner: number,
  { size, least, order, byCount, tiesSettled = 0, accepts, extra }: Picking,
) {
  const { counts, layout } = buckets;
  const { leading } = order;
  const best = order.first(size);
  const candidates = layout.bucketsOf(owner);
  const settled = candidates.subarray(0, layout instanceof DenseLayout ? tiesSettled : 0);
  const total = new Float64Array(1);
  // Nearly every bucket loses on the first criterion alone, and is passed over with no object made for it.
  let bar = Infinity;
  for (let at = 0; at < candidates.length; at++) {
    if (byCount && !accepts && at >= MANY) {
      const tiesLose = at < settled.length;
      const floor = Math.max(1, least, Number(tiesLose) - bar);
      if (counts[candidates[at]] < floor)
        at = skipSmaller(counts, tiesLose ? settled : candidates, at, floor, least, total);
    }
    if (at === candidates.length) break;
    advance(byCount ? 1 : STEPS_PER_METRIC);
    const bucket = candidates[at];
    const count = counts[bucket];
    if (count < least || (accepts && (count === 0 || !accepts(layout.keyOf(bucket))))) continue;
    total[0] += count;
    if ((byCount && -count > bar) || count === 0 || (leading && leading(bucket) > bar)) continue;
    if (best.offer({ key: layout.keyOf(bucket), bucket }) && leading && best.last)
      bar = leading(best.last.bucket);
  }
  for (const key of extra) {
    advance();
    if (counts[buckets.find(owner, key)] === 0 && (!accepts || accepts(key)))
      best.offer({ key, bucket: buckets.empty });
  }
  const winners = best.sorted();
  return { winners, others: winners.reduce((left, { bucket }) => left - counts[bucket], total[0]) };
}
