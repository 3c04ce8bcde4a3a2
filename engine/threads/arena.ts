/**
 * Named byte ranges in memory that all threads share.
 *
 * A SharedArrayBuffer is freed only when every thread has collected it, so the slabs are made once and reused.
 * Each slab is a chain of entries: a header, the key, the payload. A clock hand sweeps the chain and joins
 * entries that are neither pinned nor recently used until there is room.
 */
export interface ArenaMemory {
  readonly slabs: readonly SharedArrayBuffer[];
  /** The lock, the hand, the counters, and then the heads of the hash chains. */
  readonly control: Int32Array;
}

export interface ArenaUsage {
  readonly capacity: number;
  readonly bytes: number;
  readonly hits: number;
  readonly misses: number;
  readonly evictions: number;
}

/** Addresses and sizes are in cells, so that 32 bits reach 128 GiB. */
const CELL = 64;
const WORDS_PER_CELL = CELL / 4;
const MOST_SLAB_BYTES = 512 * 2 ** 20;
const CHAINS = 2 ** 16;
export const NOWHERE = -1;

const [LOCK, HAND, USED, HITS, MISSES, EVICTIONS, HEADS] = [0, 1, 2, 3, 4, 5, 6];
const [SIZE, STATE, PINS, NEXT, HASH, KEY_LENGTH, BYTES] = [0, 1, 2, 3, 4, 5, 6];
/** An entry is unlisted while it is filled and after it is evicted. */
const [UNLISTED, COLD, RECENT] = [0, 1, 2];

export function createArenaMemory(bytes: number): ArenaMemory {
  const count = Math.ceil(bytes / MOST_SLAB_BYTES);
  const cells = Math.floor(bytes / count / CELL);
  const slabs = Array.from({ length: count }, () => new SharedArrayBuffer(cells * CELL));
  for (const slab of slabs) new Int32Array(slab)[SIZE] = cells;
  return { slabs, control: new Int32Array(new SharedArrayBuffer(4 * (HEADS + CHAINS))).fill(NOWHERE, HEADS) };
}

function hashOf(key: string): number {
  let hash = 0;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return hash ^ (hash >>> 15);
}

const keyCells = (length: number) => Math.ceil(length / WORDS_PER_CELL);

export class Arena {
  readonly #slabs: readonly Int32Array[];
  readonly #control: Int32Array;
  readonly #slabCells: number;

  constructor({ slabs, control }: ArenaMemory) {
    this.#slabs = slabs.map((slab) => new Int32Array(slab));
    this.#control = control;
    this.#slabCells = slabs[0].byteLength / CELL;
  }

