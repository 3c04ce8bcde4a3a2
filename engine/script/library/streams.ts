import {
  addLongs,
  convertNumber,
  isNumeric,
  LONG_MAX,
  LONG_MIN,
  widens,
  type Long,
} from '../runtime/arithmetic.ts';
import { asTest, expected } from '../runtime/callbacks.ts';
import {
  addAll,
  extreme,
  groupBy,
  itemsOf,
  present,
  setOf,
  sorted,
  type Collection,
} from '../runtime/collections.ts';
import { raise } from '../runtime/exceptions.ts';
import { HashMap, JavaMap, MapView } from '../runtime/maps.ts';
import { spend } from '../runtime/meter.ts';
import {
  box,
  boxDouble,
  boxLong,
  JavaArray,
  joinTexts,
  textOf,
  typeOf,
  unbox,
  type JavaObject,
  type Lambda,
  type Value,
} from '../runtime/values.ts';
import { defineClass } from './definition.ts';

const STREAM_OF = { def: 'Stream', int: 'IntStream', long: 'LongStream', double: 'DoubleStream' } as const;
type ItemType = keyof typeof STREAM_OF;

function asItem(value: Value, type: ItemType): Value {
  if (type === 'def') return value;
  const from = typeOf(value);
  if (!isNumeric(from) || !widens(from, type)) return expected(type, value);
  return box(convertNumber(unbox(value) as Long, from, type), type);
}

/** Each step is done at once, on all items. No source is endless, so only side effects could tell. */
export class Stream implements JavaObject {
  readonly items: Value[];
  readonly type: ItemType;

  constructor(items: Value[], type: ItemType = 'def') {
    spend(items.length);
    this.items = items;
    this.type = type;
  }

  get javaClass(): string {
    return STREAM_OF[this.type];
  }

  with(items: Value[]): Stream {
    return new Stream(items, this.type);
  }

  as(type: ItemType, change: Lambda = (item) => item): Stream {
    return new Stream(
      this.items.map((item) => asItem(change(item), type)),
      type,
    );
  }

  /** The sum of a stream of numbers. That of doubles is compensated, as Java's is. */
  total(): Long {
    const numbers = this.items.map(unbox) as Long[];
    if (this.type !== 'double') return convertNumber(numbers.reduce(addLongs, 0), 'long', this.type);
    let [sum, lost] = [0, 0];
    for (const number of numbers as number[]) {
      const next = sum + (number - lost);
      lost = Number.isFinite(next) ? next - sum - (number - lost) : 0;
      sum = next;
    }
    return sum - lost;
  }

  mean(): Value | undefined {
    return this.items.length === 0
      ? undefined
      : boxDouble(Number(this.as('double').total()) / this.items.length);
  }

  toString(): string {
    return this.javaClass;
  }
}

interface Optional extends JavaObject {
  readonly value: Value | undefined;
  readonly type: ItemType;
}

function optional(value: Value | undefined, type: ItemType = 'def'): Optional {
  const toString = () =>
    value === undefined || value === null ? 'Optional.empty' : `Optional[${textOf(value)}]`;
  return { javaClass: 'Optional', value: value ?? undefined, type, toString };
}

interface Collector extends JavaObject {
  readonly gather: (items: Value[]) => Value;
}

const collector = (gather: Collector['gather']): Collector => ({
  javaClass: 'Collector',
  gather,
  toString: () => 'Collector',
});

function flatMap(stream: Stream, expand: Lambda): Stream {
  const itemsFor = (item: Value) => {
    const part = expand(item);
    return part instanceof Stream ? itemsOf(part.items) : expected('Stream', part);
  };
  return new Stream(stream.items.flatMap(itemsFor));
}

const count = (amount: Long) =>
  amount < 0 ? raise('IllegalArgumentException', `${amount} is negative`) : Number(amount);
const fold = (items: Value[], combine: Lambda, start: Value) =>
  items.reduce((all, item) => combine(all, item), start);

const extremeOf = (sign: number) => (stream: Stream, order?: Lambda) =>
  optional(extreme(itemsOf(stream.items), sign, order), stream.type);

