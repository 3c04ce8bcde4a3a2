import { narrowInteger } from '../../protocol/json.ts';
import type { Type } from '../syntax/tree.ts';
import { raise } from './exceptions.ts';

/** A number wherever that is exact, and a bigint only beyond 2^53, so that `===` compares longs. */
export type Long = number | bigint;

/** The types that arithmetic is done in, from the narrowest. */
export type Promoted = 'int' | 'long' | 'float' | 'double';

const RANKS = new Map(Object.entries({ byte: 0, short: 1, char: 1, int: 2, long: 3, float: 4, double: 5 }));
const rankOf = (type: Type) => RANKS.get(type) ?? -1;

export const isNumeric = (type: Type) => RANKS.has(type);
export const isPrimitive = (type: Type) => type === 'boolean' || RANKS.has(type);

/** Whether one numeric type becomes another with no cast. */
export const widens = (from: Type, to: Type) => from === to || (to !== 'char' && rankOf(from) < rankOf(to));

export function promote(left: Type, right: Type = 'int'): Promoted {
  if (left === 'double' || right === 'double') return 'double';
  if (left === 'float' || right === 'float') return 'float';
  return left === 'long' || right === 'long' ? 'long' : 'int';
}

export const wrapLong = (value: bigint): Long => narrowInteger(BigInt.asIntN(64, value));
export const LONG_MAX = 2n ** 63n - 1n;
export const LONG_MIN = -(2n ** 63n);

const SAFE = Number.MAX_SAFE_INTEGER;
const nonZero = <Divisor extends Long>(divisor: Divisor) =>
  divisor === 0 ? raise('ArithmeticException', '/ by zero') : divisor;

// Each long operation tries doubles first. Adding 0 turns their -0 into 0.

export function addLongs(a: Long, b: Long): Long {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a + b) <= SAFE) return a + b;
  return wrapLong(BigInt(a) + BigInt(b));
}

function subtractLongs(a: Long, b: Long): Long {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= SAFE) return a - b;
  return wrapLong(BigInt(a) - BigInt(b));
}

export function multiplyLongs(a: Long, b: Long): Long {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a * b) <= SAFE) return a * b + 0;
  return wrapLong(BigInt(a) * BigInt(b));
}

export function divideLongs(a: Long, b: Long): Long {
  if (typeof a === 'number' && typeof b === 'number') return Math.trunc(a / nonZero(b)) + 0;
  return wrapLong(BigInt(a) / BigInt(nonZero(b)));
}

export function remainderOfLongs(a: Long, b: Long): Long {
  // `%` on doubles is a call into C, several times slower than this.
  return subtractLongs(a, multiplyLongs(divideLongs(a, b), b));
}

const distance = (bits: Long) => BigInt(bits) & 63n;

type Operations<Operand> = Readonly<Partial<Record<string, (a: Operand, b: Operand) => Operand>>>;

const INT: Operations<number> = {
  '+': (a, b) => (a + b) | 0,
  '-': (a, b) => (a - b) | 0,
  '*': (a, b) => Math.imul(a, b),
  '/': (a, b) => (a / nonZero(b)) | 0,
  '%': (a, b) => (a % nonZero(b)) | 0,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
  '>>>': (a, b) => (a >>> b) | 0,
};

const LONG: Operations<Long> = {
  '+': addLongs,
  '-': subtractLongs,
  '*': multiplyLongs,
  '/': divideLongs,
  '%': remainderOfLongs,
  '&': (a, b) => wrapLong(BigInt(a) & BigInt(b)),
  '|': (a, b) => wrapLong(BigInt(a) | BigInt(b)),
  '^': (a, b) => wrapLong(BigInt(a) ^ BigInt(b)),
  '<<': (a, b) => wrapLong(BigInt(a) << distance(b)),
  '>>': (a, b) => wrapLong(BigInt(a) >> distance(b)),
  '>>>': (a, b) => wrapLong(BigInt.asUintN(64, BigInt(a)) >> distance(b)),
};

const FLOAT: Operations<number> = {
  '+': (a, b) => Math.fround(a + b),
  '-': (a, b) => Math.fround(a - b),
  '*': (a, b) => Math.fround(a * b),
  '/': (a, b) => Math.fround(a / b),
  '%': (a, b) => a % b,
};

const DOUBLE: Operations<number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

/** Java's operators for each type. Generated code calls them directly, and V8 inlines them. */
export const OPERATIONS = { int: INT, long: LONG, float: FLOAT, double: DOUBLE } as Readonly<
  Record<Promoted, Operations<Long>>
>;

/** The type in which an operator works. A shift takes it from its left side alone. */
export function operandType(operator: string, left: Type, right: Type): Promoted {
  const isShift = operator.startsWith('<<') || operator.startsWith('>>');
  return isShift && rankOf(right) <= rankOf('long') ? promote(left) : promote(left, right);
}

type Conversion = (value: Long) => Long;

const longToInt: Conversion = (value) =>
  typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, value));
const doubleToInt: Conversion = (value) => Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, Number(value))) | 0;
const toDouble: Conversion = (value) => (typeof value === 'number' ? value : Number(value));
const toFloat: Conversion = (value) => Math.fround(Number(value));

export function doubleToLong(value: Long): Long {
  const whole = Math.trunc(Number(value));
  if (Math.abs(whole) <= SAFE) return whole + 0;
  if (Number.isNaN(whole)) return 0;
  return whole >= LONG_MAX ? LONG_MAX : whole <= LONG_MIN ? LONG_MIN : BigInt(whole);
}

/** How a number of one type becomes another, or undefined when it stays as it is. */
export function conversion(from: Type, to: Type): Conversion | undefined {
  if (from === to) return undefined;
  if (to === 'double') return from === 'long' ? toDouble : undefined;
  if (to === 'float') return toFloat;
  if (widens(from, to)) return undefined;
  if (to === 'long') return doubleToLong;
  const toInt = from === 'float' || from === 'double' ? doubleToInt : longToInt;
  if (to === 'int') return toInt;
  const spare = to === 'byte' ? 24 : 16;
  return (value) =>
    to === 'char' ? Number(toInt(value)) & 0xffff : (Number(toInt(value)) << spare) >> spare;
}

export function convertNumber(value: Long, from: Type, to: Type): Long {
  return conversion(from, to)?.(value) ?? value;
}
