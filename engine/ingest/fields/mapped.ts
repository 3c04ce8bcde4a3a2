import type { NumberBuilder, TermBuilder } from '../../columns/builders.ts';
import { DEFAULT_DATE_FORMAT } from '../../mapping/dates/format.ts';
import type { Field } from '../../mapping/field.ts';
import { integerOfPair } from '../../mapping/types/numbers.ts';
import { EngineError } from '../../protocol/errors.ts';
import { parseJson, type Json } from '../../protocol/json.ts';
import { VALUE } from '../../segment/source-builder.ts';
import { ALTERED, APART, fieldWriter, type AddValue } from '../field-writer.ts';
import { ADDRESS, BOOLEAN, DATES, DOUBLE, NUMBERS } from '../values/readings.ts';
import { POINT } from '../values/numbers.ts';
import { isNullMarker, ValueReader } from '../values/value-reader.ts';
import { DateSpellings } from './date-spellings.ts';
import { narrow, type Findings } from './findings.ts';
import { CELL, NUMBER, STRING, type FieldWriter, type Pass } from './writer.ts';

/** The readings that a field takes beside what its own codec does. A date with its own format takes only that. */
export function readingsOfField({ family, type, options }: Field): number {
  if (family === 'date')
    return ((options.format ?? DEFAULT_DATE_FORMAT) as string).startsWith(DEFAULT_DATE_FORMAT) ? DATES : 0;
  if (family === 'ip') return ADDRESS;
  return family === 'boolean' ? BOOLEAN : family === 'number' && type !== 'murmur3' ? NUMBERS : 0;
}

const STRING_TYPES = ['keyword', 'wildcard', 'text', 'match_only_text'];

/** These keep every number of some range as it is, or every whole number. */
const NUMBER_TYPES = ['long', 'integer', 'short', 'byte', 'unsigned_long', 'double', 'float', 'half_float'];

/** Whether a value needs only to reach the field's own column. */
const isPlain = (field: Field): boolean =>
  !field.options.copy_to && field.multiFields.every(({ column }) => column === field.column);

/** Writes a field that was mapped by hand: as `_bulk` would, but numbers and dates may be as people write them. */
export class MappedField implements FieldWriter {
  readonly findings: Findings;
  storage = 0;
  strings: TermBuilder | undefined;
  /** Whether it is a `long` that an earlier import inferred, and so becomes a `double` rather than lose a fraction. */
  widens = false;
  readonly #pass: Pass;
  readonly #field: Field;
  readonly #open: number;
  readonly #holdsStrings: boolean;
  readonly #plain: boolean;
  readonly #holdsRange: boolean;
  readonly #holdsFractions: boolean;
  /** The numbers between these need no check, since the field has taken both. */
  #least = Infinity;
  #greatest = -Infinity;
  readonly #values: ValueReader;
  readonly #spellings: DateSpellings;
  readonly #add: AddValue;
  #terms: TermBuilder | undefined;
  #numbers: NumberBuilder | undefined;

