/** V8 reads four bytes at once only through a DataView. */
export const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Random, so that no file can be made whose terms all collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

/** Terms are looked up this many at a time. */
export const TERM_BATCH = 128;

/**
 * A slot is a key of three words, and an id plus one. A term of up to this many bytes is its own key, with its
 * length in the last byte, so finding it touches nothing else. A longer one's key is its hash, its place among
 * the bytes, and its length negated.
 */
const INLINE = 11;
/** Short terms are read and written as three whole words. */
export const SLACK = 12;

/** For each length, the bits of each word that a term fills. */
const MASKS = Int32Array.from({ length: 4 * (INLINE + 1) }, (_, at) => {
  const bytes = (at >> 2) - 4 * (at & 3);
  return bytes >= 4 ? -1 : bytes <= 0 ? 0 : (1 << (8 * bytes)) - 1;
});

/** The keys of the terms under way, each followed by its hash. */
export const keys = new Int32Array(4 * TERM_BATCH);
const tail = new Uint8Array(SLACK);
const tailView = viewOf(tail);

export function mix(first: number, second: number, third: number): number {
  let hash = Math.imul(first ^ SEED, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15) ^ second, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13) ^ third, 0xc2b2ae35);
  hash = Math.imul(hash ^ (hash >>> 16), 0x9e3779b1);
  return hash ^ (hash >>> 15);
}

function shortKey(view: DataView, start: number, length: number, key: number): void {
  const first = (keys[key] = view.getInt32(start, true) & MASKS[4 * length]);
  const second = (keys[key + 1] = view.getInt32(start + 4, true) & MASKS[4 * length + 1]);
  const third = (keys[key + 2] = (view.getInt32(start + 8, true) & MASKS[4 * length + 2]) | (length << 24));
  keys[key + 3] = mix(first, second, third);
}

/** Two lanes keep the multiplier busy. The last eight bytes overlap those before them. */
function longKey(view: DataView, start: number, end: number, key: number): void {
  let even = SEED;
  let odd = end - start;
  for (let at = start; at < end - 8; at += 8) {
    even = Math.imul(even ^ (even >>> 15) ^ view.getInt32(at, true), 0x9e3779b1);
    odd = Math.imul(odd ^ (odd >>> 15) ^ view.getInt32(at + 4, true), 0x85ebca6b);
  }
  keys[key] = keys[key + 3] = mix(
    even ^ (even >>> 15) ^ view.getInt32(end - 8, true),
    odd,
    view.getInt32(end - 4, true),
  );
  keys[key + 2] = start - end;
}

/** Makes the keys of `count` terms, whose bounds lie from `first` on. The view ends at `size`. */
export function makeKeys(
  view: DataView,
  size: number,
  bounds: Int32Array,
  first: number,
  count: number,
): void {
  for (let term = 0, bound = first; term < count; term++, bound += 2)
    makeKey(view, size, bounds[bound], bounds[bound + 1], 4 * term);
}

export function makeKey(view: DataView, size: number, start: number, end: number, key: number): void {
  if (end - start > INLINE) longKey(view, start, end, key);
  else if (start + SLACK <= size) shortKey(view, start, end - start, key);
  else lastKey(view, start, end, key);
}

/** For a short term after which whole words cannot be read. */
function lastKey(view: DataView, start: number, end: number, key: number): void {
  for (let at = start; at < end; at++) tail[at - start] = view.getUint8(at);
  shortKey(tailView, 0, end - start, key);
}

/**
 * For terms of at least eight bytes, which it compares eight at a time as doubles. That proves nothing of NaN
 * or zero, so those are compared again as integers.
 */
export function areEqual(a: DataView, start: number, b: DataView, other: number, length: number): boolean {
  for (let next = 0; next < length; next += 8) {
    const at = Math.min(next, length - 8);
    const bits = a.getFloat64(start + at, true);
    if (
      (bits !== b.getFloat64(other + at, true) || bits === 0) &&
      !areEqualWords(a, start + at, b, other + at)
    )
      return false;
  }
  return true;
}

const areEqualWords = (a: DataView, start: number, b: DataView, other: number) =>
  a.getInt32(start) === b.getInt32(other) && a.getInt32(start + 4) === b.getInt32(other + 4);
