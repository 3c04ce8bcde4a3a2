import { advance } from '../threads/cancel.ts';
import { scratch } from './spares.ts';

/** Below this many terms, insertion beats another counting pass. */
const FEW = 12;

/**
 * Sorts the ids of distinct terms by their bytes, in place: a radix sort from the first byte on. Each id carries
 * four bytes of its term as a key, so that only every fourth pass reads the terms, which lie all over memory.
 * Three bytes must follow the last term.
 */
export function sortTerms(ids: Int32Array, bytes: DataView, starts: Int32Array): void {
  const [keys, spareIds, spareKeys] = [0, 1, 2].map(() => scratch(Int32Array, ids.length));
  // Ranges of ids, each with the depth of its keys. A depth below 0 says, inverted, where to load new ones.
  const pending = [0, ids.length, ~0];
  while (pending.length > 0) {
    let depth = pending.pop()!;
    const to = pending.pop()!;
    const from = pending.pop()!;
    advance((to - from) >> 2);
    if (depth < 0) {
      depth = ~depth;
      if (!loadKeys(ids, keys, from, to, depth, bytes, starts)) {
        // All have ended, so they differ only in how many zeros they end with.
        ids.subarray(from, to).sort((a, b) => starts[a + 1] - starts[a] - (starts[b + 1] - starts[b]));
        continue;
      }
    }
    if (to - from <= FEW) sortFew(ids, keys, from, to, depth, pending);
    else distribute(ids, keys, spareIds, spareKeys, from, to, depth, pending);
  }
}

/** A key is big-endian, with zeros past the term's end. Says whether any term reaches `depth`. */
function loadKeys(
  ids: Int32Array,
  keys: Int32Array,
  from: number,
  to: number,
  depth: number,
  bytes: DataView,
  starts: Int32Array,
): boolean {
  let reached = false;
  for (let at = from; at < to; at++) {
    const start = starts[ids[at]] + depth;
    const left = starts[ids[at] + 1] - start;
    keys[at] =
      left <= 0 ? 0 : left >= 4 ? bytes.getInt32(start) : bytes.getInt32(start) & ~(-1 >>> (8 * left));
    if (left > 0) reached = true;
  }
  return reached;
}

const ends = new Int32Array(256);

/** Splits a range by the highest eight bits in which its keys differ. */
function distribute(
  ids: Int32Array,
  keys: Int32Array,
  spareIds: Int32Array,
  spareKeys: Int32Array,
  from: number,
  to: number,
  depth: number,
  pending: number[],
): void {
  let differences = 0;
  for (let at = from, first = keys[from]; at < to; at++) differences |= keys[at] ^ first;
  if (differences === 0) return void pending.push(from, to, ~(depth + 4));
  const shift = Math.max(0, 24 - Math.clz32(differences));
  let least = 255;
  let greatest = 0;
  for (let at = from; at < to; at++) {
    const digit = ((spareKeys[at] = keys[at]) >>> shift) & 255;
    spareIds[at] = ids[at];
    ends[digit]++;
    least = Math.min(least, digit);
    greatest = Math.max(greatest, digit);
  }
  for (let digit = least, next = from; digit <= greatest; digit++) {
    const count = ends[digit];
    if (count > 1) pending.push(next, next + count, shift === 0 ? ~(depth + 4) : depth);
    ends[digit] = next;
    next += count;
  }
  for (let at = from; at < to; at++) {
    const place = ends[(spareKeys[at] >>> shift) & 255]++;
    keys[place] = spareKeys[at];
    ids[place] = spareIds[at];
  }
  for (let digit = least; digit <= greatest; digit++) ends[digit] = 0;
}

/** Sorts a range by its keys, and leaves those that tie for their next keys. */
function sortFew(
  ids: Int32Array,
  keys: Int32Array,
  from: number,
  to: number,
  depth: number,
  pending: number[],
): void {
  for (let next = from + 1; next < to; next++) {
    const id = ids[next];
    const key = keys[next];
    let place = next;
    for (; place > from && keys[place - 1] >>> 0 > key >>> 0; place--) {
      keys[place] = keys[place - 1];
      ids[place] = ids[place - 1];
    }
    keys[place] = key;
    ids[place] = id;
  }
  for (let first = from, at = from + 1; at <= to; at++) {
    if (at < to && keys[at] === keys[first]) continue;
    if (at - first > 1) pending.push(first, at, ~(depth + 4));
    first = at;
  }
}
