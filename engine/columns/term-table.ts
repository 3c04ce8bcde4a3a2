import type { Dictionary } from './dictionary.ts';
import { borrow, exchanged, giveBack, scratch } from './spares.ts';
import { areEqual, keys, makeKey, makeKeys, mix, SLACK, TERM_BATCH, viewOf } from './term-keys.ts';
import { sortTerms } from './term-sort.ts';

/** A table with more words than this has left the processor's nearest cache. */
const CACHED_WORDS = 8192;
/** Up to this size, room is cheaper than moving every term again. */
const QUICKLY_GROWN_WORDS = 2 ** 20;

/** The terms of the batch under way that were not found in their first slot. */
const misses = new Int32Array(TERM_BATCH);
let textBytes = Buffer.allocUnsafeSlow(1024);

/**
 * Writes the ids of the short terms that lie in their first slot, lists all others in `misses`, and counts those.
 * With no branch to wait for, its reads of a large table overlap, and warm the cache for the rest.
 */
function tryFirstSlots(slots: Int32Array, count: number, ids: Int32Array, first: number): number {
  const mask = (slots.length - 4) | 0;
  let missed = 0;
  for (let term = 0, key = 0; term < count; term++, key += 4) {
    const slot = (keys[key + 3] << 2) & mask;
    const third = keys[key + 2];
    const id = (slots[slot + 3] - 1) | 0;
    const differences =
      (slots[slot] ^ keys[key]) | (slots[slot + 1] ^ keys[key + 1]) | (slots[slot + 2] ^ third);
    ids[first + term] = id;
    misses[missed] = term;
    missed += (differences | (0 - differences) | third | id) >>> 31;
  }
  return missed;
}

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
  #source: Uint8Array = this.#bytes;
  #sourceView = this.#view;

  intern(bytes: Uint8Array, start = 0, end = bytes.length): number {
    if (bytes !== this.#source) this.#sourceView = viewOf((this.#source = bytes));
    makeKey(this.#sourceView, bytes.length, start, end, 0);
    return this.#find(start, 0);
  }

  /** Interns the `count` terms whose starts and ends are in `bounds`, and writes their ids from `first` on. */
  internAll(bytes: Uint8Array, bounds: Int32Array, count: number, ids: Int32Array, first: number): void {
    if (bytes !== this.#source) this.#sourceView = viewOf((this.#source = bytes));
    for (let done = 0; done < count; done += TERM_BATCH) {
      const size = Math.min(TERM_BATCH, count - done);
      makeKeys(this.#sourceView, bytes.length, bounds, 2 * done, size);
      const missed = tryFirstSlots(this.#slots, size, ids, first + done);
      if (this.#slots.length > CACHED_WORDS) this.#touchBytes(missed);
      this.#findMissed(missed, bounds, 2 * done, ids, first + done);
    }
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
    const ordinals = scratch(Int32Array, this.size);
    const starts = scratch(Int32Array, ids.length + 1);
    const sources = scratch(Int32Array, ids.length);
    placeTerms(ids, from, ordinals, starts, sources);
    const bytes = scratch(Uint8Array, starts[ids.length] + SLACK);
    gatherTerms(this.#view, sources, viewOf(bytes), starts);
    return { dictionary: { bytes: bytes.subarray(0, starts[ids.length]), starts }, ordinals };
  }

  /** Gives its memory back. It must not be used afterwards. */
  release(): void {
    giveBack(this.#bytes, this.#starts, this.#slots);
  }

  #allIds(): Int32Array {
    const ids = new Int32Array(this.size);
    for (let id = 0; id < ids.length; id++) ids[id] = id;
    return ids;
  }

  /** Lets the waits for the bytes of long terms overlap. */
  #touchBytes(missed: number): void {
    const slots = this.#slots;
    const bytes = this.#bytes;
    const mask = (slots.length - 4) | 0;
    let seen = 0;
    for (let miss = 0; miss < missed; miss++) {
      const slot = (keys[4 * misses[miss] + 3] << 2) & mask;
      seen |= bytes[slots[slot + 1] & (slots[slot + 2] >> 31)];
    }
    this.touched = seen;
  }

  #findMissed(missed: number, bounds: Int32Array, bound: number, ids: Int32Array, first: number): void {
    for (let miss = 0; miss < missed; miss++) {
      const term = misses[miss];
      ids[first + term] = this.#find(bounds[bound + 2 * term], 4 * term);
    }
  }

  #find(start: number, key: number): number {
    const slots = this.#slots;
    const mask = (slots.length - 4) | 0;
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
    if (id + 2 > this.#starts.length) this.#starts = exchanged(this.#starts, id + 2);
    if (position + length + SLACK > this.#bytes.length) {
      this.#bytes = exchanged(this.#bytes, position + length + SLACK);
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
    this.#slots = borrow(Int32Array, old.length * (old.length < QUICKLY_GROWN_WORDS ? 4 : 2));
    moveSlots(old, this.#slots);
    giveBack(old);
  }
}

function moveSlots(old: Int32Array, slots: Int32Array): void {
  const mask = (slots.length - 4) | 0;
  for (let from = 0, end = old.length | 0; from < end; from += 4) {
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

/** Fills in the ordinal of each id, the start of each ordinal, and where each ordinal's bytes lie now. */
function placeTerms(
  ids: Int32Array,
  from: Int32Array,
  ordinals: Int32Array,
  starts: Int32Array,
  sources: Int32Array,
): void {
  for (let ordinal = 0, end = 0, count = ids.length | 0; ordinal < count; ordinal++) {
    const id = ids[ordinal];
    ordinals[id] = ordinal;
    sources[ordinal] = from[id];
    starts[ordinal + 1] = end += from[id + 1] - from[id];
  }
}

/** Copies in whole words. What runs past a term's end is written over by the next. */
function gatherTerms(from: DataView, sources: Int32Array, to: DataView, starts: Int32Array): void {
  for (let ordinal = 0, count = sources.length | 0; ordinal < count; ordinal++) {
    const shift = sources[ordinal] - starts[ordinal];
    for (let at = starts[ordinal], end = starts[ordinal + 1]; at < end; at += 12) {
      to.setInt32(at, from.getInt32(at + shift, true), true);
      to.setInt32(at + 4, from.getInt32(at + shift + 4, true), true);
      to.setInt32(at + 8, from.getInt32(at + shift + 8, true), true);
    }
  }
}