const STREAM = defineClass<Stream>({
  name: 'Stream',
  methods: {
    'Stream filter(Function)': (self, test: Lambda) => self.with(self.items.filter(asTest(test))),
    'Stream map(Function)': (self, change: Lambda) => self.as(self.type, change),
    'Stream mapToObj(Function)': (self, change: Lambda) => self.as('def', change),
    'Stream mapToInt(Function)': (self, change: Lambda) => self.as('int', change),
    'Stream mapToLong(Function)': (self, change: Lambda) => self.as('long', change),
    'Stream mapToDouble(Function)': (self, change: Lambda) => self.as('double', change),
    'Stream boxed()': (self) => self.as('def'),
    'Stream flatMap(Function)': flatMap,
    'Stream distinct()': (self) => self.with(setOf(self.items, new JavaMap()).toList()),
    'Stream sorted()': (self) => self.with(sorted(self.items)),
    'Stream sorted(Function)': (self, order: Lambda) => self.with(sorted(self.items, order)),
    'Stream limit(long)': (self, most: Long) => self.with(self.items.slice(0, count(most))),
    'Stream skip(long)': (self, skipped: Long) => self.with(self.items.slice(count(skipped))),
    'void forEach(Function)': (self, action: Lambda) => self.as('def', action),
    'long count()': (self) => self.items.length,
    'boolean anyMatch(Function)': (self, test: Lambda) => self.items.some(asTest(test)),
    'boolean allMatch(Function)': (self, test: Lambda) => self.items.every(asTest(test)),
    'boolean noneMatch(Function)': (self, test: Lambda) => !self.items.some(asTest(test)),
    'Optional findFirst()': (self) => optional(self.items[0], self.type),
    'Optional findAny()': (self) => optional(self.items[0], self.type),
    'Optional min()': extremeOf(-1),
    'Optional max()': extremeOf(1),
    'Optional min(Function)': extremeOf(-1),
    'Optional max(Function)': extremeOf(1),
    'Optional reduce(Function)': ({ items }, combine: Lambda) =>
      optional(fold(items.slice(1), combine, items[0])),
    'def reduce(def, Function)': (self, start: Value, combine: Lambda) =>
      fold(self.items, combine, asItem(start, self.type)),
    'def sum()': (self) =>
      self.type === 'def' ? expected('DoubleStream', self) : box(self.total(), self.type),
    'Optional average()': (self) => optional(self.mean(), 'double'),
    'SummaryStatistics summaryStatistics()': (stream) =>
      stream.type === 'def'
        ? expected('DoubleStream', stream)
        : { javaClass: 'SummaryStatistics', stream, toString: () => 'SummaryStatistics' },
    'def collect(Collector)': (self, { gather }: Collector) => gather(itemsOf(self.items)),
    'List toList()': (self) => itemsOf(self.items),
    'def toArray()': ({ items, type }) =>
      new JavaArray(type, type === 'def' ? itemsOf(items) : itemsOf(items).map(unbox)),
  },
  statics: {
    'Stream of(def)': (array: Value) => new Stream(array instanceof JavaArray ? array.toList() : [array]),
    'Stream concat(Stream, Stream)': (a: Stream, b: Stream) => new Stream([...a.items, ...b.items]),
  },
});

function range(from: number, to: number): Stream {
  spend(Math.max(0, to - from));
  return new Stream(
    Array.from({ length: to - from }, (_, offset) => from + offset),
    'int',
  );
}

const NUMBER_STREAMS = [
  defineClass({
    name: 'IntStream',
    extends: ['Stream'],
    statics: {
      'Stream range(int, int)': range,
      'Stream rangeClosed(int, int)': (from: number, to: number) => range(from, to + 1),
    },
  }),
  defineClass({ name: 'LongStream', extends: ['Stream'] }),
  defineClass({ name: 'DoubleStream', extends: ['Stream'] }),
];

/** What Java gives as the least and the greatest of no numbers. */
const NO_EXTREMES = {
  int: [2 ** 31 - 1, -(2 ** 31)],
  long: [LONG_MAX, LONG_MIN],
  double: [Infinity, -Infinity],
} as const;

const SUMMARY_STATISTICS = defineClass<{ stream: Stream & { type: keyof typeof NO_EXTREMES } }>({
  name: 'SummaryStatistics',
  aliases: ['IntSummaryStatistics', 'LongSummaryStatistics', 'DoubleSummaryStatistics'],
  methods: {
    'long getCount()': ({ stream }) => stream.items.length,
    'double getAverage()': ({ stream }) => unbox(stream.mean() ?? 0),
    'def getSum()': ({ stream }) => {
      const type = stream.type === 'double' ? 'double' : 'long';
      return box(stream.as(type).total(), type);
    },
    'def getMin()': ({ stream }) =>
      extremeOf(-1)(stream).value ?? box(NO_EXTREMES[stream.type][0], stream.type),
    'def getMax()': ({ stream }) =>
      extremeOf(1)(stream).value ?? box(NO_EXTREMES[stream.type][1], stream.type),
  },
});

