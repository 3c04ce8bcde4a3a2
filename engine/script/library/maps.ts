import { asOrder, expected } from '../runtime/callbacks.ts';
import { present } from '../runtime/collections.ts';
import { Entry, HashMap, JavaMap, MapView, TreeMap } from '../runtime/maps.ts';
import { equals, type Lambda, type Value } from '../runtime/values.ts';
import { defineClass, type Members } from './definition.ts';
import { comparing } from './objects.ts';

/** Stores a computed value, where null means that the key goes. */
function settle(map: JavaMap, key: Value, value: Value): Value {
  if (value === null) map.remove(key);
  else map.put(key, value);
  return value;
}

function merge(map: JavaMap, key: Value, value: Value, combine: Lambda): Value {
  const old = map.get(key);
  return settle(map, key, old === null ? value : combine(old, value));
}

const MAP = defineClass<JavaMap>({
  name: 'Map',
  methods: {
    'int size()': (self) => self.size,
    'boolean isEmpty()': (self) => self.size === 0,
    'def get(def)': (self, key: Value) => self.get(key),
    'def getOrDefault(def, def)': (self, key: Value, fallback: Value) =>
      (self.find(key) ?? { value: fallback }).value,
    'boolean containsKey(def)': (self, key: Value) => self.find(key) !== undefined,
    'boolean containsValue(def)': (self, wanted: Value) =>
      self.entries().some(({ value }) => equals(wanted, value)),
    'def put(def, def)': (self, key: Value, value: Value) => self.put(key, value),
    'void putAll(Map)': (self, other: JavaMap) => self.putAll(other.entries()),
    'def putIfAbsent(def, def)': (self, key: Value, value: Value) => self.get(key) ?? self.put(key, value),
    'def replace(def, def)': (self, key: Value, value: Value) =>
      self.find(key) ? self.put(key, value) : null,
    'def remove(def)': (self, key: Value) => self.remove(key)?.value ?? null,
    'void clear()': (self) => self.entries().forEach(({ key }) => self.remove(key)),
    'def merge(def, def, Function)': merge,
    'def compute(def, Function)': (self, key: Value, compute: Lambda) =>
      settle(self, key, compute(key, self.get(key))),
    'def computeIfAbsent(def, Function)': (self, key: Value, compute: Lambda) =>
      self.get(key) ?? settle(self, key, compute(key)),
    'def computeIfPresent(def, Function)': (self, key: Value, compute: Lambda) =>
      self.get(key) === null ? null : settle(self, key, compute(key, self.get(key))),
    'void forEach(Function)': (self, action: Lambda) =>
      self.entries().forEach(({ key, value }) => action(key, value)),
    'void each(Function)': (self, action: Lambda) =>
      self.entries().forEach(({ key, value }) => action(key, value)),
    'List collect(Function)': (self, change: Lambda) =>
      self.entries().map(({ key, value }) => change(key, value)),
    'void replaceAll(Function)': (self, change: Lambda) =>
      self.entries().forEach(({ key, value }) => self.put(key, change(key, value))),
    'Set keySet()': (self) => new MapView(self, 'key'),
    'Collection values()': (self) => new MapView(self, 'value'),
    'Set entrySet()': (self) => new MapView(self, 'entry'),
  },
});

const partOf = (part: 'key' | 'value') => (entry: Value) =>
  entry instanceof Entry ? entry[part] : expected('Map.Entry', entry);

const ENTRY = defineClass<Entry>({
  name: 'Map.Entry',
  methods: {
    'def getKey()': (self) => self.key,
    'def getValue()': (self) => self.value,
    'def setValue(def)': (self, value: Value) => {
      const old = self.value;
      self.value = value;
      return old;
    },
  },
  statics: {
    'Function comparingByKey()': () => comparing(partOf('key')),
    'Function comparingByKey(Function)': (order: Lambda) => comparing(partOf('key'), order),
    'Function comparingByValue()': () => comparing(partOf('value')),
    'Function comparingByValue(Function)': (order: Lambda) => comparing(partOf('value'), order),
  },
});

/** A constructor takes a map to copy, a capacity, or for a `TreeMap` a comparator. */
function constructors(name: string, create: (comparator?: Lambda) => JavaMap): Members<never> {
  const from = (given: Value = 0) => {
    if (given instanceof JavaMap) return create().putAll(given.entries());
    return typeof given === 'function'
      ? create(given)
      : typeof given === 'number'
        ? create()
        : expected('Map', given);
  };
  return { [`${name} new()`]: from, [`${name} new(def)`]: from };
}

const floorEntry = (map: TreeMap, key: Value): Entry | undefined =>
  map.find(key) ?? map.sorted[map.rank(key) - 1];
const ceilingEntry = (map: TreeMap, key: Value) => map.sorted.at(map.rank(key));

const TREE_MAP = defineClass<TreeMap>({
  name: 'TreeMap',
  aliases: ['SortedMap', 'NavigableMap'],
  extends: ['Map'],
  methods: {
    'def firstKey()': (self) => present(self.sorted.at(0)?.key),
    'def lastKey()': (self) => present(self.sorted.at(-1)?.key),
    'Map.Entry firstEntry()': (self) => self.sorted.at(0) ?? null,
    'Map.Entry lastEntry()': (self) => self.sorted.at(-1) ?? null,
    'Map.Entry floorEntry(def)': (self, key: Value) => floorEntry(self, key) ?? null,
    'Map.Entry ceilingEntry(def)': (self, key: Value) => ceilingEntry(self, key) ?? null,
    'def floorKey(def)': (self, key: Value) => floorEntry(self, key)?.key ?? null,
    'def ceilingKey(def)': (self, key: Value) => ceilingEntry(self, key)?.key ?? null,
    'TreeMap descendingMap()': (self) =>
      new TreeMap((a, b) => self.order(b, a)).putAll(self.entries().reverse()),
  },
  statics: constructors('TreeMap', (comparator) => new TreeMap(asOrder(comparator))),
});

export const MAP_CLASSES = [
  MAP,
  ENTRY,
  defineClass({ name: 'HashMap', extends: ['Map'], statics: constructors('HashMap', () => new HashMap()) }),
  defineClass({
    name: 'LinkedHashMap',
    extends: ['HashMap'],
    statics: constructors('LinkedHashMap', () => new JavaMap()),
  }),
  TREE_MAP,
];
