import type { Column } from '../columns/column.ts';
import type { Mapping } from '../mapping/mapping.ts';
import type { JsonObject } from '../protocol/json.ts';
import type { Long } from './runtime/arithmetic.ts';

/** The documents that a script reads, by their rows. */
export interface ScriptDocuments {
  readonly mapping?: Mapping;
  /** Undefined for a field that is not mapped. Throws a 400 for one that has no values to read. */
  field(name: string): ScriptField | undefined;
  source(row: number): JsonObject;
}

interface FieldOf<Kind, Item> {
  readonly kind: Kind;
  /** Given when the values are just the numbers of this column, which generated code then reads for itself. */
  readonly column?: Column;
  count(row: number): number;
  /** A row's values ascend. `index` is under its count. */
  value(row: number, index: number): Item;
}

export type ScriptField =
  | FieldOf<'long', Long>
  | FieldOf<'double', number>
  | FieldOf<'string', string>
  | FieldOf<'boolean', boolean>
  /** Milliseconds since 1970. */
  | FieldOf<'date', number>
  /** Nanoseconds since 1970. */
  | FieldOf<'date_nanos', Long>
  | FieldOf<'geo', { readonly lat: number; readonly lon: number }>;
