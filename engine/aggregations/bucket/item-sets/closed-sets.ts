import { Best } from '../../../columns/best.ts';
import { advance, checkpoint } from '../../../threads/cancel.ts';

/** Some items, numbered from 0, and how many documents have them all. */
export interface ItemSet {
  readonly items: readonly number[];
  readonly count: number;
}

export interface Wanted {
  readonly size: number;
  readonly leastCount: number;
  readonly leastItems: number;
}

const byCountThenLength = (a: ItemSet, b: ItemSet) =>
  b.count - a.count ||
  b.items.length - a.items.length ||
  a.items.reduce((order, item, at) => order || item - b.items[at], 0);

/**
 * The most frequent closed sets: those that no item can join without losing documents.
 *
 * Each is reached once, from the closed set of its lower items, as in the LCM algorithm of Uno, Kiyomi and Arimura.
 * The search is quickest when lower items are more frequent, since the bar then rises early.
 */
export function closedSets(baskets: readonly ItemSet[], { size, leastCount, leastItems }: Wanted): ItemSet[] {
  const best = new Best(size, byCountThenLength);

  /** `holders` are the baskets with all of `before` and with `added`. */
  function extend(holders: readonly ItemSet[], before: ReadonlySet<number>, added: number): void {
    checkpoint();
    const counts: number[] = [];
    let count = 0;
    for (const basket of holders) {
      advance();
      count += basket.count;
      for (const item of basket.items) counts[item] = (counts[item] ?? 0) + basket.count;
    }
    const present = Object.keys(counts).map(Number);
    const items = present.filter((item) => counts[item] === count);
    if (count < leastCount || items.some((item) => item < added && !before.has(item))) return;
    if (items.length >= leastItems) best.offer({ items, count });
    const closed = new Set(items);
    for (const item of present) {
      if (item <= added || closed.has(item) || counts[item] < Math.max(leastCount, best.last?.count ?? 0))
        continue;
      extend(
        holders.filter((basket) => basket.items.includes(item)),
        closed,
        item,
      );
    }
  }

  extend(baskets, new Set(), -1);
  return best.sorted();
}
