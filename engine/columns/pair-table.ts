import { allocate, charge, grown } from '../threads/budget.ts';

/** A slot holds an id plus one, and the pair itself, so that a lookup touches one cache line. */
const SLOT = 3;

function homeOf(first: number, second: number): number {
  const mixed = Math.imul(first, 0x9e3779b1) ^ second;
  return Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
}

/** Numbers distinct pairs of 32-bit integers in the order in which they come. */
export class PairTable {
  size = 0;
  /** The halves of each pair, by its id. Longer than `size`. */
  firsts = new Int32Array(8);
  seconds = new Int32Array(8);
  #slots = new Int32Array(16 * SLOT);
  /** How many of a hash's 32 bits do not go into the slot's number. */
  #shift = 28;

  /** The pair's id, or -1. */
  find(first: number, second: number): number {
    return this.#slots[this.#probe(first, second)] - 1;
  }

  intern(first: number, second: number): number {
    const at = this.#probe(first, second);
    return this.#slots[at] > 0 ? this.#slots[at] - 1 : this.#add(at, first, second);
  }

  /** Where the pair is, or would go. */
  #probe(first: number, second: number): number {
    const slots = this.#slots;
    let at = (homeOf(first, second) >>> this.#shift) * SLOT;
    while (slots[at] !== 0 && (slots[at + 1] !== first || slots[at + 2] !== second)) {
      at = at + SLOT === slots.length ? 0 : at + SLOT;
    }
    return at;
  }

  #add(at: number, first: number, second: number): number {
    const id = this.size++;
    if (id === this.firsts.length) {
      this.firsts = grown(this.firsts, id + 1);
      this.seconds = grown(this.seconds, id + 1);
    }
    this.firsts[id] = first;
    this.seconds[id] = second;
    this.#fill(at, id + 1, first, second);
    if (this.size * 2 * SLOT > this.#slots.length) this.#double();
    return id;
  }

  #fill(at: number, mark: number, first: number, second: number): void {
    this.#slots[at] = mark;
    this.#slots[at + 1] = first;
    this.#slots[at + 2] = second;
  }

  /** A slot's number is the top of its hash, so walking the old slots in order fills the new ones in order. */
  #double(): void {
    const old = this.#slots;
    this.#slots = allocate(Int32Array, old.length * 2);
    this.#shift--;
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at] !== 0) this.#fill(this.#probe(old[at + 1], old[at + 2]), old[at], old[at + 1], old[at + 2]);
    }
    charge(-old.byteLength);
  }
}
