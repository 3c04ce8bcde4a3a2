import { allocate, charge, grown } from '../threads/budget.ts';
import type { Dictionary } from './dictionary.ts';
import { sortTerms } from './term-sort.ts';

/** V8 reads four bytes at once only through a DataView. */
const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Random, so that no file can be made whose terms all collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

/** `internAll` takes up to this many terms. */
export const TERM_BATCH = 128;

/**
 * A slot is a key of three words, and an id plus one. A term of up to this many bytes is its own key, with its
 * length in the last byte, so finding it touches nothing else. A longer one's key is its hash, its place among
 * the bytes, and its length negated.
 */
const INLINE = 11;
/** Short terms are read and written as three whole words. */
const SLACK = 12;
/** A table with more words than this has left the processor's nearest cache. */
const CACHED_WORDS = 8192;
/** Up to this size, room is cheaper than moving every term again. */
const QUICKLY_GROWN_WORDS = 2 ** 20;

/** For each length, the bits of each word that a term fills. */
const MASKS = Int32Array.from({ length: 4 * (INLINE + 1) }, (_, at) => {
  const bytes = (at >> 2) - 4 * (at & 3);
  return bytes >= 4 ? -1 : bytes <= 0 ? 0 : (1 << (8 * bytes)) - 1;
});

/** The keys of the terms under way, each followed by its hash. */
const keys = new Int32Array(4 * TERM_BATCH);
const tail = new Uint8Array(SLACK);
const tailView = viewOf(tail);
let textBytes = Buffer.allocUnsafeSlow(1024);

