import { asOrder, asTest } from '../runtime/callbacks.ts';
import {
  add,
  addAll,
  contains,
  extreme,
  groupBy,
  indexOf,
  insertAt,
  itemsOf,
  JavaIterator,
  present,
  removeAt,
  removeIf,
  replaceItems,
  setOf,
  sizeOf,
  sorted,
  subList,
  type Collection,
} from '../runtime/collections.ts';
import { checkIndex } from '../runtime/exceptions.ts';
import { HashMap, JavaMap, TreeMap, type MapView } from '../runtime/maps.ts';
import { equals, JavaArray, joinTexts, textOf, type Lambda, type Value } from '../runtime/values.ts';
import { defineClass, type Members } from './definition.ts';
import { NATURAL, reversed } from './objects.ts';
import { Stream } from './streams.ts';

const ITERATOR = defineClass<JavaIterator>({
  name: 'Iterator',
  methods: {
    'boolean hasNext()': (self) => self.hasNext(),
    'def next()': (self) => self.next(),
    'void remove()': (self) => self.remove(),
  },
});

const COLLECTION = defineClass<Collection>({
  name: 'Collection',
  aliases: ['Iterable'],
  methods: {
    'int size()': sizeOf,
    'int getLength()': sizeOf,
    'boolean isEmpty()': (self) => sizeOf(self) === 0,
    'boolean contains(def)': contains,
    'boolean containsAll(Collection)': (self, items: Collection) =>
      itemsOf(items).every((item) => contains(self, item)),
    'boolean add(def)': add,
    'boolean addAll(Collection)': addAll,
    'boolean removeAll(Collection)': (self, items: Collection) =>
      removeIf(self, (item) => contains(items, item)),
    'boolean retainAll(Collection)': (self, items: Collection) =>
      removeIf(self, (item) => !contains(items, item)),
    'boolean removeIf(Function)': (self, test: Lambda) => removeIf(self, asTest(test)),
    'void clear()': (self) => removeIf(self, () => true),
    'void forEach(Function)': (self, action: Lambda) => itemsOf(self).forEach((item) => action(item)),
    'Iterator iterator()': (self) => new JavaIterator(self),
    'def[] toArray()': (self) => new JavaArray('def', itemsOf(self)),
    'Stream stream()': (self) => new Stream(itemsOf(self)),
    // Painless adds these to Java's.
    'List asList()': itemsOf,
    'void each(Function)': (self, action: Lambda) => itemsOf(self).forEach((item) => action(item)),
    'boolean any(Function)': (self, test: Lambda) => itemsOf(self).some(asTest(test)),
    'boolean every(Function)': (self, test: Lambda) => itemsOf(self).every(asTest(test)),
    'def find(Function)': (self, test: Lambda) => itemsOf(self).find(asTest(test)) ?? null,
    'List findAll(Function)': (self, test: Lambda) => itemsOf(self).filter(asTest(test)),
    'List collect(Function)': (self, change: Lambda) => itemsOf(self).map((item) => change(item)),
    'Map groupBy(Function)': (self, key: Lambda) => groupBy(itemsOf(self), key, new JavaMap()),
    'String join(String)': (self, separator: string) => joinTexts(itemsOf(self), textOf, separator),
    'double sum()': (self) => new Stream(itemsOf(self)).as('double').total(),
    'double sum(Function)': (self, change: Lambda) => new Stream(itemsOf(self)).as('double', change).total(),
  },
});

/** A constructor takes a collection to copy, or a capacity. */
const startingItems = (given: Value = 0) => (typeof given === 'number' ? [] : itemsOf(given));

const LIST = defineClass<Value[]>({
  name: 'List',
  aliases: ['Deque', 'Queue'],
  extends: ['Collection'],
  methods: {
    'def get(int)': (self, index: number) => self[checkIndex(index, self.length)],
    'def set(int, def)': (self, index: number, item: Value) =>
      self.splice(checkIndex(index, self.length), 1, item)[0],
    'void add(int, def)': insertAt,
    'def remove(int)': removeAt,
    'int indexOf(def)': indexOf,
    'int lastIndexOf(def)': (self, item: Value) =>
      itemsOf(self).findLastIndex((other) => equals(item, other)),
    'List subList(int, int)': subList,
    'void sort(def)': (self, comparator: Value) => replaceItems(self, sorted(self, comparator)),
    'void replaceAll(Function)': (self, change: Lambda) =>
      replaceItems(
        self,
        itemsOf(self).map((item) => change(item)),
      ),
    'def getFirst()': (self) => present(self.at(0)),
    'def getLast()': (self) => present(self.at(-1)),
    'void addFirst(def)': (self, item: Value) => insertAt(self, 0, item),
    'void addLast(def)': add,
    'def removeFirst()': (self) => (present(self.at(0)), removeAt(self, 0)),
    'def removeLast()': (self) => present(self.pop()),
    'boolean offer(def)': add,
    'def peek()': (self) => self.at(0) ?? null,
    'def poll()': (self) => (self.length === 0 ? null : removeAt(self, 0)),
    'void push(def)': (self, item: Value) => insertAt(self, 0, item),
    'def pop()': (self) => (present(self.at(0)), removeAt(self, 0)),
  },
});

