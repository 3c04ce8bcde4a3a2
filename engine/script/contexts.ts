import type { Emitter } from './library/documents.ts';
import type { JavaMap } from './runtime/maps.ts';
import type { JavaArray, Value } from './runtime/values.ts';
import type { Type } from './syntax/tree.ts';

/** How a script is called in each place where one can stand. */
export interface ContextCalls {
  /** An aggregation's `script`. */
  value: (row: number, score: number, value: unknown) => Value;
  filter: (row: number) => boolean;
  score: (row: number, score: number) => number;
  number_sort: (row: number, score: number) => number;
  string_sort: (row: number, score: number) => Value;
  /** `script_fields`. */
  field: (row: number, score: number) => Value;
  runtime_field: (row: number, emitter: Emitter) => void;
  /** `minimum_should_match_script`. This and the next three take the script's `paramsWith(...)`. */
  terms_set: (row: number, params: JavaMap) => Value;
  bucket_script: (params: JavaMap) => Value;
  bucket_selector: (params: JavaMap) => boolean;
  script_heuristic: (params: JavaMap) => number;
  /** Takes `doubleArray(window)`. */
  moving_fn: (values: JavaArray) => number;
  init: (state: JavaMap) => void;
  map: (row: number, score: number, state: JavaMap) => void;
  combine: (state: JavaMap) => Value;
  reduce: (states: Value[]) => Value;
  update: (ctx: JavaMap) => void;
  execute: () => Value;
}

export type ContextName = keyof ContextCalls;

export interface Context {
  /** The types of the call's arguments, by the names that the script knows them by. `#row` brings `doc`. */
  readonly variables: Readonly<Record<string, Type>>;
  readonly returns: Type;
  /** A class whose static methods the script can call by their names alone. */
  readonly imports?: Type;
}

const DOCUMENT = { '#row': 'int' };
const SCORED = { ...DOCUMENT, _score: 'double' };

export const CONTEXTS: Readonly<Record<ContextName, Context>> = {
  value: { variables: { ...SCORED, _value: 'def' }, returns: 'def' },
  filter: { variables: DOCUMENT, returns: 'boolean' },
  score: { variables: SCORED, returns: 'double', imports: 'ScoreFunctions' },
  number_sort: { variables: SCORED, returns: 'double' },
  string_sort: { variables: SCORED, returns: 'def' },
  field: { variables: SCORED, returns: 'def' },
  runtime_field: {
    variables: { ...DOCUMENT, '#emitter': 'Emitter' },
    returns: 'void',
    imports: 'NamedGroupExtractor',
  },
  terms_set: { variables: { ...DOCUMENT, params: 'Map' }, returns: 'def' },
  bucket_script: { variables: { params: 'Map' }, returns: 'Number' },
  bucket_selector: { variables: { params: 'Map' }, returns: 'boolean' },
  script_heuristic: { variables: { params: 'Map' }, returns: 'double' },
  moving_fn: { variables: { values: 'double[]' }, returns: 'double' },
  init: { variables: { state: 'Map' }, returns: 'void' },
  map: { variables: { ...SCORED, state: 'Map' }, returns: 'void' },
  combine: { variables: { state: 'Map' }, returns: 'def' },
  reduce: { variables: { states: 'List' }, returns: 'def' },
  update: { variables: { ctx: 'Map' }, returns: 'void' },
  execute: { variables: {}, returns: 'def' },
};
