import type { z } from 'zod';
import { badRequest } from '../protocol/errors.ts';
import type { FieldFamily, FieldTypeName } from '../protocol/fields.ts';
import { stringifyJson, type Json, type JsonObject } from '../protocol/json.ts';
import type { Scalar } from '../protocol/options.ts';
import type { Analysis } from './analysis/analysis.ts';
import type { Zone } from './dates/zone.ts';

/** A number as a column holds it. `minor` is 0 for all that a double holds exactly: see `Column.minors`. */
export type Pair = readonly [major: number, minor: number];

/** How a request writes the values of a field. */
export interface Notation {
  readonly format?: string;
  readonly zone?: Zone;
}

export interface BoundOptions extends Notation {
  readonly now: number;
  /** Takes a partial date, or date math that rounds, to its last instant. */
  readonly roundUp?: boolean;
}

interface BaseCodec<Value> {
  /** A document's value as it is stored. One that does not fit is a 400. */
  parse(source: Json): Value;
  /** Whether this array or object is one value. By default an array is several, and an object does not fit. */
  isOneValue?(source: Json[] | JsonObject): boolean;
  /**
   * For a type whose one value in a document is several in columns: each of those, to be parsed by this field
   * (the empty suffix) or by one of its `parts`. `id` is the document's.
   */
  spread?(source: Json, id: string | undefined): [suffix: string, value: Json][];
  /** Which `spelling` is likely to give `source` back. The default is the empty one. */
  spellingOf?(source: Json): string;
  /** A quick way to know that a source which was parsed will be spelled the same again. False says nothing. */
  survives?(source: Json): boolean;
  /** A stored value as `_source` shows it. */
  spell(value: Value, spelling: string): Json;
}

export interface NumberCodec extends BaseCodec<Pair> {
  readonly storage: 'number';
  /** Whether its values are integers by type. */
  readonly whole: boolean;
  /** Turns a stored value into the one that is searched, as by rounding it to a float. */
  readonly adjust?: (value: Pair) => Pair;
  /** A request's value, to compare with the searched ones. */
  bound(value: Scalar, options: BoundOptions): Pair;
  /** Prints `key_as_string` and its like. Undefined when the number itself is the whole answer. */
  printer(notation: Notation): ((major: number, minor?: number) => string) | undefined;
  /** A searched value as a bucket's key. The default is `major`. */
  key?(value: Pair): number | bigint;
}

/** A string stands for its UTF-8 bytes. */
export interface TermCodec extends BaseCodec<string | Uint8Array> {
  readonly storage: 'term';
  /** Turns a stored term into the one that is searched, or drops it. */
  readonly adjust?: (term: string) => string | undefined;
  /** A request's value, to compare with the searched terms. */
  bound(value: Scalar): Uint8Array;
  print(term: Buffer): string;
}

export type Codec = NumberCodec | TermCodec;

/** One type of field: the options of its mapping, and how its values are stored. */
export interface FieldType<Options extends z.ZodObject = z.ZodObject> {
  readonly options: Options;
  codec(options: z.output<Options>, analysis: Analysis): Codec;
  /** The suffixes of the keyword fields that it fills beside its own. */
  parts?(options: z.output<Options>): string[];
}

export const defineFieldType = <Options extends z.ZodObject>(type: FieldType<Options>): FieldType => type;

export interface Field<Kind extends Codec = Codec> {
  /** The dotted path. */
  readonly name: string;
  readonly type: FieldTypeName;
  readonly family: FieldFamily;
  /** Its mapping, parsed by its type's schema. */
  readonly options: Readonly<JsonObject>;
  readonly codec: Kind;
  /** The stored column. A string's multi-fields share it. */
  readonly column: string;
  /** The `nested` field whose rows it belongs to; empty for a document's own. */
  readonly nestedPath: string;
  readonly multiFields: readonly Field[];
  /** Of a keyword that nobody mapped by hand: the same values as text, in which full-text queries look too. */
  readonly words?: Field;
  /** For a runtime field, set by a reader that asks for `Segment.failures`. Any other fails if any row did. */
  readonly tolerant?: boolean;
  /** Fields of its own making, such as a join's `name#parent`. */
  readonly parts: readonly Field[];
  /** Whether its values are worked out and not stored, as those of `_id` and of a constant are. */
  readonly computed: boolean;
}

export const holdsTerms = (field: Field): field is Field<TermCodec> => field.codec.storage === 'term';

export const comparePairs = (a: Pair, b: Pair) => (a[0] === b[0] ? a[1] - b[1] : a[0] - b[0]);

/** The refusal of a value that is not of the field's type. */
export function misfit(value: Json, wanted: string) {
  const shown = typeof value === 'string' ? value : stringifyJson(value);
  return badRequest(`[${shown.slice(0, 200)}] is not ${wanted}`);
}
