import type { Mapping } from '../../mapping/mapping.ts';
import { isJsonObject, setOwn, type Json, type JsonObject } from '../../protocol/json.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { WRITTEN_DECIMAL } from '../written-decimals.ts';
import { LONG_MAX, LONG_MIN, type Long } from './arithmetic.ts';
import { HashMap, JavaMap, MapView } from './maps.ts';
import { spend, spendOnText, startRun } from './meter.ts';
import { Moment } from './moments.ts';
import { Boxed, boxDouble, boxLong, isObject, JavaArray, textOf, type Value } from './values.ts';

/** A whole number is an `int` or a `long`, as it is when Java reads JSON. */
export function fromJson(json: Json): Value {
  if (typeof json === 'number') {
    if (!Number.isSafeInteger(json)) return boxDouble(json);
    return (json | 0) === json ? json | 0 : boxLong(json);
  }
  if (typeof json === 'bigint')
    return json >= LONG_MIN && json <= LONG_MAX ? boxLong(json) : boxDouble(Number(json));
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return json.map(fromJson);
  return typeof json[WRITTEN_DECIMAL] === 'number' ? boxDouble(json[WRITTEN_DECIMAL]) : mapFromJson(json);
}

export function mapFromJson(json: JsonObject): JavaMap {
  const map = new HashMap();
  for (const [key, value] of Object.entries(json)) if (value !== undefined) map.put(key, fromJson(value));
  return map;
}

/** A `_source`, in which a decimal field's whole numbers are doubles too, so that `10.0` divided by 4 is not 2. */
export function fromDocument(json: Json, mapping?: Mapping, path?: string): Value {
  if (Array.isArray(json)) return json.map((item) => fromDocument(item, mapping, path));
  if (!isJsonObject(json)) {
    const codec = typeof json === 'number' ? mapping?.storedField(path!)?.codec : undefined;
    return codec?.storage === 'number' && !codec.whole ? boxDouble(Number(json)) : fromJson(json);
  }
  const map = new JavaMap();
  for (const [key, inner] of Object.entries(json)) {
    if (inner !== undefined)
      map.put(key, fromDocument(inner, mapping, path === undefined ? key : `${path}.${key}`));
  }
  return map;
}

/** NaN and the infinities become strings, as Elasticsearch writes them. */
export function toJson(value: Value): Json {
  startRun();
  return write(value, 0);
}

function write(value: Value, depth: number): Json {
  // These also stop a list that holds itself, and one whose shared parts unfold to a vast size.
  checkLimit('documentDepth', depth);
  spend(1);
  if (typeof value === 'string') spendOnText(value.length);
  if (value === null || (typeof value !== 'object' && typeof value !== 'function')) return value;
  if (Array.isArray(value)) return Array.from(value, (item) => write(item, depth + 1));
  if (value instanceof JavaArray || value instanceof MapView) return write(value.toList(), depth);
  if (value instanceof Boxed && value.type !== 'char' && Number.isFinite(Number(value.value))) {
    return value.type === 'float' ? Number(value.toString()) : value.value;
  }
  if (!(value instanceof JavaMap)) return (isObject(value) && value.toJson?.()) || textOf(value);
  const object: JsonObject = {};
  for (const entry of value.entries()) setOwn(object, textOf(entry.key), write(entry.value, depth + 1));
  return object;
}

/** A script's result as a number, or undefined if it is something else. */
export function toNumber(value: Value): number | undefined {
  if (typeof value === 'number') return value;
  return value instanceof Boxed ? Number(value.value) : undefined;
}

export const doubleArray = (values: Iterable<number>) => new JavaArray('double', [...values]);

/** A number with all its digits, a boolean as 1 or 0, or a date as its milliseconds. */
export function toBareNumber(value: Value | bigint): Long | undefined {
  if (typeof value === 'number' || typeof value === 'bigint') return value;
  if (typeof value === 'boolean') return Number(value);
  return value instanceof Boxed ? value.value : value instanceof Moment ? value.millis : undefined;
}

/** The values in a result that is a list, a set or an array. */
export function itemsOfResult(result: Value): readonly Value[] | undefined {
  if (typeof result !== 'object' || result instanceof Boxed) return undefined;
  if (Array.isArray(result)) return result;
  return result instanceof MapView || result instanceof JavaArray ? result.toList() : undefined;
}
