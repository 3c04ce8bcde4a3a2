import { grown } from '../threads/budget.ts';
import type { Dictionary } from './dictionary.ts';
import { sortTerms } from './term-sort.ts';

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Random, so that no file can be made whose terms all collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

/** Terms come in long runs from one buffer, whose view is kept: V8 reads four bytes at once only through a DataView. */
let source: Uint8Array = new Uint8Array(0);
let sourceView = viewOf(source);
let textBytes = Buffer.allocUnsafeSlow(1024);

/** Numbers distinct byte strings in the order in which they come, without making a JavaScript string. */
export class TermTable {
  size = 0;
  #bytes = new Uint8Array(64);
  #view = viewOf(this.#bytes);
  #starts = new Int32Array(16);
  /** Pairs of a hash and an id plus one, found by linear probing. */
  #slots = new Int32Array(32);

  intern(bytes: Uint8Array, start = 0, end = bytes.length): number {
    if (bytes !== source) sourceView = viewOf((source = bytes));
    const view = sourceView;
    let hash = SEED ^ (end - start);
    let at = start;
    for (; at + 4 <= end; at += 4) {
      hash = Math.imul(hash ^ view.getInt32(at, true), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    hash ^= hash >>> 15;

    const slots = this.#slots;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      const id = slots[slot + 1] - 1;
      if (id < 0) return this.#add(slot, hash, view, start, end);
      if (slots[slot] === hash && this.#equals(id, view, start, end)) return id;
    }
  }

  internText(text: string): number {
    if (text.length * 3 > textBytes.length) textBytes = Buffer.allocUnsafeSlow(text.length * 3);
    return this.intern(textBytes, 0, textBytes.write(text));
  }

  /** A view of the term's bytes, valid until the next term is added. */
  term(id: number): Uint8Array {
    return this.#bytes.subarray(this.#starts[id], this.#starts[id + 1]);
  }

  /** The terms in order, and the ordinal of each id. Given `ids`, only those terms are kept. */
  sorted(ids = this.#allIds()): { dictionary: Dictionary; ordinals: Int32Array } {
    const from = this.#starts;
    sortTerms(ids, this.#bytes, from);
    const ordinals = new Int32Array(this.size);
    const starts = new Int32Array(ids.length + 1);
    const bytes = new Uint8Array(from[this.size]);
    const view = viewOf(bytes);
    for (let ordinal = 0; ordinal < ids.length; ordinal++) {
      const id = ids[ordinal];
      ordinals[id] = ordinal;
      starts[ordinal + 1] = copyBytes(this.#view, from[id], from[id + 1], view, starts[ordinal]);
    }
    return { dictionary: { bytes: bytes.subarray(0, starts[ids.length]), starts }, ordinals };
  }

  #allIds(): Int32Array {
    const ids = new Int32Array(this.size);
    for (let id = 0; id < ids.length; id++) ids[id] = id;
    return ids;
  }

  #equals(id: number, view: DataView, start: number, end: number): boolean {
    const own = this.#view;
    let position = this.#starts[id];
    if (this.#starts[id + 1] - position !== end - start) return false;
    let at = start;
    for (; at + 4 <= end; at += 4, position += 4) {
      if (view.getInt32(at, true) !== own.getInt32(position, true)) return false;
    }
    for (; at < end; at++, position++) if (view.getUint8(at) !== own.getUint8(position)) return false;
    return true;
  }

  #add(slot: number, hash: number, view: DataView, start: number, end: number): number {
    const id = this.size++;
    const position = this.#starts[id];
    if (id + 2 > this.#starts.length) this.#starts = grown(this.#starts, id + 2);
    if (position + end - start > this.#bytes.length) {
      this.#bytes = grown(this.#bytes, position + end - start);
      this.#view = viewOf(this.#bytes);
    }
    this.#starts[id + 1] = copyBytes(view, start, end, this.#view, position);
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = id + 1;
    if (this.size * 4 > this.#slots.length) this.#rehash();
    return id;
  }

  #rehash(): void {
    const old = this.#slots;
    const slots = (this.#slots = grown(old, old.length * 2).fill(0, 0, old.length));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}

/** Terms are short, and `set` on a subarray costs more than this loop. Returns where the copy ends. */
function copyBytes(from: DataView, start: number, end: number, to: DataView, position: number): number {
  let [at, next] = [start, position];
  for (; at + 4 <= end; at += 4, next += 4) to.setInt32(next, from.getInt32(at, true), true);
  for (; at < end; at++, next++) to.setUint8(next, from.getUint8(at));
  return next;
}
