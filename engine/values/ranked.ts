import { firstWhere, termCount } from '../columns/dictionary.ts';
import { kernel } from '../columns/kernel.ts';
import { Scratch } from '../columns/runs.ts';
import { allocate } from '../threads/budget.ts';
import { byPlace, type Batch, type Owners } from './batch.ts';
import { keyedAs, KeyResolver, type Keyed, type Keys } from './keys.ts';

export interface Ranking {
  readonly descending?: boolean;
  /** Where the key of documents with no value comes. Without it, they have no key. */
  readonly absent?: 'first' | 'last';
}

const rankKeys = kernel((keys: Int32Array, ranks: Int32Array | undefined, base: number, sign: number) => {
  for (let at = 0; at < keys.length; at++)
    keys[at] = base + Math.imul(sign, ranks === undefined ? keys[at] : ranks[keys[at]]);
});

/** Lists the entries of `found`, whose owners are `places` in the batch, with `absent` for each place that has none. */
const fillGaps = kernel(
  (
    docs: Int32Array,
    owners: Owners,
    places: Owners,
    found: Int32Array,
    absent: number,
    allDocs: Int32Array,
    allOwners: Int32Array,
    allKeys: Int32Array,
  ) => {
    let count = 0;
    for (let place = 0, next = 0; place < docs.length; place++) {
      do {
        allDocs[count] = docs[place];
        allOwners[count] = owners[place];
        allKeys[count++] = next < places.length && places[next] === place ? found[next++] : absent;
      } while (next < places.length && places[next] === place);
    }
    return count;
  },
);

/** Where the ordinals run through two dictionaries: all of them in their terms' order, and the place of each there. */
function interleaved(keys: Keys<unknown>): { order: Int32Array; ranks: Int32Array } | undefined {
  if (keys.dictionaries?.length !== 2) return undefined;
  const [order, ranks] = [allocate(Int32Array, keys.width), allocate(Int32Array, keys.width)];
  const split = termCount(keys.dictionaries[0]);
  for (let late = split, early = 0, rank = 0; late <= keys.width; late++) {
    const end = late < keys.width ? firstWhere(early, split, (key) => keys.compare(key, late) > 0) : split;
    while (early < end) order[rank++] = early++;
    if (late < keys.width) order[rank++] = late;
  }
  for (let rank = 0; rank < order.length; rank++) ranks[order[rank]] = rank;
  return { order, ranks };
}

/** Other keys in a chosen order, perhaps with one for no value. With a finite width, they ascend in that order. */
export class RankedKeys<Value> implements Keys<unknown> {
  readonly width: number;
  readonly #keys: Keys<Value>;
  readonly #ranking: Ranking;
  readonly #sorted: ReturnType<typeof interleaved>;
  /** A key is `base + sign * rank`. */
  readonly #base: number;
  readonly #sign: number;
  readonly #absent: number;
  readonly #resolver = new KeyResolver();
  readonly #filled = Array.from({ length: 3 }, () => new Scratch(Int32Array));

  constructor(keys: Keys<Value>, ranking: Ranking) {
    const { absent, descending } = ranking;
    const finite = Number.isFinite(keys.width);
    this.width = keys.width + Number(absent !== undefined);
    this.#keys = keys;
    this.#ranking = ranking;
    this.#sorted = interleaved(keys);
    this.#absent = absent === undefined ? -1 : absent === 'last' && finite ? keys.width : 0;
    this.#sign = descending && finite ? -1 : 1;
    this.#base = Number(this.#absent === 0) + (this.#sign < 0 ? keys.width - 1 : 0);
  }

  get descending(): boolean {
    return this.#ranking.descending ?? false;
  }

  read(batch: Batch): Keyed | undefined {
    if (this.#absent < 0) {
      const isPlain = this.#sign > 0 && !this.#sorted;
      return isPlain ? this.#keys.read(batch) : this.#ranked(batch);
    }
    const placed = byPlace(batch);
    const found = this.#ranked(placed);
    if (found?.owners === placed.owners) return keyedAs(batch, found.codes, false);
    const [places, keys] = found ? [found.owners, found.codes] : [new Int32Array(0), new Int32Array(0)];
    const lists = this.#filled.map((scratch) => scratch.take(batch.docs.length + places.length));
    const count = fillGaps(
      batch.docs,
      batch.owners,
      places,
      keys,
      this.#absent,
      lists[0],
      lists[1],
      lists[2],
    );
    const [docs, owners, codes] = lists.map((list) => list.subarray(0, count));
    return keyedAs({ ...batch, docs, owners }, codes, false);
  }

  /** The key that it stands for; undefined for no value. */
  inner(key: number): number | undefined {
    if (key === this.#absent) return undefined;
    const rank = (key - this.#base) * this.#sign + 0;
    return this.#sorted ? this.#sorted.order[rank] : rank;
  }

  value(key: number): Value | null {
    const inner = this.inner(key);
    return inner === undefined ? null : this.#keys.value(inner);
  }

  compare(a: number, b: number): number {
    if (Number.isFinite(this.width)) return a - b;
    const { absent, descending } = this.#ranking;
    const absence = Number(a === this.#absent) - Number(b === this.#absent);
    if (a === b || absence !== 0) return absent === 'last' ? absence : -absence;
    return (descending ? -1 : 1) * this.#keys.compare(a - this.#base, b - this.#base);
  }

  numbering(): readonly Value[] {
    return this.#keys.numbering?.() ?? [];
  }

  adopt(numbering: readonly Value[]): Int32Array | undefined {
    const own = this.#keys.adopt?.(numbering);
    if (!own || this.#base === 0) return own;
    const shifted = allocate(Int32Array, own.length + 1);
    for (let at = 0; at < own.length; at++) shifted[at + 1] = own[at] + 1;
    return shifted;
  }

  #ranked(batch: Batch) {
    const keyed = this.#keys.read(batch);
    const resolved = keyed && this.#resolver.resolve(keyed);
    if (resolved) rankKeys(resolved.codes, this.#sorted?.ranks, this.#base, this.#sign);
    return resolved;
  }
}
