import { countBits, wordsFor } from '../../../columns/bitset.ts';
import type { Codes } from '../../../columns/column.ts';
import { kernel } from '../../../columns/kernel.ts';
import { isConsecutive } from '../../../columns/runs.ts';
import { grown, taskAllowance } from '../../../threads/budget.ts';
import { mayTake } from '../../../threads/shortcuts.ts';
import type { Batch, Owners } from '../../../values/batch.ts';
import { KeyResolver, type Keys } from '../../../values/keys.ts';
import type { AggregationContext } from '../../framework/kind.ts';
import { OwnedValues, type Chunk } from '../../framework/owned-values.ts';
import type { Accumulator } from '../results/numbers.ts';

/** Each owner's distinct keys. */
export interface DistinctKeys extends Accumulator {
  count(owner: number): number;
  /** Visits each of an owner's keys once. */
  visit(owner: number, visitor: (key: number) => void): void;
}

/** Past this, clearing and merging the bitsets costs more than listing every value does. */
const MOST_BYTES_PER_ROW = 32;
const ALWAYS_SMALL = 2 ** 14;

export function distinctKeys(keys: Keys<unknown>, { owners, rows }: AggregationContext): DistinctKeys {
  const bytes = (owners * keys.width) / 8;
  const fits = bytes <= Math.min(Math.max(ALWAYS_SMALL, MOST_BYTES_PER_ROW * rows), taskAllowance() / 4);
  return fits && mayTake('distinct bitsets') ? new KeyBitsets(keys) : new KeyLists(keys);
}

const markKeys = kernel(
  (
    codes: Codes,
    positions: Int32Array,
    dense: boolean,
    base: number,
    step: number,
    owners: Owners,
    uniform: boolean,
    words: number,
    bits: Int32Array,
  ) => {
    const first = positions[0];
    const start = Math.imul(owners[0], words);
    for (let at = 0; at < positions.length; at++) {
      const key = (base + codes[dense ? (first + at) | 0 : positions[at]] * step) | 0;
      bits[((uniform ? start : Math.imul(owners[at], words)) + (key >>> 5)) | 0] |= 1 << key;
    }
  },
);

/** A bit for every pair of an owner and a key. */
class KeyBitsets implements DistinctKeys {
  readonly #keys: Keys<unknown>;
  readonly #words: number;
  #bits = new Int32Array(0);

  constructor(keys: Keys<unknown>) {
    this.#keys = keys;
    this.#words = wordsFor(keys.width);
  }

  grow(owners: number): void {
    this.#bits = grown(this.#bits, owners * this.#words);
  }

  collect(batch: Batch): void {
    const keyed = this.#keys.read(batch);
    if (!keyed) return;
    const { codes, positions, base, step, owners, uniform } = keyed;
    markKeys(
      codes,
      positions,
      isConsecutive(positions),
      base,
      step,
      owners,
      uniform,
      this.#words,
      this.#bits,
    );
  }

  state(): Int32Array {
    return this.#bits;
  }

  merge(theirs: Int32Array, owners: Int32Array): void {
    const [bits, words] = [this.#bits, this.#words];
    for (let owner = 0; owner < owners.length; owner++) {
      const [from, to] = [owner * words, owners[owner] * words];
      for (let word = 0; word < words; word++) bits[to + word] |= theirs[from + word];
    }
  }

  count(owner: number): number {
    return countBits(this.#bits, owner * this.#words, (owner + 1) * this.#words);
  }

  visit(owner: number, visitor: (key: number) => void): void {
    for (let at = 0; at < this.#words; at++) {
      for (let word = this.#bits[owner * this.#words + at]; word !== 0; word &= word - 1) {
        visitor(at * 32 + 31 - Math.clz32(word & -word));
      }
    }
  }
}

interface ListsState {
  readonly chunks: readonly Chunk<Int32Array>[];
  readonly numbering: readonly unknown[] | undefined;
}

/** Every key as it came. Repeats are dropped when an owner is read, which is quicker than hashing each pair. */
class KeyLists implements DistinctKeys {
  readonly #keys: Keys<unknown>;
  readonly #lists = new OwnedValues<Int32Array>(Int32Array);
  readonly #resolver = new KeyResolver();
  /** For each key, the last reading that met it. */
  #metIn = new Int32Array(0);
  #readings = 0;

  constructor(keys: Keys<unknown>) {
    this.#keys = keys;
  }

  grow(owners: number): void {
    this.#lists.grow(owners);
  }

  collect(batch: Batch): void {
    const keyed = this.#keys.read(batch);
    const resolved = keyed && this.#resolver.resolve(keyed);
    if (resolved) this.#lists.append(resolved.codes, resolved);
  }

  state(): ListsState {
    return { chunks: this.#lists.chunks(), numbering: this.#keys.numbering?.() };
  }

  merge({ chunks, numbering }: ListsState, owners: Int32Array): void {
    const own = numbering && this.#keys.adopt?.(numbering);
    for (const { values } of own ? chunks : [])
      for (let at = 0; at < values.length; at++) values[at] = own![values[at]];
    this.#lists.merge(chunks, owners);
  }

  count(owner: number): number {
    let count = 0;
    this.visit(owner, () => count++);
    return count;
  }

  visit(owner: number, visitor: (key: number) => void): void {
    const metIn = (this.#metIn = grown(this.#metIn, this.#keys.numbering?.().length ?? this.#keys.width));
    const reading = ++this.#readings;
    for (const keys of this.#lists.piecesOf(owner)) {
      for (let at = 0; at < keys.length; at++) {
        if (metIn[keys[at]] !== reading) visitor(keys[at]);
        metIn[keys[at]] = reading;
      }
    }
  }
}
