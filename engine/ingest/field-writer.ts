import { isDeepStrictEqual } from 'node:util';
import type { TermBuilder } from '../columns/builders.ts';
import type { Field, NumberCodec, TermCodec } from '../mapping/field.ts';
import { isString } from '../mapping/mapping.ts';
import { EngineError } from '../protocol/errors.ts';
import { isJsonObject, type Json } from '../protocol/json.ts';
import type { SegmentBuilder } from '../segment/builder.ts';
import { VALUE } from '../segment/source-builder.ts';

/** The column got one value, which does not give the source back. */
export const ALTERED = -1;
/** No column got a value that `_source` must count. */
export const APART = -2;

/** What a field needs to know of the document under way. */
export interface DocumentState {
  readonly id: string | undefined;
  /** Notes that a value of this field is not searchable. */
  ignore(field: string): void;
}

/** Adds one value to a row. Returns the piece by which `_source` finds it again, `ALTERED` or `APART`. */
export type AddValue = (row: number, source: Json) => number;

const same = (a: Json, b: Json) => a === b || (typeof a === 'object' && isDeepStrictEqual(a, b));

function pieces(builder: SegmentBuilder): (spelling: string) => number {
  let [last, piece] = ['', VALUE];
  return (spelling) => (spelling === last ? piece : (piece = builder.source.spelled((last = spelling))));
}

function addNumber(field: Field, codec: NumberCodec, builder: SegmentBuilder): AddValue {
  const column = builder.numbers(field.column, field.nestedPath);
  const pieceFor = pieces(builder);
  const { coerce, null_value: standIn = null } = field.options;
  const takesBlank = coerce === true && field.family === 'number';
  return (row, source) => {
    // An empty string is a number's null.
    const isBlank = source === '' && takesBlank;
    if (isBlank && standIn === null) return APART;
    const value = codec.parse(isBlank ? standIn : source);
    column.addPair(row, value[0], value[1]);
    const spelling = codec.spellingOf?.(source) ?? '';
    return codec.survives?.(source) || same(source, codec.spell(value, spelling))
      ? pieceFor(spelling)
      : ALTERED;
  };
}

/** Addresses pass through here, since a column pays for each new buffer that it is shown. */
const scratch = new Uint8Array(64);

function addTerm(field: Field, codec: TermCodec, builder: SegmentBuilder): AddValue {
  const column = builder.terms(field.column, field.nestedPath);
  return (row, source) => {
    const value = codec.parse(source);
    if (typeof value === 'string') column.addText(row, value);
    else {
      scratch.set(value);
      column.add(row, scratch, 0, value.length);
    }
    return value === source || codec.survives?.(source) || codec.spell(value, '') === source
      ? VALUE
      : ALTERED;
  };
}

function addToColumn(field: Field, builder: SegmentBuilder): AddValue {
  const { codec } = field;
  return codec.storage === 'number' ? addNumber(field, codec, builder) : addTerm(field, codec, builder);
}

/** For a type whose one value in a document is several in columns. */
function addSpread(field: Field, builder: SegmentBuilder, document: DocumentState): AddValue {
  const columns = new Map(
    [field, ...field.parts].map((part) => [part.name.slice(field.name.length), addToColumn(part, builder)]),
  );
  return (row, source) => {
    for (const [suffix, value] of field.codec.spread!(source, document.id)) columns.get(suffix)!(row, value);
    return APART;
  };
}

function ignoringMalformed(field: Field, add: AddValue, document: DocumentState): AddValue {
  return (row, source) => {
    try {
      return add(row, source);
    } catch (error) {
      const isStructure = isJsonObject(source) && !field.codec.isOneValue?.(source);
      if (!(error instanceof EngineError) || error.status !== 400 || isStructure) throw error;
      document.ignore(field.name);
      return APART;
    }
  };
}

/** Writes the values of a field and of its multi-fields. `parent` is the field whose multi-field it is. */
export function fieldWriter(
  field: Field,
  builder: SegmentBuilder,
  document: DocumentState,
  parent?: Field,
): AddValue {
  let add: AddValue = () => APART;
  if (field.column !== parent?.column) {
    add = field.codec.spread ? addSpread(field, builder, document) : addToColumn(field, builder);
  }
  if (field.options.ignore_malformed) add = ignoringMalformed(field, add, document);
  const longest = Number(field.options.ignore_above ?? Infinity);
  const others = field.multiFields
    .filter(
      (inner) =>
        inner.column !== field.column ||
        inner.options.ignore_above !== undefined ||
        inner.multiFields.length > 0,
    )
    .map((inner) => fieldWriter(inner, builder, document, field));
  if (others.length === 0 && longest === Infinity) return add;
  return (row, source) => {
    const piece = add(row, source);
    if (typeof source === 'string' && source.length > longest) document.ignore(field.name);
    for (const other of others) other(row, source);
    return piece;
  };
}

/** Where a string of up to `longest` bytes can go as it is, since the field does nothing else with it. */
interface PlainStrings {
  readonly column: TermBuilder;
  readonly longest: number;
}

function plainStrings(field: Field, builder: SegmentBuilder): PlainStrings | undefined {
  const withInner = (outer: Field): Field[] => [outer, ...outer.multiFields.flatMap(withInner)];
  const all = withInner(field);
  if (!isString(field.type) || field.options.copy_to || all.some(({ column }) => column !== field.column))
    return undefined;
  const longest = Math.min(...all.map(({ options }) => Number(options.ignore_above ?? Infinity)));
  return { column: builder.terms(field.column, field.nestedPath), longest };
}

/** A field, with the ways to its columns. */
export interface Leaf {
  readonly field: Field;
  readonly add: AddValue;
  readonly strings: PlainStrings | undefined;
  readonly copyTo: readonly string[] | undefined;
}

export const leafOf = (field: Field, builder: SegmentBuilder, document: DocumentState): Leaf => ({
  field,
  add: fieldWriter(field, builder, document),
  strings: plainStrings(field, builder),
  copyTo: field.options.copy_to as string[] | undefined,
});
