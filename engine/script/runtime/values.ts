import { javaDouble, javaFloat } from '../../mapping/number-format.ts';
import type { Json } from '../../protocol/json.ts';
import type { Type } from '../syntax/tree.ts';
import { isNumeric, type Long } from './arithmetic.ts';
import { raise } from './exceptions.ts';
import { spend, spendOnText } from './meter.ts';

/** What a `def` holds. A bare number is an `int`, every other number is `Boxed`, and an array is a `List`. */
export type Value = null | boolean | number | string | Value[] | Lambda | JavaObject;

export type Lambda = (...args: Value[]) => Value;

export interface JavaObject {
  /** Its row in the table of classes, which alone says what a script can do with it. */
  readonly javaClass: string;
  toString(): string;
  /** A text that equal objects share. Without it, an object equals only itself. */
  identity?(): string;
  hashCode?(): number;
  /** How an answer shows it, if not as its text. */
  toJson?(): Json;
  /** Called with an object of the same class. */
  compareTo?(other: object): number;
}

/** The class that stands for each primitive type. */
export const WRAPPERS: Readonly<Record<Type, string>> = {
  boolean: 'Boolean',
  byte: 'Byte',
  short: 'Short',
  char: 'Character',
  int: 'Integer',
  long: 'Long',
  float: 'Float',
  double: 'Double',
};

/** A number with its type, since `7 / 2` and `7.0 / 2` differ. */
export class Boxed implements JavaObject {
  // Only declared, because a class field is first set to undefined, which doubles the cost of making one.
  declare readonly type: Type;
  declare readonly value: Long;

  constructor(type: Type, value: Long) {
    this.type = type;
    this.value = value;
  }

  get javaClass(): string {
    return WRAPPERS[this.type];
  }

  toString(): string {
    if (this.type === 'char') return String.fromCharCode(Number(this.value));
    if (this.type === 'float') return javaFloat(Number(this.value));
    return this.type === 'double' ? javaDouble(Number(this.value)) : String(this.value);
  }

  identity(): string {
    return this.type + (Object.is(this.value, -0) ? '-0' : this.value);
  }

  hashCode(): number {
    if (this.type === 'float') return new Int32Array(Float32Array.of(Number(this.value)).buffer)[0];
    const bits = this.type === 'double' ? bitsOf(Number(this.value)) : BigInt(this.value);
    return Number(
      BigInt.asIntN(32, this.type === 'double' || this.type === 'long' ? bits ^ (bits >> 32n) : bits),
    );
  }

  compareTo(other: Boxed): number {
    return compareNumbers(this.value, other.value);
  }
}

export const boxLong = (value: Long) => new Boxed('long', value);
export const boxDouble = (value: number) => new Boxed('double', value);
export const bitsOf = (value: number) => new BigInt64Array(Float64Array.of(value).buffer)[0];

/** Turns a value of a static type into a `def`. */
export function box(value: unknown, type: Type): Value {
  return type !== 'int' && isNumeric(type) ? new Boxed(type, value as Long) : ((value ?? null) as Value);
}

/** A Java array. Its items are not boxed: those of a `double[]` are plain numbers. */
export class JavaArray implements JavaObject {
  readonly itemType: Type;
  readonly items: unknown[];

  constructor(itemType: Type, items: unknown[]) {
    this.itemType = itemType;
    this.items = items;
  }

  get javaClass(): string {
    return `${this.itemType}[]`;
  }

  toList(): Value[] {
    spend(this.items.length);
    return this.items.map((item) => box(item, this.itemType));
  }

  toString(): string {
    return this.javaClass;
  }
}

export function classOf(value: Value): Type {
  if (typeof value === 'string') return 'String';
  if (typeof value === 'number') return 'Integer';
  if (typeof value === 'boolean') return 'Boolean';
  if (typeof value === 'function') return 'Function';
  if (value === null) return 'null';
  return (value as Partial<JavaObject>).javaClass ?? 'ArrayList';
}

/** Like `classOf`, but primitive where it can be. */
export function typeOf(value: Value): Type {
  if (typeof value === 'number') return 'int';
  if (value instanceof Boxed) return value.type;
  return typeof value === 'boolean' ? 'boolean' : classOf(value);
}

export const unbox = (value: Value): unknown => (value instanceof Boxed ? value.value : value);

export function isObject(value: Value): value is JavaObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Joins texts, refusing before the result is too long. */
export function joinTexts<Item>(
  items: readonly Item[],
  text: (item: Item) => string,
  separator: string,
): string {
  spend(items.length);
  let joined = '';
  for (const [position, item] of items.entries()) {
    joined = concatenate(joined, position === 0 ? text(item) : separator + text(item));
  }
  return joined;
}

export function concatenate(left: string, right: string): string {
  // Joining copies nothing until the result is read, so a long text is charged at a low rate.
  if (left.length + right.length > 4096) spendOnText(left.length + right.length, 12);
  return left + right;
}

/** Java's `String.valueOf`. */
export function textOf(value: Value): string {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return `[${joinTexts(value, textOf, ', ')}]`;
  return typeof value === 'function' ? 'lambda' : value === null ? 'null' : value.toString();
}

const serials = new WeakMap<object, number>();
let nextSerial = 0;

/** A text that two values share exactly when Java's `equals` holds. */
export function identityOf(value: Value): string {
  if (typeof value === 'string') return `${value.length}"${value}`;
  if (Array.isArray(value)) return `[${joinTexts(value, identityOf, ',')}]`;
  if (value === null || typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (typeof value === 'object' && value.identity) return value.identity();
  if (!serials.has(value)) serials.set(value, nextSerial++);
  return `#${serials.get(value)}`;
}

export function equals(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (a instanceof Boxed && b instanceof Boxed) return a.type === b.type && Object.is(a.value, b.value);
  return identityOf(a) === identityOf(b);
}

/** Java's hash codes, which scripts use to spread values and which decide the order of a `HashMap`. */
export function hashOf(value: Value): number {
  if (typeof value === 'number') return value;
  if (typeof value === 'boolean') return value ? 1231 : 1237;
  if (value === null) return 0;
  if (isObject(value) && value.hashCode) return value.hashCode();
  if (typeof value !== 'string' && !Array.isArray(value)) return hashOf(identityOf(value));
  spend(value.length);
  if (Array.isArray(value)) return value.reduce<number>((hash, item) => (31 * hash + hashOf(item)) | 0, 1);
  let hash = 0;
  for (let at = 0; at < value.length; at++) hash = (31 * hash + value.charCodeAt(at)) | 0;
  return hash;
}

/** Java's total order, in which -0 is under 0 and NaN is last. */
export function compareNumbers(a: Long, b: Long): number {
  if (a < b) return -1;
  if (a > b) return 1;
  return +Number.isNaN(a) - +Number.isNaN(b) || +Object.is(b, -0) - +Object.is(a, -0);
}

function compareTexts(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  let at = 0;
  while (at < shared && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  spendOnText(at);
  return at < shared ? a.charCodeAt(at) - b.charCodeAt(at) : a.length - b.length;
}

/** The natural order. */
export function compare(a: Value, b: Value): number {
  if (typeof a === 'string' && typeof b === 'string') return compareTexts(a, b);
  if (classOf(a) === classOf(b)) {
    if (typeof a === 'number' || typeof a === 'boolean') return Math.sign(Number(a) - Number(b));
    if (isObject(a) && a.compareTo) return a.compareTo(b as JavaObject);
  }
  const exception = a === null || b === null ? 'NullPointerException' : 'ClassCastException';
  return raise(exception, `cannot compare [${classOf(a)}] with [${classOf(b)}]`);
}
