import { JavaException, notNull } from '../runtime/exceptions.ts';
import { compare, equals, hashOf, textOf, type Lambda, type Value } from '../runtime/values.ts';
import { asOrder, asTest } from '../runtime/callbacks.ts';
import { defineClass } from './definition.ts';

const OBJECT = defineClass<Value>({
  name: 'Object',
  methods: { 'String toString()': textOf, 'boolean equals(def)': equals, 'int hashCode()': hashOf },
});

const OBJECTS = defineClass({
  name: 'Objects',
  statics: {
    'boolean equals(def, def)': equals,
    'int hashCode(def)': hashOf,
    'String toString(def)': textOf,
    'String toString(def, def)': (value: Value, fallback: Value) => textOf(value ?? fallback),
    'boolean isNull(def)': (value: Value) => value === null,
    'boolean nonNull(def)': (value: Value) => value !== null,
    'def requireNonNull(def)': notNull,
  },
});

const COMPARABLE = defineClass<Value>({ name: 'Comparable', methods: { 'int compareTo(def)': compare } });

// A script can call any function with too few arguments, so those made here give theirs defaults.

export const NATURAL: Lambda = (a = null, b = null) => compare(a, b);

export function reversed(order: Lambda): Lambda {
  return (a = null, b = null) => order(b, a);
}

/** Compares by a key. */
export function comparing(key: Lambda, order = NATURAL): Lambda {
  return (a = null, b = null) => order(key(a), key(b));
}

function thenComparing(first: Lambda, second: Lambda): Lambda {
  return (a = null, b = null) => asOrder(first)(a, b) || second(a, b);
}

const thenByKey = (first: Lambda, key: Lambda, order?: Lambda) => thenComparing(first, comparing(key, order));

function nullsAt(end: number, order: Lambda): Lambda {
  return (a = null, b = null) =>
    a === null || b === null ? end * (Number(a === null) - Number(b === null)) : order(a, b);
}

/** Every lambda is of this one class. */
const FUNCTION = defineClass<Lambda>({
  name: 'Function',
  aliases:
    'BiFunction Predicate BiPredicate Consumer BiConsumer Supplier UnaryOperator BinaryOperator Comparator'.split(
      ' ',
    ),
  methods: {
    'def apply(def)': (self, a: Value) => self(a),
    'def apply(def, def)': (self, a: Value, b: Value) => self(a, b),
    'void accept(def)': (self, a: Value) => self(a),
    'void accept(def, def)': (self, a: Value, b: Value) => self(a, b),
    'def get()': (self) => self(),
    'boolean test(def)': (self, a: Value) => asTest(self)(a),
    'int compare(def, def)': (self, a: Value, b: Value) => asOrder(self)(a, b),
    'Function negate()':
      (self) =>
      (a: Value = null) =>
        !asTest(self)(a),
    'Function andThen(Function)':
      (self, next: Lambda) =>
      (...args: Value[]) =>
        next(self(...args)),
    'Function reversed()': reversed,
    'Function thenComparing(Function)': thenComparing,
    'Function thenComparing(Function, Function)': thenByKey,
    'Function thenComparingInt(Function)': thenByKey,
    'Function thenComparingLong(Function)': thenByKey,
    'Function thenComparingDouble(Function)': thenByKey,
  },
  statics: {
    'Function identity()':
      () =>
      (a: Value = null) =>
        a,
    'Function naturalOrder()': () => NATURAL,
    'Function reverseOrder()': () => reversed(NATURAL),
    'Function comparing(Function)': comparing,
    'Function comparing(Function, Function)': comparing,
    'Function comparingInt(Function)': comparing,
    'Function comparingLong(Function)': comparing,
    'Function comparingDouble(Function)': comparing,
    'Function nullsFirst(Function)': (order: Lambda) => nullsAt(-1, order),
    'Function nullsLast(Function)': (order: Lambda) => nullsAt(1, order),
  },
});

const EXCEPTIONS_BY_PARENT = {
  Object: ['Exception'],
  Exception: ['RuntimeException'],
  RuntimeException: [
    'ArithmeticException',
    'ClassCastException',
    'DateTimeException',
    'IllegalArgumentException',
    'IllegalStateException',
    'IndexOutOfBoundsException',
    'NegativeArraySizeException',
    'NoSuchElementException',
    'NullPointerException',
    'UnsupportedOperationException',
  ],
  DateTimeException: ['DateTimeParseException'],
  IllegalArgumentException: ['NumberFormatException'],
  IndexOutOfBoundsException: ['ArrayIndexOutOfBoundsException', 'StringIndexOutOfBoundsException'],
};

const EXCEPTIONS = Object.entries(EXCEPTIONS_BY_PARENT).flatMap(([parent, names]) =>
  names.map((name) =>
    defineClass<JavaException>({
      name,
      extends: [parent],
      methods: { 'String getMessage()': (self) => self.message || null },
      statics: {
        [`${name} new()`]: () => new JavaException(name),
        [`${name} new(String)`]: (message: string) => new JavaException(name, message),
      },
    }),
  ),
);

const UUID = defineClass({ name: 'UUID', statics: { 'String randomUUID()': () => crypto.randomUUID() } });

export const OBJECT_CLASSES = [OBJECT, UUID, OBJECTS, COMPARABLE, FUNCTION, ...EXCEPTIONS];
