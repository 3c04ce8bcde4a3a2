import { parse as parseLeniently, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { EngineError } from './errors.ts';

/** A JSON value. An integer that a double cannot hold exactly is a bigint. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;

/** A key whose value is undefined is left out when the object is written. */
export interface JsonObject {
  [key: string]: Json | undefined;
}

declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Sets an own key, even one named `__proto__`. */
export function setOwn<Value>(object: Record<string, Value>, key: string, value: Value): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Reads an own key, so that `constructor` and `toString` are ordinary names. */
export function getOwn<Value>(object: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** The integer as a number where that is exact. */
export function narrowInteger(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

const LONG_INTEGER = /(?<![\d.])\d{16}/;
const INTEGER = /^-?\d+$/;

function keepEveryDigit(_key: string, value: unknown, context?: { source?: string }): unknown {
  const inexact = typeof value === 'number' && !Number.isSafeInteger(value);
  return inexact && context?.source && INTEGER.test(context.source) ? BigInt(context.source) : value;
}

/** Parses strict JSON and keeps every digit of its integers. Bad text is a 400 that names the line and column. */
export function parseJson(text: string): Json {
  try {
    // A reviver makes parsing several times slower, so it runs only where it can matter.
    return JSON.parse(text, LONG_INTEGER.test(text) ? keepEveryDigit : undefined) as Json;
  } catch (cause) {
    throw new EngineError(400, 'x_content_parse_exception', `invalid JSON${describeFault(text)}`, { cause });
  }
}

function describeFault(text: string): string {
  const faults: ParseError[] = [];
  try {
    parseLeniently(text, faults, { disallowComments: true });
  } catch {
    return ': it is nested too deeply';
  }
  if (faults.length === 0) return '';
  const lines = text.slice(0, faults[0].offset).split('\n');
  const cause = printParseErrorCode(faults[0].error).replaceAll(/(?<=[a-z])(?=[A-Z])/g, ' ');
  return ` at line ${lines.length}, column ${lines[lines.length - 1].length + 1}: ${cause.toLowerCase()}`;
}

const writeEveryDigit = (_key: string, value: unknown) =>
  typeof value === 'bigint' ? JSON.rawJSON(value.toString()) : value;

/** Writes JSON, with bigints as plain integers. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    // A replacer makes writing several times slower, and bigints are rare.
    return JSON.stringify(value, undefined, indent);
  } catch {
    return JSON.stringify(value, writeEveryDigit, indent);
  }
}
