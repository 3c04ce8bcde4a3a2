import type { BuiltColumn } from '../columns/builders.ts';
import { decode, startOf, type Column } from '../columns/column.ts';
import { termAt, termCount, type Dictionary } from '../columns/dictionary.ts';
import { toNanos } from '../mapping/dates/layout.ts';
import type { Field, TermCodec } from '../mapping/field.ts';
import type { Mapping } from '../mapping/mapping.ts';
import { integerOfPair } from '../mapping/types/numbers.ts';
import { badRequest } from '../protocol/errors.ts';
import type { JsonObject } from '../protocol/json.ts';
import type { ScriptDocuments, ScriptField } from '../script/compile.ts';
import type { Segment } from '../segment/segment.ts';
import { SourceReader } from '../segment/source.ts';
import { fieldSource, tokenSource } from './sources.ts';

/** A dictionary of up to this many terms has each decoded, and its script run, only once. */
const MOST_REMEMBERED = 2 ** 16;

/** What scripts see of a segment's rows at one nested path. Valid within one `pinning`. */
export class SegmentDocuments implements ScriptDocuments {
  readonly mapping: Mapping;
  readonly #segment: Segment;
  readonly #nestedPath: string;
  readonly #fields = new Map<string, ScriptField>();
  #sources: SourceReader | undefined;
  /** The column of the only field read so far, if it has few distinct values and at most one a row. */
  #sole: Column | undefined;

  constructor(segment: Segment, nestedPath = '') {
    this.mapping = segment.index.mapping;
    this.#segment = segment;
    this.#nestedPath = nestedPath;
  }

  field(name: string): ScriptField | undefined {
    const field = this.#fields.has(name) ? undefined : this.mapping.valuesField(name);
    if (field) this.#fields.set(name, this.#open(field));
    return this.#fields.get(name);
  }

  source(row: number): JsonObject {
    if (this.#nestedPath !== '') throw badRequest('[_source] cannot be read under a nested path');
    this.#sole = undefined;
    return (this.#sources ??= new SourceReader(this.#segment)).read(row) ?? {};
  }

  get unread(): boolean {
    return this.#fields.size === 0 && !this.#sources;
  }

  /** While a script that depends only on its document has read just one field, runs it once for each distinct value. */
  remembering<Result>(run: (row: number) => Result): (row: number) => Result {
    let results: (Result | undefined)[] | undefined;
    return (row) => {
      const column = this.#sole;
      if (!column) return run(row);
      const start = startOf(column, row);
      const slot = start === startOf(column, row + 1) ? column.high + 1 : column.codes[start];
      results ??= Array<Result | undefined>(column.high + 2);
      if (results[slot] === undefined) results[slot] = run(row);
      return results[slot];
    };
  }

  #open(field: Field): ScriptField {
    if (field.nestedPath !== this.#nestedPath) return scriptField(field, undefined);
    const built = load(this.#segment, { ...field, tolerant: true });
    const [plain, check] = [scriptField(field, built), this.#segment.failures(field)];
    this.#sole = this.unread && !check && built && hasFewValues(built.column) ? built.column : undefined;
    return check ? { ...plain, column: undefined, count: (row) => (check(row), plain.count(row)) } : plain;
  }
}

export const scriptDocuments = (segment: Segment, nestedPath?: string) =>
  new SegmentDocuments(segment, nestedPath);

const hasFewValues = ({ integral, multi, paired, high, rows }: Column) =>
  integral && !multi && !paired && high < Math.min(MOST_REMEMBERED, rows / 2);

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