const ARRAY_LIST = defineClass({
  name: 'ArrayList',
  aliases: ['LinkedList', 'ArrayDeque'],
  extends: ['List'],
  statics: { 'ArrayList new()': startingItems, 'ArrayList new(def)': startingItems },
});

const SET = defineClass<MapView>({
  name: 'Set',
  extends: ['Collection'],
  methods: {
    'boolean remove(def)': (self, item: Value) =>
      self.part === 'key'
        ? self.map.remove(item) !== undefined
        : removeIf(self, (other) => equals(item, other)),
  },
});

function setConstructors(name: string, create: (given?: Value) => MapView): Members<never> {
  return { [`${name} new()`]: create, [`${name} new(def)`]: create };
}

const SETS = [
  defineClass({
    name: 'HashSet',
    extends: ['Set'],
    statics: setConstructors('HashSet', (given) => setOf(startingItems(given))),
  }),
  defineClass({
    name: 'LinkedHashSet',
    extends: ['HashSet'],
    statics: setConstructors('LinkedHashSet', (given) => setOf(startingItems(given), new JavaMap())),
  }),
  defineClass<{ map: TreeMap }>({
    name: 'TreeSet',
    aliases: ['SortedSet', 'NavigableSet'],
    extends: ['Set'],
    methods: {
      'def first()': ({ map }) => present(map.sorted.at(0)?.key),
      'def last()': ({ map }) => present(map.sorted.at(-1)?.key),
      'def pollFirst()': ({ map }) => (map.size === 0 ? null : map.remove(map.sorted[0].key)?.key),
      'def pollLast()': ({ map }) => (map.size === 0 ? null : map.remove(map.sorted[map.size - 1].key)?.key),
    },
    statics: setConstructors('TreeSet', (given) =>
      typeof given === 'function'
        ? setOf([], new TreeMap(asOrder(given)))
        : setOf(startingItems(given), new TreeMap()),
    ),
  }),
];

const extremeOf = (sign: number) => (items: Collection, comparator?: Lambda) =>
  present(extreme(itemsOf(items), sign, comparator));
const sort = (list: Value[], comparator?: Value) => replaceItems(list, sorted(list, comparator));

const COLLECTIONS = defineClass({
  name: 'Collections',
  statics: {
    'void sort(List)': sort,
    'void sort(List, def)': sort,
    'void reverse(List)': (list: Value[]) => replaceItems(list, itemsOf(list).reverse()),
    'void swap(List, int, int)': (list: Value[], a: number, b: number) =>
      ([list[a], list[b]] = [list[checkIndex(b, list.length)], list[checkIndex(a, list.length)]]),
    'def max(Collection)': extremeOf(1),
    'def max(Collection, Function)': extremeOf(1),
    'def min(Collection)': extremeOf(-1),
    'def min(Collection, Function)': extremeOf(-1),
    'int frequency(Collection, def)': (items: Collection, item: Value) =>
      itemsOf(items).filter((other) => equals(item, other)).length,
    'boolean disjoint(Collection, Collection)': (a: Collection, b: Collection) =>
      !itemsOf(a).some((item) => contains(b, item)),
    'Function reverseOrder()': () => reversed(NATURAL),
    'List emptyList()': () => [],
    'Set emptySet()': () => setOf([]),
    'Map emptyMap()': () => new HashMap(),
    'List singletonList(def)': (item: Value) => [item],
    'Set singleton(def)': (item: Value) => setOf([item]),
    'Map singletonMap(def, def)': (key: Value, value: Value) => new HashMap().putAll([{ key, value }]),
    'List unmodifiableList(List)': itemsOf,
  },
});

const ARRAYS = defineClass({
  name: 'Arrays',
  statics: {
    'List asList(def)': itemsOf,
    'Stream stream(def)': (array: Value) => new Stream(itemsOf(array)),
  },
});

export const COLLECTION_CLASSES = [ITERATOR, COLLECTION, LIST, ARRAY_LIST, SET, ...SETS, COLLECTIONS, ARRAYS];
