import { numberFormat } from '../../mapping/number-format.ts';
import {
  convertNumber,
  doubleToLong,
  LONG_MAX,
  LONG_MIN,
  OPERATIONS,
  wrapLong,
  type Long,
  type Promoted,
} from '../runtime/arithmetic.ts';
import { raise } from '../runtime/exceptions.ts';
import { spendOnText } from '../runtime/meter.ts';
import { bitsOf, box, type Boxed, compareNumbers, textOf, WRAPPERS, type Value } from '../runtime/values.ts';
import { constants, defineClass, type Members } from './definition.ts';

export type JavaNumber = number | Boxed;

function numberAs(type: string, value: JavaNumber): Long {
  return typeof value === 'number'
    ? convertNumber(value, 'int', type)
    : convertNumber(value.value, value.type, type);
}

const NUMBER = defineClass<JavaNumber>({
  name: 'Number',
  extends: ['Comparable'],
  methods: Object.fromEntries(
    ['byte', 'short', 'int', 'long', 'float', 'double'].map((type) => [
      `${type} ${type}Value()`,
      (self: JavaNumber) => numberAs(type, self),
    ]),
  ),
});

const malformed = (text: string) =>
  raise('NumberFormatException', `[${text.slice(0, 80)}] is not a number of this type`);

function parseWhole(text: string, radix: number, bits: number): Long {
  spendOnText(text.length);
  const digits = text.replace(/^[+-]?0*(?=.)/, '');
  if (!/^[\da-z]{1,64}$/i.test(digits) || radix < 2 || radix > 36) malformed(text);
  let value = 0n;
  for (const character of digits) {
    const digit = Number.parseInt(character, radix);
    value = value * BigInt(radix) + BigInt(Number.isNaN(digit) ? malformed(text) : digit);
  }
  if (text.startsWith('-')) value = -value;
  return BigInt.asIntN(bits, value) === value ? wrapLong(value) : malformed(text);
}

