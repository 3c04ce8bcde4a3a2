import { advance, checkpoint } from '../../../threads/cancel.ts';
import type { Buckets } from '../../framework/buckets.ts';
import type { Criterion, Order } from '../../framework/order.ts';
import type { KeyTest } from './term-filter.ts';

export interface Picking {
  readonly size: number;
  readonly least: number;
  readonly order: Order;
  readonly byCount: boolean;
  readonly accepts: KeyTest | undefined;
  /** Keys to show even with no documents. */
  readonly extra: Iterable<number>;
}

/** In buckets, each of which may have a costly metric to work out. */
const CHECK_EVERY = 1024;

export const isByCount = ([{ by, sign }]: readonly Criterion[]) => by === '_count' && sign === -1;

/** An owner's first buckets, and how many documents are in the other ones that have enough. */
export function pick(
  buckets: Buckets,
  owner: number,
  { size, least, order, byCount, accepts, extra }: Picking,
) {
  const { counts, layout } = buckets;
  const { leading } = order;
  const best = order.first(size);
  const candidates = layout.bucketsOf(owner);
  let total = 0;
  // Nearly every bucket loses on the first criterion alone, and is passed over with no object made for it.
  let bar = Infinity;
  for (let at = 0; at < candidates.length; at++) {
    if (at % CHECK_EVERY === 0) checkpoint();
    const bucket = candidates[at];
    const count = counts[bucket];
    if (count < least || (accepts && (count === 0 || !accepts(layout.keyOf(bucket))))) continue;
    total += count;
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
  return { winners, others: winners.reduce((left, { bucket }) => left - counts[bucket], total) };
}
