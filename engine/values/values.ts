import type { Field, NumberCodec } from '../mapping/field.ts';
import type { RequestPath } from '../protocol/errors.ts';
import type { FieldFamily } from '../protocol/fields.ts';
import type { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';
import type { Batch } from './batch.ts';
import type { Entries } from './entries.ts';
import type { Extent } from './extent.ts';
import type { Keys } from './keys.ts';

/** What values are read from, for one search on one thread. */
export interface ValuesContext {
  readonly indices: readonly IndexReader[];
  /** Those of all the indices. */
  readonly segments: readonly Segment[];
  /** The `nested` field whose rows the batches hold; empty for documents. */
  readonly nestedPath: string;
  /** Epoch milliseconds, the same on every thread and in every pass. */
  readonly now: number;
  /** Where in the request the values are named, for a script's errors. */
  readonly node?: { readonly path: RequestPath };
  /** The query's score for each of the batch's documents, valid until the next call. */
  readonly scores: (batch: Batch) => Float32Array;
}

/** A whole value: a string, or a number with all its digits. A date is its epoch milliseconds. */
export type Term = string | number | bigint;

/** A field, a script or `missing`, as one collector reads it. */
export interface Values {
  readonly family: FieldFamily;
  /** The field, in the first index that maps it. */
  readonly field: Field | undefined;
  /** How numbers are printed and a request's are read. Undefined when the values are terms. */
  readonly numbers: Pick<NumberCodec, 'whole' | 'bound' | 'printer'> | undefined;
  /** Undefined for a script. */
  readonly extent: Extent | undefined;
  /** Undefined when none of the documents has a value. The codes of terms mean nothing: see `keys`. */
  entries(batch: Batch): Entries | undefined;
  /** One key for each distinct value. */
  keys(): Keys<Term>;
}
