import { allocate, charge, withBudget } from '../threads/budget.ts';
import { pinning } from '../threads/cache.ts';
import { checkpoint } from '../threads/cancel.ts';
import { translateCodes } from './builders.ts';
import { termCount, type Dictionary } from './dictionary.ts';
import { consecutive } from './runs.ts';

/** The terms of several dictionaries, and for each of those the new ordinal of every old one. */
export interface MergedDictionary extends Dictionary {
  readonly maps: readonly Int32Array[];
}

/** One of two dictionaries that are being merged, and the term that it has come to. */
class Cursor {
  readonly map: Int32Array;
  ordinal = 0;
  readonly #view: DataView;
  readonly #starts: Int32Array;

  constructor(dictionary: Dictionary) {
    const { bytes, starts } = dictionary;
    this.map = new Int32Array(termCount(dictionary));
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#starts = starts;
  }

  /** A cursor at its end sorts last. */
  compare(other: Cursor): number {
    if (this.ordinal === this.map.length) return 1;
    if (other.ordinal === other.map.length) return -1;
    let own = this.#starts[this.ordinal];
    let theirs = other.#starts[other.ordinal];
    const longer = this.#starts[this.ordinal + 1] - own - (other.#starts[other.ordinal + 1] - theirs);
    const end = this.#starts[this.ordinal + 1] - Math.max(0, longer);
    while (own + 4 <= end && this.#view.getInt32(own, true) === other.#view.getInt32(theirs, true)) {
      own += 4;
      theirs += 4;
    }
    for (; own < end; own++, theirs++) {
      const order = this.#view.getUint8(own) - other.#view.getUint8(theirs);
      if (order !== 0) return order;
    }
    return longer;
  }

  /** Writes the term at `start`, and returns where it ends. */
  copy(target: DataView, start: number): number {
    let at = this.#starts[this.ordinal];
    const end = this.#starts[this.ordinal + 1];
    const shift = start - at;
    for (; at + 4 <= end; at += 4) target.setInt32(at + shift, this.#view.getInt32(at, true), true);
    for (; at < end; at++) target.setUint8(at + shift, this.#view.getUint8(at));
    return end + shift;
  }
}

const TERMS_PER_CHECKPOINT = 2 ** 16;

/** Writes up to `TERMS_PER_CHECKPOINT` more terms after the first `count`, and returns how many there are then. */
function mergeSome(
  first: Cursor,
  second: Cursor,
  bytes: DataView,
  starts: Int32Array,
  count: number,
): number {
  let next = count;
  for (; next < count + TERMS_PER_CHECKPOINT; next++) {
    if (first.ordinal === first.map.length && second.ordinal === second.map.length) break;
    const order = first.compare(second);
    starts[next + 1] = (order <= 0 ? first : second).copy(bytes, starts[next]);
    if (order <= 0) first.map[first.ordinal++] = next;
    if (order >= 0) second.map[second.ordinal++] = next;
  }
  return next;
}

function mergeTwo(a: MergedDictionary, b: MergedDictionary): MergedDictionary {
  const bytes = allocate(Uint8Array, a.bytes.length + b.bytes.length);
  const starts = allocate(Int32Array, termCount(a) + termCount(b) + 1);
  const [first, second, view] = [new Cursor(a), new Cursor(b), new DataView(bytes.buffer)];
  let count = 0;
  for (let before = -1; count > before; count = mergeSome(first, second, view, starts, (before = count)))
    checkpoint();
  for (const map of a.maps) translateCodes(map, first.map, map);
  for (const map of b.maps) translateCodes(map, second.map, map);
  const maps = [...a.maps, ...b.maps];
  return { bytes: bytes.subarray(0, starts[count]), starts: starts.subarray(0, count + 1), maps };
}

/**
 * Merges the dictionaries that `load` gives, two at a time, so that few are in memory at once. It reads and writes in
 * order, which for a million terms is twice as quick as hashing them. The result is valid within one `pinning`.
 */
export function mergeDictionaries<Item>(
  items: readonly Item[],
  load: (item: Item) => Dictionary,
): MergedDictionary {
  if (items.length === 0) return { bytes: new Uint8Array(0), starts: new Int32Array(1), maps: [] };
  if (items.length === 1) {
    const { bytes, starts } = load(items[0]);
    return { bytes, starts, maps: [consecutive(0, starts.length - 1).slice()] };
  }
  const halves = [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
  const merged = withBudget(() =>
    pinning(() => mergeTwo(mergeDictionaries(halves[0], load), mergeDictionaries(halves[1], load))),
  );
  charge(merged.bytes.buffer.byteLength + merged.starts.buffer.byteLength);
  return merged;
}
