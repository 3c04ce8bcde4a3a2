import type { BuiltColumn } from '../columns/builders.ts';
import { decode, startOf, type Column } from '../columns/column.ts';
import { termAt, termCount, type Dictionary } from '../columns/dictionary.ts';
import { toNanos } from '../mapping/dates/layout.ts';
import type { Field, TermCodec } from '../mapping/field.ts';
import { integerOfPair } from '../mapping/types/numbers.ts';
import { badRequest } from '../protocol/errors.ts';
import type { ScriptDocuments, ScriptField } from '../script/compile.ts';
import type { Segment } from '../segment/segment.ts';
import { SourceReader } from '../segment/source.ts';
import { tolerant } from './runtime-definitions.ts';
import { fieldSource, tokenSource } from './sources.ts';

/** A dictionary of up to this many terms has each decoded only once. */
const MOST_REMEMBERED = 2 ** 16;

/** What scripts see of a segment's rows at one nested path. Valid within one `pinning`. */
export function scriptDocuments(segment: Segment, nestedPath = ''): ScriptDocuments {
  const fields = new Map<string, ScriptField>();
  let sources: SourceReader | undefined;
  return {
    field(name) {
      const field = fields.has(name) ? undefined : segment.index.mapping.valuesField(name);
      if (field)
        fields.set(
          name,
          field.nestedPath === nestedPath ? checked(segment, field) : scriptField(field, undefined),
        );
      return fields.get(name);
    },
    source(row) {
      if (nestedPath !== '') throw badRequest('[_source] cannot be read under a nested path');
      return (sources ??= new SourceReader(segment)).read(row) ?? {};
    },
  };
}

function checked(segment: Segment, field: Field): ScriptField {
  const plain = scriptField(field, load(segment, tolerant(field)));
  const check = segment.failures(field);
  return check ? { ...plain, column: undefined, count: (row) => (check(row), plain.count(row)) } : plain;
}

function load(segment: Segment, field: Field): BuiltColumn | undefined {
  const { name, family, options, codec } = field;
  if (family === 'text' ? !options.fielddata : options.doc_values === false) {
    throw badRequest(`[${name}] has no doc values; use a keyword field, or read it from [params._source]`);
  }
  const whole = fieldSource(() => field);
  const source = family === 'text' ? tokenSource(whole, () => field) : whole;
  const column = source.column(segment);
  return column && { column, dictionary: codec.storage === 'term' ? source.dictionary(segment) : undefined };
}

/** A field's column, or its lack of one, as a script reads it. */
export function scriptField(field: Field, built: BuiltColumn | undefined): ScriptField {
  if (!built) return { kind: kindOf(field), count: () => 0, value: () => 0 } as ScriptField;
  const { column, dictionary } = built;
  const count = (row: number) => startOf(column, row + 1) - startOf(column, row);
  if (field.codec.storage === 'number') return { count, ...numbersOf(kindOf(field), column) } as ScriptField;
  const term = termReader(dictionary!, field.codec);
  return { kind: 'string', count, value: (row, index) => term(column.codes[startOf(column, row) + index]) };
}

function kindOf({ family, type, codec }: Field): ScriptField['kind'] {
  if (codec.storage === 'term') return 'string';
  if (family === 'date') return type === 'date_nanos' ? type : family;
  if (family === 'boolean' || family === 'geo') return family;
  return codec.whole ? 'long' : 'double';
}

function numbersOf(kind: ScriptField['kind'], column: Column) {
  const major = (row: number, index: number) => decode(column, column.codes[startOf(column, row) + index]);
  const paired = (join: (major: number, minor: number) => unknown) => ({
    kind,
    value: (row: number, index: number) =>
      join(major(row, index), column.minors?.[startOf(column, row) + index] ?? 0),
  });
  if (kind === 'boolean') return { kind, value: (row: number, index: number) => major(row, index) !== 0 };
  if (kind === 'geo') return paired((lat, lon) => ({ lat, lon }));
  if (kind === 'date_nanos') return paired((millis, nanos) => toNanos({ millis, nanos }));
  const isSafe = (code: number) => Number.isSafeInteger(decode(column, code));
  if (kind === 'long' && !(isSafe(column.low) && isSafe(column.high)))
    return paired((...pair) => integerOfPair(pair));
  return { kind, column, value: major };
}

function termReader(dictionary: Dictionary, codec: TermCodec): (ordinal: number) => string {
  const read = (ordinal: number) => codec.print(termAt(dictionary, ordinal));
  if (termCount(dictionary) > MOST_REMEMBERED) return read;
  const known = Array<string | undefined>(termCount(dictionary));
  return (ordinal) => (known[ordinal] ??= read(ordinal));
}
