import { kernel } from '../columns/kernel.ts';
import { PairTable } from '../columns/pair-table.ts';
import { Scratch } from '../columns/runs.ts';
import { allocate } from '../threads/budget.ts';
import { byPlace, type Batch, type Owners } from './batch.ts';
import { keyedAs, KeyResolver, type Keyed, type Keys } from './keys.ts';

const MOST_KEYS = 2 ** 31 - 1;

const appendKeys = kernel(
  (heads: Int32Array | undefined, width: number, keys: Int32Array, places: Owners) => {
    for (let at = 0; heads !== undefined && at < keys.length; at++)
      keys[at] = (Math.imul(heads[places[at]], width) + keys[at]) | 0;
  },
);

const gather = kernel((items: Owners, places: Owners, gathered: Int32Array) => {
  for (let at = 0; at < places.length; at++) gathered[at] = items[places[at]];
});

/** Lists the entries whose keys lie from `low` to `high`. A key under `low` wraps round to a large distance. */
const findWithin = kernel((keys: Int32Array, low: number, high: number, found: Int32Array) => {
  let count = 0;
  for (let at = 0; at < keys.length; at++) {
    found[count] = at;
    count += Number((keys[at] - low) >>> 0 <= high - low);
  }
  return count;
});

type Resolved = Keyed & { readonly codes: Int32Array };

/** Adds one more part to the keys of the parts before it. */
class Level {
  /** Of the keys so far. While it is finite, a key has the parts' keys as its digits. */
  readonly width: number;
  readonly part: Keys<unknown>;
  /** Numbers the pairs of a key so far and the part's, where digits would not fit. */
  readonly pairs: PairTable | undefined;
  low = 0;
  high = Infinity;
  readonly #resolver = new KeyResolver();
  readonly #owners = new Scratch(Int32Array);
  readonly #kept = Array.from({ length: 4 }, () => new Scratch(Int32Array));

  constructor(part: Keys<unknown>, widthBefore: number) {
    this.part = part;
    this.width = widthBefore * part.width <= MOST_KEYS ? widthBefore * part.width : Infinity;
    this.pairs = this.width === Infinity ? new PairTable() : undefined;
  }

  /** `heads` are the keys so far, one for each entry of the batch. */
  read(batch: Batch, heads: Int32Array | undefined): Resolved | undefined {
    const placed = byPlace(batch);
    const keyed = this.part.read(placed);
    const resolved = keyed && this.#resolver.resolve(keyed);
    if (!resolved) return undefined;
    const { pairs } = this;
    let { docs, owners: places, codes: keys } = resolved;
    if (pairs)
      for (let at = 0; at < keys.length; at++)
        keys[at] = pairs.intern(heads ? heads[places[at]] : 0, keys[at]);
    else appendKeys(heads, this.part.width, keys, places);

    if (this.low > 0 || this.high < this.width - 1) {
      const found = this.#kept[3].take(keys.length);
      const count =
        this.high < this.low ? 0 : findWithin(keys, this.low, Math.min(this.high, MOST_KEYS), found);
      if (count === 0) return undefined;
      [docs, places, keys] = [docs, places, keys].map((list, at) => {
        const kept = this.#kept[at].take(count);
        gather(list, found.subarray(0, count), kept);
        return kept;
      });
    }
    const owners = places === placed.owners ? batch.owners : this.#ownersAt(places, batch);
    return keyedAs({ segment: batch.segment, docs, owners, uniform: batch.uniform }, keys, false) as Resolved;
  }

  #ownersAt(places: Owners, { owners, uniform }: Batch): Int32Array {
    const found = this.#owners.take(places.length);
    if (uniform) return found.fill(owners[0]);
    gather(owners, places, found);
    return found;
  }
}

interface LevelNumbering {
  readonly heads: Int32Array;
  readonly keys: Int32Array;
  readonly part: readonly unknown[] | undefined;
}

/** A key for each combination of a document's keys in several parts. A document that lacks one part has none. */
export class TupleKeys implements Keys<unknown> {
  readonly width: number;
  /** How many of the first parts fit into one number, as its digits. Only those can be bounded. */
  readonly digits: number;
  readonly #levels: Level[] = [];

  constructor(parts: readonly Keys<unknown>[]) {
    let width = 1;
    for (const part of parts) {
      const level = new Level(part, width);
      this.#levels.push(level);
      width = level.width;
    }
    this.width = width;
    this.digits = this.#levels.filter(({ pairs }) => !pairs).length;
  }

  read(batch: Batch): Keyed | undefined {
    let keyed: Resolved | undefined;
    for (const level of this.#levels) {
      keyed = level.read(keyed ?? batch, keyed?.codes);
      if (!keyed) break;
    }
    return keyed;
  }

  /**
   * From now on drops the combinations whose first `digits` keys come before, or after, the given ones.
   * A document that is out by its first part is never read in the others.
   */
  bound(end: 'low' | 'high', keys: readonly number[]): void {
    for (let at = 0, key = 0; at < this.digits; at++) {
      key = key * this.#levels[at].part.width + keys[at];
      this.#levels[at][end] = key;
    }
  }

  /** The key in each part. */
  value(key: number): number[] {
    const keys = Array<number>(this.#levels.length);
    for (let at = keys.length - 1, head = key; at >= 0; at--) {
      const { pairs, part } = this.#levels[at];
      keys[at] = pairs ? pairs.seconds[head] : head % part.width;
      head = pairs ? pairs.firsts[head] : Math.floor(head / part.width);
    }
    return keys;
  }

  compare(a: number, b: number): number {
    return this.#compare(this.#levels.length - 1, a, b);
  }

  numbering(): LevelNumbering[] {
    return this.#levels.slice(this.digits).map(({ pairs, part }) => ({
      heads: pairs!.firsts.subarray(0, pairs!.size),
      keys: pairs!.seconds.subarray(0, pairs!.size),
      part: part.numbering?.(),
    }));
  }

  adopt(numbering: readonly LevelNumbering[]): Int32Array | undefined {
    let ownHeads: Int32Array | undefined;
    for (const [step, { heads, keys, part: theirs }] of numbering.entries()) {
      const { pairs, part } = this.#levels[this.digits + step];
      const ownKeys = theirs && part.adopt?.(theirs);
      const own = allocate(Int32Array, keys.length);
      for (let at = 0; at < own.length; at++)
        own[at] = pairs!.intern(
          ownHeads ? ownHeads[heads[at]] : heads[at],
          ownKeys ? ownKeys[keys[at]] : keys[at],
        );
      ownHeads = own;
    }
    return ownHeads;
  }

  #compare(level: number, a: number, b: number): number {
    if (a === b) return 0;
    const { pairs, part } = this.#levels[level];
    if (pairs) {
      const { firsts, seconds } = pairs;
      return this.#compare(level - 1, firsts[a], firsts[b]) || part.compare(seconds[a], seconds[b]);
    }
    const { width } = part;
    return (
      this.#compare(level - 1, Math.floor(a / width), Math.floor(b / width)) ||
      part.compare(a % width, b % width)
    );
  }
}
