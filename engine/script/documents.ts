import type { JsonObject } from '../protocol/json.ts';
import type { Long } from './runtime/arithmetic.ts';

/**
 * The documents that a script reads. A `row` is whatever number the caller runs the script with: a document's
 * number in its segment, or its place in a batch.
 */
export interface ScriptDocuments {
  /** Undefined for a field that is not mapped. Throws a 400 for one that has no values to read. */
  field(name: string): ScriptField | undefined;
  source(row: number): JsonObject;
}

interface FieldOf<Kind, Item> {
  readonly kind: Kind;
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