function mix(first: number, second: number, third: number): number {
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

/**
 * For terms of at least eight bytes, which it compares eight at a time as doubles. That proves nothing of NaN
 * or zero, so those are compared again as integers.
 */
function areEqual(a: DataView, start: number, b: DataView, other: number, length: number): boolean {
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

/** Terms are short, and `set` on a subarray costs more than this loop. `length` is at least four. */
function copyWords(from: DataView, start: number, to: DataView, position: number, length: number): void {
  for (let at = 0; at < length - 4; at += 4)
    to.setInt32(position + at, from.getInt32(start + at, true), true);
  to.setInt32(position + length - 4, from.getInt32(start + length - 4, true), true);
}

/** Numbers distinct byte strings in the order in which they come, without making a JavaScript string. */
export class TermTable {
  size = 0;
  /** Keeps the reads that only warm the cache from being optimised away. */
  touched = 0;
  #bytes = new Uint8Array(64);
  #view = viewOf(this.#bytes);
  #starts = new Int32Array(16);
  /** Found by linear probing. */
  #slots = new Int32Array(32);
  /** Terms come in long runs from one buffer, whose view is kept. */
  #source: Uint8Array = tail;
  #sourceView = tailView;

  intern(bytes: Uint8Array, start = 0, end = bytes.length): number {
    if (bytes !== this.#source) this.#sourceView = viewOf((this.#source = bytes));
    this.#makeKey(start, end, 0);
    return this.#find(start, 0);
  }

  /**
   * Interns the `count` terms whose starts and ends are in `bounds`, and writes their ids from `first` on. In a
   * large table each lookup waits for memory; touching all their slots first lets those waits overlap.
   */
  internAll(bytes: Uint8Array, bounds: Int32Array, count: number, ids: Int32Array, first: number): void {
    if (bytes !== this.#source) this.#sourceView = viewOf((this.#source = bytes));
    for (let term = 0; term < count; term++) this.#makeKey(bounds[2 * term], bounds[2 * term + 1], 4 * term);
    if (this.#slots.length > CACHED_WORDS) this.#touch(count);
    for (let term = 0; term < count; term++) ids[first + term] = this.#find(bounds[2 * term], 4 * term);
  }

  internText(text: string): number {
    if (text.length * 3 + SLACK > textBytes.length)
      textBytes = Buffer.allocUnsafeSlow(text.length * 3 + SLACK);
    return this.intern(textBytes, 0, textBytes.write(text));
  }

  /** A view of the term's bytes, valid until the next term is added. */
  term(id: number): Uint8Array {
    return this.#bytes.subarray(this.#starts[id], this.#starts[id + 1]);
  }

  /** The terms in order, and the ordinal of each id. Given `ids`, only those terms are kept. */
  sorted(ids = this.#allIds()): { dictionary: Dictionary; ordinals: Int32Array } {
    const from = this.#starts;
    sortTerms(ids, this.#view, from);
    const ordinals = new Int32Array(this.size);
    const starts = new Int32Array(ids.length + 1);
    const sources = placeTerms(ids, from, ordinals, starts);
    const bytes = new Uint8Array(starts[ids.length] + SLACK);
    gatherTerms(this.#view, sources, viewOf(bytes), starts);
    return { dictionary: { bytes: bytes.subarray(0, starts[ids.length]), starts }, ordinals };
  }

  #allIds(): Int32Array {
    const ids = new Int32Array(this.size);
    for (let id = 0; id < ids.length; id++) ids[id] = id;
    return ids;
  }

  #makeKey(start: number, end: number, key: number): void {
    if (end - start > INLINE) longKey(this.#sourceView, start, end, key);
    else if (start + SLACK <= this.#source.length) shortKey(this.#sourceView, start, end - start, key);
    else {
      for (let at = start; at < end; at++) tail[at - start] = this.#source[at];
      shortKey(tailView, 0, end - start, key);
    }
  }

  #touch(count: number): void {
    const slots = this.#slots;
    const bytes = this.#bytes;
    const mask = slots.length - 4;
    let kinds = 0;
    for (let key = 3; key < 4 * count; key += 4) kinds |= slots[((keys[key] << 2) & mask) + 2];
    for (let key = 3; kinds < 0 && key < 4 * count; key += 4) {
      const slot = (keys[key] << 2) & mask;
      kinds |= bytes[slots[slot + 1] & (slots[slot + 2] >> 31)];
    }
    this.touched = kinds & 1;
  }

  #find(start: number, key: number): number {
    const slots = this.#slots;
    const mask = slots.length - 4;
    const first = keys[key];
    const third = keys[key + 2];
    for (let slot = (keys[key + 3] << 2) & mask; ; slot = (slot + 4) & mask) {
      const id = slots[slot + 3] - 1;
      if (id < 0) return this.#add(slot, start, key);
      if (((slots[slot] ^ first) | (slots[slot + 2] ^ third)) !== 0) continue;
      const second = slots[slot + 1];
      if (
        third >= 0 ? second === keys[key + 1] : areEqual(this.#sourceView, start, this.#view, second, -third)
      )
        return id;
    }
  }

  #add(slot: number, start: number, key: number): number {
    const id = this.size++;
    const slots = this.#slots;
    const position = this.#starts[id];
    const third = keys[key + 2];
    const length = third < 0 ? -third : third >> 24;
    if (id + 2 > this.#starts.length) this.#starts = grown(this.#starts, id + 2);
    if (position + length + SLACK > this.#bytes.length) {
      this.#bytes = grown(this.#bytes, position + length + SLACK);
      this.#view = viewOf(this.#bytes);
    }
    const view = this.#view;
    if (third < 0) copyWords(this.#sourceView, start, view, position, length);
    else for (let word = 0; word < 3; word++) view.setInt32(position + 4 * word, keys[key + word], true);
    this.#starts[id + 1] = position + length;
    slots[slot] = keys[key];
    slots[slot + 1] = third < 0 ? position : keys[key + 1];
    slots[slot + 2] = third;
    slots[slot + 3] = id + 1;
    // A small table is kept emptier, since a collision costs it a mispredicted branch and room costs it nothing.
    if (this.size * (slots.length < CACHED_WORDS ? 16 : 6) > slots.length) this.#rehash();
    return id;
  }

  #rehash(): void {
    const old = this.#slots;
    const slots = (this.#slots = allocate(
      Int32Array,
      old.length * (old.length < QUICKLY_GROWN_WORDS ? 4 : 2),
    ));
    charge(-old.byteLength);
    const mask = slots.length - 4;
    for (let from = 0; from < old.length; from += 4) {
      if (old[from + 3] === 0) continue;
      const hash = old[from + 2] < 0 ? old[from] : mix(old[from], old[from + 1], old[from + 2]);
      let slot = (hash << 2) & mask;
      while (slots[slot + 3] !== 0) slot = (slot + 4) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
      slots[slot + 2] = old[from + 2];
      slots[slot + 3] = old[from + 3];
    }
  }
}

/** Fills in the ordinal of each id and the start of each ordinal. Returns where each ordinal's bytes lie now. */
function placeTerms(ids: Int32Array, from: Int32Array, ordinals: Int32Array, starts: Int32Array): Int32Array {
  const sources = new Int32Array(ids.length);
  for (let ordinal = 0, end = 0; ordinal < ids.length; ordinal++) {
    const id = ids[ordinal];
    ordinals[id] = ordinal;
    sources[ordinal] = from[id];
    starts[ordinal + 1] = end += from[id + 1] - from[id];
  }
  return sources;
}

/** Copies in whole words. What runs past a term's end is written over by the next. */
function gatherTerms(from: DataView, sources: Int32Array, to: DataView, starts: Int32Array): void {
  for (let ordinal = 0; ordinal < sources.length; ordinal++) {
    const shift = sources[ordinal] - starts[ordinal];
    for (let at = starts[ordinal], end = starts[ordinal + 1]; at < end; at += 12) {
      to.setInt32(at, from.getInt32(at + shift, true), true);
      to.setInt32(at + 4, from.getInt32(at + shift + 4, true), true);
      to.setInt32(at + 8, from.getInt32(at + shift + 8, true), true);
    }
  }
}
