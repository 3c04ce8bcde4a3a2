import { groupAt, groupPositions, type Groups } from '../../columns/grouping.ts';
import { PairTable } from '../../columns/pair-table.ts';
import { consecutive, isConsecutive } from '../../columns/runs.ts';
import { allocate } from '../../threads/budget.ts';
import type { Owners } from '../../values/batch.ts';

/** How one thread numbers the pairs of an owner and a key. Empty for a dense layout, which all threads share. */
export interface Numbering {
  readonly owners?: Int32Array;
  readonly keys?: Int32Array;
}

/** Gives each pair of an owner and a key a bucket's number. */
export interface Layout {
  /** How many numbers are in use. */
  readonly size: number;
  grow(owners: number): void;
  /** Numbers the pair if it is new. */
  bucket(owner: number, key: number): number;
  /** The pair's number, or -1. */
  find(owner: number, key: number): number;
  keyOf(bucket: number): number;
  /** An owner's buckets, of which some may be empty. */
  bucketsOf(owner: number): Int32Array;
  numbering(): Numbering;
  /** This thread's number for each of another's buckets, given the same for its owners and keys. */
  adopt(numbering: Numbering, owners: Int32Array, keys?: Int32Array): Int32Array;
}

/** A bucket for every pair, at `owner * width + key`. */
export class DenseLayout implements Layout {
  size = 0;
  readonly width: number;

  constructor(width: number) {
    this.width = width;
  }

  grow(owners: number): void {
    this.size = Math.max(this.size, owners * this.width);
  }

  bucket(owner: number, key: number): number {
    return owner * this.width + key;
  }

  find(owner: number, key: number): number {
    return this.bucket(owner, key);
  }

  keyOf(bucket: number): number {
    return bucket % this.width;
  }

  bucketsOf(owner: number): Int32Array {
    return consecutive(owner * this.width, (owner + 1) * this.width);
  }

  numbering(): Numbering {
    return {};
  }

  adopt(_: Numbering, owners: Int32Array): Int32Array {
    const { width } = this;
    if (isConsecutive(owners) && owners[0] === 0) return consecutive(0, owners.length * width);
    const buckets = allocate(Int32Array, owners.length * width);
    for (let owner = 0; owner < owners.length; owner++) {
      for (let key = 0; key < width; key++) buckets[owner * width + key] = owners[owner] * width + key;
    }
    return buckets;
  }
}

/** A bucket for each pair that occurs, found by hashing. */
export class HashedLayout implements Layout {
  readonly #pairs = new PairTable();
  #byOwner: Groups | undefined;
  #owners = 0;

  get size(): number {
    return this.#pairs.size;
  }

  grow(owners: number): void {
    this.#owners = Math.max(this.#owners, owners);
  }

  bucket(owner: number, key: number): number {
    return this.#pairs.intern(owner, key);
  }

  /** As `bucket`, for a batch. */
  number(owners: Owners, keys: Int32Array, buckets: Int32Array): void {
    const pairs = this.#pairs;
    for (let at = 0; at < buckets.length; at++) buckets[at] = pairs.intern(owners[at], keys[at]);
  }

  find(owner: number, key: number): number {
    return this.#pairs.find(owner, key);
  }

  keyOf(bucket: number): number {
    return this.#pairs.seconds[bucket];
  }

  bucketsOf(owner: number): Int32Array {
    if (this.#byOwner?.items.length !== this.size) {
      this.#byOwner = groupPositions(this.#pairs.firsts.subarray(0, this.size), this.#owners);
    }
    return groupAt(this.#byOwner, owner);
  }

  numbering(): Numbering {
    return {
      owners: this.#pairs.firsts.subarray(0, this.size),
      keys: this.#pairs.seconds.subarray(0, this.size),
    };
  }

  adopt(theirs: Required<Numbering>, owners: Int32Array, keys?: Int32Array): Int32Array {
    const buckets = allocate(Int32Array, theirs.keys.length);
    for (let at = 0; at < buckets.length; at++) {
      buckets[at] = this.bucket(owners[theirs.owners[at]], keys ? keys[theirs.keys[at]] : theirs.keys[at]);
    }
    return buckets;
  }
}