  /** `open` are the readings that its type and the user's options allow. */
  constructor(pass: Pass, field: Field, open: number, findings: Findings) {
    this.findings = findings;
    this.#pass = pass;
    this.#field = field;
    this.#open = open;
    this.#holdsStrings = STRING_TYPES.includes(field.type);
    this.#plain = isPlain(field);
    this.#holdsRange = this.#plain && field.multiFields.length === 0 && NUMBER_TYPES.includes(field.type);
    this.#holdsFractions = field.codec.storage === 'number' && !field.codec.whole;
    this.#values = new ValueReader(pass.zone, pass.preferred);
    this.#spellings = new DateSpellings(pass.segment.source, findings);
    const ignore = () => void (findings.ignored += Number(!this.#holdsStrings));
    this.#add = fieldWriter(field, pass.segment, { id: undefined, ignore });
  }

  add(row: number, bytes: Buffer, start: number, end: number, token: number): number {
    if (this.#holdsStrings && this.#plain) {
      (this.strings ??= this.#openTerms()).queue(row, bytes, start, end);
      return token < NUMBER ? VALUE : ALTERED;
    }
    const { numbers } = this.#values;
    if (token === NUMBER && numbers.read(bytes, start, end, POINT) & DOUBLE && numbers.minor === 0)
      return this.#addNumber(row, numbers.value);
    return this.#addText(row, bytes, start, end, token);
  }

  #addText(row: number, bytes: Buffer, start: number, end: number, token: number): number {
    const fits = this.#read(row, bytes, start, end, token);
    const { value, minor } = this.#values;
    if (fits & DATES && this.#plain) {
      const nanos = this.#field.type === 'date' ? 0 : minor;
      (this.#numbers ?? this.#openNumbers()).addPair(row, value, nanos);
      const piece = this.#spellings.pieceOf(this.#values.dates, bytes, start, end, token);
      return nanos === minor ? piece : ALTERED;
    }
    if (fits === ADDRESS && this.#plain) {
      (this.#terms ?? this.#openTerms()).add(row, this.#values.addressBytes);
      return value === end - start || token === CELL ? VALUE : ALTERED;
    }
    if (fits & ~ADDRESS) {
      const piece =
        fits & NUMBERS && minor === 0
          ? this.#addNumber(row, value)
          : this.addValue(
              row,
              fits & BOOLEAN ? value === 1 : fits & NUMBERS ? integerOfPair([value, minor]) : value,
            );
      return token === STRING && piece >= 0 ? ALTERED : piece;
    }
    if (!this.#holdsStrings && isNullMarker(bytes, start, end)) {
      if ((this.#field.options.null_value ?? null) !== null) return this.addNull(row);
      return token === CELL ? VALUE : APART;
    }
    const text = bytes.toString('utf8', start, end);
    return this.addValue(row, token < NUMBER ? text : parseJson(text));
  }

  addValue(row: number, value: Json): number {
    const { name, options } = this.#field;
    if (options.copy_to) for (const path of options.copy_to as string[]) this.#pass.copy(path, row, value);
    if (this.widens && typeof value === 'number' && !Number.isInteger(value)) {
      (this.#numbers ?? this.#openNumbers()).add(row, value);
      this.findings.fractional = true;
      return VALUE;
    }
    try {
      return this.#add(row, value);
    } catch (error) {
      if (!(error instanceof EngineError) || error.status !== 400) throw error;
      this.#pass.reject(`in [${name}], ${error.message}`);
      return APART;
    }
  }

  addNull(row: number): number {
    const standIn = this.#field.options.null_value ?? null;
    return standIn === null || this.addValue(row, standIn) === APART ? APART : ALTERED;
  }

  #addNumber(row: number, value: number): number {
    const isKept =
      this.#holdsRange && (this.#holdsFractions || Number.isInteger(value)) && !Object.is(value, -0);
    if (isKept && value >= this.#least && value <= this.#greatest) {
      (this.#numbers ?? this.#openNumbers()).add(row, value);
      return VALUE;
    }
    const piece = this.addValue(row, value);
    if (isKept && piece === VALUE) {
      this.#least = Math.min(this.#least, value);
      this.#greatest = Math.max(this.#greatest, value);
    }
    return piece;
  }

  #openTerms(): TermBuilder {
    return (this.#terms = this.#pass.segment.terms(this.#field.column, this.#field.nestedPath));
  }

  #openNumbers(): NumberBuilder {
    return (this.#numbers = this.#pass.segment.numbers(this.#field.column, this.#field.nestedPath));
  }

  /** A value that fits only a mark or an order that others have ruled out is still read, in that way. */
  #read(row: number, bytes: Buffer, start: number, end: number, token: number): number {
    if (token >= NUMBER || this.#open === 0) return 0;
    const { findings } = this;
    const values = this.#values;
    const fits = values.read(bytes, start, end, findings.readings);
    if (fits === 0) return values.read(bytes, start, end, this.#open);
    if (fits !== findings.readings) narrow(findings, fits, this.#pass.sight(row, bytes, start, end));
    if (values.assumed !== 0) findings.twofold ??= this.#pass.sight(row, bytes, start, end);
    this.storage |= values.assumed;
    return fits;
  }
}
