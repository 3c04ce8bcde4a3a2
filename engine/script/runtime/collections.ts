import { asOrder, expected } from './callbacks.ts';
import { checkIndex, checkRange, raise } from './exceptions.ts';
import { HashMap, JavaMap, MapView, type Entry } from './maps.ts';
import { spend } from './meter.ts';
import { equals, JavaArray, type JavaObject, type Lambda, type Value } from './values.ts';

export type Collection = Value[] | MapView;

/** The items of a collection, in a list that the caller may keep and change. */
export function itemsOf(collection: Value): Value[] {
  if (collection instanceof MapView || collection instanceof JavaArray) return collection.toList();
  if (!Array.isArray(collection)) return expected('Iterable', collection);
  spend(collection.length);
  return collection.slice();
}

/** What `for (item in collection)` walks. */
export const iterate = (collection: Value) => (Array.isArray(collection) ? collection : itemsOf(collection));

export function setOf(items: Value[], map: JavaMap = new HashMap()): MapView {
  for (const item of items) map.put(item, true);
  return new MapView(map);
}

export function add(collection: Collection, item: Value): boolean {
  spend(1);
  if (Array.isArray(collection)) return collection.push(item) > 0;
  if (collection.part !== 'key') raise('UnsupportedOperationException', 'add to the map itself');
  return collection.map.put(item, true) === null;
}

export function addAll(collection: Collection, items: Value): boolean {
  return itemsOf(items).reduce<boolean>((changed, item) => add(collection, item) || changed, false);
}

export function indexOf(list: Value[], item: Value): number {
  const found = list.findIndex((other) => equals(item, other));
  spend(found < 0 ? list.length : found);
  return found;
}

export function contains(collection: Collection, item: Value): boolean {
  if (collection instanceof MapView && collection.part === 'key')
    return collection.map.find(item) !== undefined;
  return indexOf(iterate(collection), item) >= 0;
}

/** Where each sublist came from. It is a copy, but sorting, filtering or clearing it reaches its list. */
const origins = new WeakMap<Value[], { list: Value[]; from: number }>();

export function subList(list: Value[], from: number, to: number): Value[] {
  checkRange(from, to, list.length);
  const part = itemsOf(list.slice(from, to));
  origins.set(part, { list, from });
  return part;
}

export function replaceItems(list: Value[], items: Value[]): void {
  const origin = origins.get(list);
  if (origin) {
    const whole = itemsOf(origin.list);
    replaceItems(
      origin.list,
      whole.slice(0, origin.from).concat(items, whole.slice(origin.from + list.length)),
    );
  }
  list.length = 0;
  for (const item of items) list.push(item);
}

export function removeIf(collection: Collection, test: (item: Value) => boolean): boolean {
  const before = sizeOf(collection);
  if (Array.isArray(collection))
    replaceItems(
      collection,
      itemsOf(collection).filter((item) => !test(item)),
    );
  else
    for (const entry of collection.map.entries())
      if (test(collection.itemOf(entry))) collection.map.remove(entry.key);
  return sizeOf(collection) < before;
}

export const sizeOf = (collection: Collection) =>
  Array.isArray(collection) ? collection.length : collection.map.size;

export function sorted(items: Value[], comparator?: Value): Value[] {
  spend(items.length * 4);
  return items.toSorted(asOrder(comparator));
}

/** The first of the greatest items, or with a `sign` of -1 of the least. Undefined when there are none. */
export function extreme(items: Value[], sign: number, comparator?: Value): Value | undefined {
  const order = asOrder(comparator);
  return items.length === 0
    ? undefined
    : items.reduce((best, item) => (sign * order(item, best) > 0 ? item : best));
}

export function groupBy(items: Value[], keyOf: Lambda, groups: JavaMap): JavaMap {
  const lists = new JavaMap();
  for (const item of items) {
    const key = keyOf(item);
    const list = lists.get(key) as Value[] | null;
    if (list) list.push(item);
    else lists.put(key, [item]);
  }
  return groups.putAll(lists.entries());
}

export const present = (item: Value | undefined) =>
  item === undefined ? raise('NoSuchElementException', 'there is no such item') : item;

export class JavaIterator implements JavaObject {
  readonly javaClass = 'Iterator';
  readonly #collection: Collection;
  readonly #items: Value[];
  #next = 0;
  #removed = 0;
  readonly #entries: Entry[];

  constructor(collection: Collection) {
    this.#collection = collection;
    this.#items = itemsOf(collection);
    this.#entries = collection instanceof MapView ? collection.map.entries() : [];
  }

  hasNext(): boolean {
    return this.#next < this.#items.length;
  }

  next(): Value {
    return present(this.#items[this.#next++]);
  }

  remove(): void {
    const last = checkIndex(this.#next - 1, this.#items.length, 'IllegalStateException');
    if (Array.isArray(this.#collection)) removeAt(this.#collection, last - this.#removed++);
    else this.#collection.map.remove(this.#entries[last].key);
  }

  toString(): string {
    return this.javaClass;
  }
}

export function removeAt(list: Value[], index: number): Value {
  spend((list.length - checkIndex(index, list.length)) >> 8);
  return list.splice(index, 1)[0];
}

export function insertAt(list: Value[], index: number, item: Value): void {
  spend(1 + ((list.length - checkIndex(index, list.length + 1)) >> 8));
  list.splice(index, 0, item);
}
