import { raise } from './exceptions.ts';
import { spend, spendOnText } from './meter.ts';
import {
  Boxed,
  compare,
  hashOf,
  identityOf,
  joinTexts,
  textOf,
  type JavaObject,
  type Value,
} from './values.ts';

export type Order = (a: Value, b: Value) => number;

export class Entry implements JavaObject {
  readonly key: Value;
  value: Value;

  constructor(key: Value, value: Value) {
    this.key = key;
    this.value = value;
  }

  get javaClass(): string {
    return 'Map.Entry';
  }

  toString(): string {
    return `${textOf(this.key)}=${textOf(this.value)}`;
  }

  identity(): string {
    return `${identityOf(this.key)}=${identityOf(this.value)}`;
  }

  hashCode(): number {
    return hashOf(this.key) ^ hashOf(this.value);
  }
}

/** What stands for a key in a JavaScript `Map`. A leading NUL marks the texts that stand for objects. */
function slotOf(key: Value): unknown {
  if (typeof key === 'number' || (typeof key === 'string' && key.length < 256 && key.charCodeAt(0) !== 0))
    return key;
  if (key instanceof Boxed && key.type === 'long') return BigInt(key.value);
  const slot = typeof key === 'string' && !key.startsWith('\0') ? key : `\0${identityOf(key)}`;
  spendOnText(slot.length);
  return slot;
}

/** A `LinkedHashMap`, whose entries keep the order of their arrival; its subclasses have other orders. */
export class JavaMap implements JavaObject {
  readonly #entries = new Map<unknown, Entry>();
  readOnly = false;

  get javaClass(): string {
    return 'LinkedHashMap';
  }

  get size(): number {
    return this.#entries.size;
  }

  find(key: Value): Entry | undefined {
    return this.#entries.get(slotOf(key));
  }

  protected insert(entry: Entry): void {
    this.#entries.set(slotOf(entry.key), entry);
  }

  protected delete(entry: Entry): void {
    this.#entries.delete(slotOf(entry.key));
  }

  /** A copy, so that the map may change while it is walked. */
  entries(): Entry[] {
    spend(this.size);
    return [...this.#entries.values()];
  }

  get(key: Value): Value {
    return this.find(key)?.value ?? null;
  }

  /** Returns the value that the key had. */
  put(key: Value, value: Value): Value {
    this.#checkWritable();
    const entry = this.find(key);
    const old = entry?.value ?? null;
    if (entry) entry.value = value;
    else {
      spend(1);
      this.insert(new Entry(key, value));
    }
    return old;
  }

  putAll(entries: Iterable<Pick<Entry, 'key' | 'value'>>): this {
    for (const { key, value } of entries) this.put(key, value);
    return this;
  }

  remove(key: Value): Entry | undefined {
    this.#checkWritable();
    const entry = this.find(key);
    if (entry) this.delete(entry);
    return entry;
  }

  #checkWritable(): void {
    if (this.readOnly) raise('UnsupportedOperationException', 'this map is read-only');
  }

  toString(): string {
    return `{${joinTexts(this.entries(), textOf, ', ')}}`;
  }

  identity(): string {
    return unorderedIdentity('map', this.entries());
  }

  hashCode(): number {
    return unorderedHash(this.entries());
  }
}

/** Iterates in the order of Java's hash table, since that order shows in answers. */
export class HashMap extends JavaMap {
  #capacity = 16;

  override get javaClass(): string {
    return 'HashMap';
  }

  protected override insert(entry: Entry): void {
    super.insert(entry);
    if (this.size > this.#capacity * 0.75) this.#capacity *= 2;
  }

  override entries(): Entry[] {
    const placed = super.entries().map((entry) => {
      const hash = hashOf(entry.key);
      return { entry, bin: (hash ^ (hash >>> 16)) & (this.#capacity - 1) };
    });
    return placed.sort((a, b) => a.bin - b.bin).map(({ entry }) => entry);
  }
}

export class TreeMap extends JavaMap {
  readonly sorted: Entry[] = [];
  readonly order: Order;

  constructor(order: Order = compare) {
    super();
    this.order = order;
  }

  override get javaClass(): string {
    return 'TreeMap';
  }

  override get size(): number {
    return this.sorted.length;
  }

  /** How many keys are under `key`. */
  rank(key: Value): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.order(this.sorted[middle].key, key) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  override find(key: Value): Entry | undefined {
    const entry = this.sorted.at(this.rank(key));
    return entry && this.order(entry.key, key) === 0 ? entry : undefined;
  }

  protected override insert(entry: Entry): void {
    this.#splice(entry, 0, entry);
  }

  protected override delete(entry: Entry): void {
    this.#splice(entry, 1);
  }

  #splice({ key }: Entry, removed: number, ...added: Entry[]): void {
    const rank = this.rank(key);
    spend((this.size - rank) >> 8);
    this.sorted.splice(rank, removed, ...added);
  }

  override entries(): Entry[] {
    spend(this.size);
    return [...this.sorted];
  }
}

/** A live view of a map's keys, values or entries. A set is the keys of a map of its own. */
export class MapView implements JavaObject {
  readonly map: JavaMap;
  readonly part: 'key' | 'value' | 'entry';

  constructor(map: JavaMap, part: MapView['part'] = 'key') {
    this.map = map;
    this.part = part;
  }

  get javaClass(): string {
    if (this.part === 'key') return this.map.javaClass.replace('Map', 'Set');
    return this.part === 'entry' ? 'Set' : 'Collection';
  }

  itemOf(entry: Entry): Value {
    return this.part === 'entry' ? entry : entry[this.part];
  }

  toList(): Value[] {
    return this.map.entries().map((entry) => this.itemOf(entry));
  }

  toString(): string {
    return textOf(this.toList());
  }

  identity(): string {
    return unorderedIdentity('set', this.toList());
  }

  hashCode(): number {
    return unorderedHash(this.toList());
  }
}

function unorderedIdentity(kind: string, items: Value[]): string {
  return `${kind}{${joinTexts(items.map(identityOf).sort(), String, ',')}}`;
}

function unorderedHash(items: Value[]): number {
  return items.reduce<number>((sum, item) => (sum + hashOf(item)) | 0, 0);
}