const OPTIONAL = defineClass<Optional>({
  name: 'Optional',
  aliases: ['OptionalInt', 'OptionalLong', 'OptionalDouble'],
  methods: {
    'boolean isPresent()': ({ value }) => value !== undefined,
    'def get()': ({ value }) => present(value),
    'def getAsInt()': ({ value }) => asItem(present(value), 'int'),
    'def getAsLong()': ({ value }) => asItem(present(value), 'long'),
    'def getAsDouble()': ({ value }) => asItem(present(value), 'double'),
    'def orElse(def)': ({ value, type }, fallback: Value) => value ?? asItem(fallback, type),
    'def orElseGet(Function)': ({ value }, fallback: Lambda) => value ?? fallback(),
    'Optional map(Function)': ({ value }, change: Lambda) =>
      optional(value === undefined ? value : change(value)),
    'Optional filter(Function)': ({ value }, test: Lambda) =>
      optional(value !== undefined && asTest(test)(value) ? value : undefined),
    'void ifPresent(Function)': ({ value }, action: Lambda) => value !== undefined && action(value),
  },
  statics: {
    'Optional of(Object)': optional,
    'Optional ofNullable(def)': optional,
    'Optional empty()': optional,
  },
});

const newMap = (supplier?: Lambda): JavaMap => {
  const map = supplier ? supplier() : new HashMap();
  return map instanceof JavaMap ? map : expected('Map', map);
};

function grouping(key: Lambda, downstream?: Collector, supplier?: Lambda): Collector {
  return collector((items) => {
    const groups = groupBy(items, key, new JavaMap()).entries();
    return newMap(supplier).putAll(
      groups.map(({ key, value }) => ({
        key,
        value: downstream ? downstream.gather(value as Value[]) : value,
      })),
    );
  });
}

function toMap(key: Lambda, valueOf: Lambda, combine?: Lambda, supplier?: Lambda): Collector {
  const duplicate = () => raise('IllegalStateException', 'two items have the same key');
  const gather = (items: Value[]) =>
    items.map((item) => valueOf(item)).reduce((a, b) => (combine ?? duplicate)(a, b));
  return grouping(key, collector(gather), supplier);
}

function joining(separator: Value = '', prefix: Value = '', suffix: Value = ''): Collector {
  return collector((items) =>
    joinTexts([prefix, joinTexts(items, textOf, textOf(separator)), suffix], textOf, ''),
  );
}

const summing = (type: ItemType) => (change: Lambda) =>
  collector((items) => box(new Stream(items).as(type, change).total(), type));
const averaging = (change: Lambda) =>
  collector((items) => new Stream(items).as('double', change).mean() ?? boxDouble(0));

const COLLECTORS = defineClass({
  name: 'Collectors',
  statics: {
    'Collector toList()': () => collector((items) => items),
    'Collector toSet()': () => collector((items) => setOf(items)),
    'Collector toCollection(Function)': (supplier: Lambda) =>
      collector((items) => {
        const target = supplier();
        const collection: Collection =
          Array.isArray(target) || target instanceof MapView ? target : expected('Collection', target);
        return (addAll(collection, items), collection);
      }),
    'Collector toMap(Function, Function)': toMap,
    'Collector toMap(Function, Function, Function)': toMap,
    'Collector toMap(Function, Function, Function, Function)': toMap,
    'Collector joining()': joining,
    'Collector joining(CharSequence)': joining,
    'Collector joining(CharSequence, CharSequence, CharSequence)': joining,
    'Collector counting()': () => collector((items) => boxLong(items.length)),
    'Collector minBy(Function)': (order: Lambda) => collector((items) => optional(extreme(items, -1, order))),
    'Collector maxBy(Function)': (order: Lambda) => collector((items) => optional(extreme(items, 1, order))),
    'Collector summingInt(Function)': summing('int'),
    'Collector summingLong(Function)': summing('long'),
    'Collector summingDouble(Function)': summing('double'),
    'Collector averagingInt(Function)': averaging,
    'Collector averagingLong(Function)': averaging,
    'Collector averagingDouble(Function)': averaging,
    'Collector mapping(Function, Collector)': (change: Lambda, { gather }: Collector) =>
      collector((items) => gather(items.map((item) => change(item)))),
    'Collector groupingBy(Function)': grouping,
    'Collector groupingBy(Function, Collector)': grouping,
    'Collector groupingBy(Function, Function, Collector)': (
      key: Lambda,
      supplier: Lambda,
      downstream: Collector,
    ) => grouping(key, downstream, supplier),
    'Collector partitioningBy(Function)': (test: Lambda) =>
      collector((items) =>
        groupBy(items, asTest(test), new JavaMap().putAll([false, true].map((key) => ({ key, value: [] })))),
      ),
  },
});

export const STREAM_CLASSES = [
  STREAM,
  ...NUMBER_STREAMS,
  SUMMARY_STATISTICS,
  OPTIONAL,
  COLLECTORS,
  defineClass({ name: 'Collector' }),
];