export function parseDouble(text: string): number {
  spendOnText(text.length);
  const valid = /^[+-]?(NaN|Infinity|(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?[fFdD]?)$/.test(text.trim());
  return valid ? Number.parseFloat(text) : malformed(text);
}

/** What the classes of `int`, `long`, `float` and `double` all have. */
function sharedStatics(type: Promoted): Members<never> {
  return {
    [`${WRAPPERS[type]} valueOf(${type})`]: (value: Long) => box(value, type),
    [`String toString(${type})`]: (value: Long) => textOf(box(value, type)),
    [`int compare(${type}, ${type})`]: compareNumbers,
    [`${type} max(${type}, ${type})`]: (a: Long, b: Long) => (compareNumbers(a, b) < 0 ? b : a),
    [`${type} min(${type}, ${type})`]: (a: Long, b: Long) =>
      compareNumbers(a, b) < 0 && !Number.isNaN(b) ? a : Number.isNaN(a) ? a : b,
    [`${type} sum(${type}, ${type})`]: (a: Long, b: Long) => OPERATIONS[type]['+']?.(a, b),
  };
}

function wholeClass(type: 'byte' | 'short' | 'int' | 'long', bits: number) {
  const parse = `parse${type[0].toUpperCase()}${type.slice(1)}`;
  const unsigned = (radix: number) => (value: Long) => BigInt.asUintN(bits, BigInt(value)).toString(radix);
  const most = wrapLong(LONG_MAX >> BigInt(64 - bits));
  return defineClass({
    name: WRAPPERS[type],
    extends: ['Number'],
    statics: {
      ...constants(type, { MAX_VALUE: most, MIN_VALUE: wrapLong(LONG_MIN >> BigInt(64 - bits)) }),
      ...((type === 'int' || type === 'long') && sharedStatics(type)),
      [`${type} ${parse}(String)`]: (text: string) => parseWhole(text, 10, bits),
      [`${type} ${parse}(String, int)`]: (text: string, radix: number) => parseWhole(text, radix, bits),
      [`String toHexString(${type})`]: unsigned(16),
      [`String toOctalString(${type})`]: unsigned(8),
      [`String toBinaryString(${type})`]: unsigned(2),
      [`int bitCount(${type})`]: (value: Long) => unsigned(2)(value).replaceAll('0', '').length,
      [`int signum(${type})`]: (value: Long) => compareNumbers(value, 0),
    },
  });
}

function fractionClass(type: 'float' | 'double', most: number, least: number) {
  const isInfinite = (value: Long) => value === Infinity || value === -Infinity;
  const limits = {
    MAX_VALUE: most,
    MIN_VALUE: least,
    POSITIVE_INFINITY: Infinity,
    NEGATIVE_INFINITY: -Infinity,
  };
  return defineClass<Boxed>({
    name: WRAPPERS[type],
    extends: ['Number'],
    methods: {
      'boolean isNaN()': ({ value }) => Number.isNaN(value),
      'boolean isInfinite()': ({ value }) => isInfinite(value),
    },
    statics: {
      ...constants(type, { ...limits, NaN: Number.NaN }),
      ...sharedStatics(type),
      [`${type} parse${WRAPPERS[type]}(String)`]: (text: string) =>
        convertNumber(parseDouble(text), 'double', type),
      [`boolean isNaN(${type})`]: Number.isNaN,
      [`boolean isFinite(${type})`]: Number.isFinite,
      [`boolean isInfinite(${type})`]: isInfinite,
      ...(type === 'double' && {
        'long doubleToLongBits(double)': (value: number) => wrapLong(bitsOf(value)),
      }),
    },
  });
}

const BOOLEAN = defineClass<boolean>({
  name: 'Boolean',
  extends: ['Comparable'],
  methods: { 'boolean booleanValue()': (self) => self },
  statics: {
    ...constants('Boolean', { TRUE: true, FALSE: false }),
    'boolean parseBoolean(def)': (text: Value) => textOf(text).toLowerCase() === 'true',
    'Boolean valueOf(boolean)': (value: boolean) => value,
    'String toString(boolean)': String,
    'int compare(boolean, boolean)': (a: boolean, b: boolean) => Number(a) - Number(b),
  },
});

const AS_IN_JAVASCRIPT = [
  'abs',
  'acos',
  'asin',
  'atan',
  'cbrt',
  'ceil',
  'cos',
  'cosh',
  'exp',
  'expm1',
  'floor',
  'log',
  'log10',
  'log1p',
  'sin',
  'sinh',
  'sqrt',
  'tan',
  'tanh',
] as const;

/** As in Painless, these have only their `double` forms: `Math.max(1, 2)` is 2.0. */
const MATH = defineClass({
  name: 'Math',
  aliases: ['StrictMath'],
  statics: {
    ...constants('double', { PI: Math.PI, E: Math.E }),
    ...Object.fromEntries(AS_IN_JAVASCRIPT.map((name) => [`double ${name}(double)`, Math[name]])),
    'double atan2(double, double)': Math.atan2,
    'double hypot(double, double)': Math.hypot,
    'double max(double, double)': Math.max,
    'double min(double, double)': Math.min,
    'double pow(double, double)': Math.pow,
    'double signum(double)': Math.sign,
    'double random()': Math.random,
    'long round(double)': (value: number) => doubleToLong(Math.round(value)),
    'double rint(double)': (value: number) =>
      Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value),
    'double copySign(double, double)': (size: number, sign: number) =>
      Math.abs(size) * (compareNumbers(sign, 0) < 0 ? -1 : 1),
    'double toRadians(double)': (degrees: number) => degrees * (Math.PI / 180),
    'double toDegrees(double)': (radians: number) => radians * (180 / Math.PI),
  },
});

const DECIMAL_FORMAT = defineClass<ReturnType<typeof numberFormat>>({
  name: 'DecimalFormat',
  aliases: ['NumberFormat'],
  methods: {
    'String format(Number)': (self, value: JavaNumber) =>
      self.format(typeof value === 'number' ? value : value.value),
  },
  statics: {
    'DecimalFormat new(String)': (pattern: string) => {
      const compiled = numberFormat(pattern);
      return {
        javaClass: 'DecimalFormat',
        format: (value: Long) => compiled.format(value),
        toString: () => pattern,
      };
    },
  },
});

export const NUMBER_CLASSES = [
  NUMBER,
  wholeClass('byte', 8),
  wholeClass('short', 16),
  wholeClass('int', 32),
  wholeClass('long', 64),
  fractionClass('float', 3.4028234663852886e38, 2 ** -149),
  fractionClass('double', Number.MAX_VALUE, Number.MIN_VALUE),
  BOOLEAN,
  MATH,
  DECIMAL_FORMAT,
];