  /** Pins the entry for `key` and returns its address, or `NOWHERE`. */
  pin(key: string): number {
    return this.#locked(() => {
      const entry = this.#find(key);
      this.#control[entry === NOWHERE ? MISSES : HITS]++;
      if (entry === NOWHERE) return entry;
      this.#set(entry, STATE, RECENT);
      this.#set(entry, PINS, this.#get(entry, PINS) + 1);
      return entry;
    });
  }

  unpin(entries: readonly number[]): void {
    this.#locked(() => {
      for (const entry of entries) this.#set(entry, PINS, this.#get(entry, PINS) - 1);
    });
  }

  /** Adds a pinned entry, which other threads find once `fill` has written it. `NOWHERE` when there is no room. */
  insert(key: string, bytes: number, fill: (payload: Uint8Array) => void): number {
    const entry = this.#locked(() => this.#claim(1 + keyCells(key.length) + Math.ceil(bytes / CELL)));
    if (entry === NOWHERE) return entry;
    this.#set(entry, HASH, hashOf(key));
    this.#set(entry, KEY_LENGTH, key.length);
    this.#set(entry, BYTES, bytes);
    for (let at = 0; at < key.length; at++) this.#set(entry, WORDS_PER_CELL + at, key.charCodeAt(at));
    fill(this.payload(entry));
    this.#locked(() => {
      if (this.#find(key) === NOWHERE) this.#list(entry);
    });
    return entry;
  }

  payload(entry: number): Uint8Array {
    const { buffer } = this.#slabs[Math.floor(entry / this.#slabCells)];
    const cell = (entry % this.#slabCells) + 1 + keyCells(this.#get(entry, KEY_LENGTH));
    return new Uint8Array(buffer, cell * CELL, this.#get(entry, BYTES));
  }

  /** Forgets every entry. One that is pinned keeps its bytes until it is released. */
  clear(): void {
    this.#locked(() => {
      for (let head = HEADS; head < this.#control.length; head++) {
        while (this.#control[head] !== NOWHERE) this.#unlist(this.#control[head]);
      }
      this.#control[HAND] = 0;
    });
  }

  usage(): ArenaUsage {
    const counter = (at: number) => this.#control[at] >>> 0;
    const capacity = this.#slabs.length * this.#slabCells * CELL;
    const [hits, misses, evictions] = [HITS, MISSES, EVICTIONS].map(counter);
    return { capacity, bytes: counter(USED) * CELL, hits, misses, evictions };
  }

  #find(key: string): number {
    const hash = hashOf(key);
    let entry = this.#control[HEADS + (hash & (CHAINS - 1))];
    while (entry !== NOWHERE && !(this.#get(entry, HASH) === hash && this.#hasKey(entry, key))) {
      entry = this.#get(entry, NEXT);
    }
    return entry;
  }

  #hasKey(entry: number, key: string): boolean {
    if (this.#get(entry, KEY_LENGTH) !== key.length) return false;
    for (let at = 0; at < key.length; at++) {
      if (this.#get(entry, WORDS_PER_CELL + at) !== key.charCodeAt(at)) return false;
    }
    return true;
  }

  /** Two laps suffice: the first turns every recent entry cold. */
  #claim(cells: number): number {
    if (cells > this.#slabCells) return NOWHERE;
    const total = this.#slabs.length * this.#slabCells;
    let start = this.#control[HAND];
    for (let end = start, swept = 0; swept < 2 * total + this.#slabCells;) {
      const size = this.#get(end, SIZE);
      const kept = this.#get(end, PINS) > 0 || this.#get(end, STATE) === RECENT;
      if (this.#get(end, STATE) === RECENT) this.#set(end, STATE, COLD);
      end += size;
      swept += size;
      if (!kept && end - start >= cells) return this.#carve(start, end, cells, total);
      if (kept || end % this.#slabCells === 0) start = end %= total;
    }
    return NOWHERE;
  }

  #carve(start: number, end: number, cells: number, total: number): number {
    for (let entry = start; entry < end; entry += this.#get(entry, SIZE)) {
      if (this.#get(entry, STATE) === UNLISTED) continue;
      this.#unlist(entry);
      this.#control[EVICTIONS]++;
    }
    this.#format(start, cells, 1);
    if (start + cells < end) this.#format(start + cells, end - start - cells, 0);
    this.#control[HAND] = (start + cells) % total;
    return start;
  }

  #format(entry: number, cells: number, pins: number): void {
    this.#set(entry, SIZE, cells);
    this.#set(entry, STATE, UNLISTED);
    this.#set(entry, PINS, pins);
  }

  #list(entry: number): void {
    const head = HEADS + (this.#get(entry, HASH) & (CHAINS - 1));
    this.#set(entry, NEXT, this.#control[head]);
    this.#set(entry, STATE, COLD);
    this.#control[head] = entry;
    this.#control[USED] += this.#get(entry, SIZE);
  }

  #unlist(entry: number): void {
    const head = HEADS + (this.#get(entry, HASH) & (CHAINS - 1));
    let before = this.#control[head];
    if (before === entry) {
      this.#control[head] = this.#get(entry, NEXT);
    } else {
      while (this.#get(before, NEXT) !== entry) before = this.#get(before, NEXT);
      this.#set(before, NEXT, this.#get(entry, NEXT));
    }
    this.#set(entry, STATE, UNLISTED);
    this.#control[USED] -= this.#get(entry, SIZE);
  }

  #get(entry: number, word: number): number {
    return this.#slabs[Math.floor(entry / this.#slabCells)][
      (entry % this.#slabCells) * WORDS_PER_CELL + word
    ];
  }

  #set(entry: number, word: number, value: number): void {
    this.#slabs[Math.floor(entry / this.#slabCells)][(entry % this.#slabCells) * WORDS_PER_CELL + word] =
      value;
  }

  #locked<Result>(work: () => Result): Result {
    while (Atomics.compareExchange(this.#control, LOCK, 0, 1) !== 0) Atomics.wait(this.#control, LOCK, 1);
    try {
      return work();
    } finally {
      Atomics.store(this.#control, LOCK, 0);
      Atomics.notify(this.#control, LOCK, 1);
    }
  }
}
