import type { Codes, Column } from '../columns/column.ts';
import type { Dictionary } from '../columns/dictionary.ts';
import { kernel } from '../columns/kernel.ts';
import { consecutive, isConsecutive, Scratch } from '../columns/runs.ts';
import type { Batch, Owners } from './batch.ts';
import type { Entries } from './entries.ts';

/**
 * A batch with a key for each entry: the whole part of `base + codes[positions[i]] * step`, and with a `table`,
 * what that holds there. Keys are left unworked so that the loop that counts them is the only pass.
 */
export interface Keyed extends Batch {
  readonly codes: Codes;
  readonly positions: Int32Array;
  readonly base: number;
  readonly step: number;
  readonly table: KeyTable | undefined;
  /** Whether adjacent entries of one document may have the same key, and so must count once. */
  readonly repeats: boolean;
  /** Where the codes come from, unless they were worked out. */
  readonly column: Column | undefined;
}

export interface KeyTable {
  readonly keys: Int32Array;
  /** Whether it holds -1, which drops the entry. */
  readonly drops: boolean;
}

export const keyTable = (keys: Int32Array): KeyTable => ({ keys, drops: keys.includes(-1) });

/** Sorts values into small integer keys, from 0 up to `width`. */
export interface Keys<Value> {
  /** Infinity when keys are handed out as values come, in which case each thread numbers them its own way. */
  readonly width: number;
  /** Undefined when none of the documents has a value. */
  read(batch: Batch): Keyed | undefined;
  value(key: number): Value;
  /** Orders keys as their values. */
  compare(a: number, b: number): number;
  /** The keys under this number are known to ascend as their values do. */
  readonly sorted?: number;
  /** Where the keys are the ordinals of a field's terms: those terms, numbered on from one dictionary to the next. */
  readonly dictionaries?: readonly Dictionary[];
  /** This thread's numbering, if it has its own. */
  numbering?(): readonly Value[];
  /** Takes in another thread's numbering, and returns this thread's key for each of that one's, if they differ. */
  adopt?(numbering: readonly Value[]): Int32Array | undefined;
}

export function keyedBy(entries: Entries, base: number, step: number, table?: KeyTable): Keyed {
  const { segment, docs, owners, uniform, codes, positions, multi, column } = entries;
  return { segment, docs, owners, uniform, codes, positions, base, step, table, repeats: multi, column };
}

/** Keys that were worked out for this batch alone, one for each of `batch.docs`. */
export function keyedAs(
  { segment, docs, owners, uniform }: Batch,
  codes: Int32Array,
  repeats: boolean,
): Keyed {
  const positions = consecutive(0, docs.length);
  return {
    segment,
    docs,
    owners,
    uniform,
    codes,
    positions,
    base: 0,
    step: 1,
    table: undefined,
    repeats,
    column: undefined,
  };
}

const workOutKeys = kernel(
  (
    codes: Codes,
    positions: Int32Array,
    dense: boolean,
    base: number,
    step: number,
    plain: boolean,
    table: Int32Array | undefined,
    keys: Int32Array,
  ) => {
    const first = positions[0];
    let signs = 0;
    for (let at = 0; at < keys.length; at++) {
      const code = codes[dense ? (first + at) | 0 : positions[at]];
      const slot = (plain ? code : base + code * step) | 0;
      const key = table === undefined ? slot : table[slot];
      keys[at] = key;
      signs |= key;
    }
    return signs < 0;
  },
);

const dropEntries = kernel(
  (
    docs: Int32Array,
    owners: Owners,
    keys: Int32Array,
    repeats: boolean,
    keptDocs: Int32Array,
    keptOwners: Int32Array,
  ) => {
    let kept = 0;
    for (let at = 0, lastDoc = -1, lastOwner = -1, lastKey = -1; at < keys.length; at++) {
      const doc = docs[at];
      const owner = owners[at];
      const key = keys[at];
      keptDocs[kept] = doc;
      keptOwners[kept] = owner;
      keys[kept] = key;
      const isNew = repeats ? Number(((doc ^ lastDoc) | (owner ^ lastOwner) | (key ^ lastKey)) !== 0) : 1;
      kept += isNew & (~key >>> 31);
      lastDoc = doc;
      lastOwner = owner;
      lastKey = key;
    }
    return kept;
  },
);

/** Works keys out, for loops that want them as a plain array. */
export class KeyResolver {
  readonly #keys = new Scratch(Int32Array);
  readonly #docs = new Scratch(Int32Array);
  readonly #owners = new Scratch(Int32Array);

  /** The entries that count, whose `codes` are their keys, in order. Undefined when none is left. */
  resolve(keyed: Keyed): (Keyed & { readonly codes: Int32Array }) | undefined {
    const { segment, uniform, codes, positions, base, step, table, repeats } = keyed;
    let { docs, owners } = keyed;
    let keys: Int32Array = this.#keys.take(docs.length);
    const drops = workOutKeys(
      codes,
      positions,
      isConsecutive(positions),
      base,
      step,
      base === 0 && step === 1,
      table?.keys,
      keys,
    );
    if (drops || repeats) {
      const kept = [this.#docs.take(docs.length), this.#owners.take(docs.length)] as const;
      const count = dropEntries(docs, owners, keys, repeats, ...kept);
      if (count === 0) return undefined;
      [docs, owners, keys] = [...kept, keys].map((list) => list.subarray(0, count));
    }
    return keyedAs({ segment, docs, owners, uniform }, keys, false) as Keyed & { codes: Int32Array };
  }
}
