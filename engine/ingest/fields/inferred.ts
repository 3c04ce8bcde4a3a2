import { NumberBuilder, TermBuilder } from '../../columns/builders.ts';
import { TERM_BATCH } from '../../columns/term-table.ts';
import { VALUE } from '../../segment/source-builder.ts';
import { ALTERED, APART } from '../field-writer.ts';
import {
  ADDRESS,
  ANY_READING,
  BOOLEAN,
  DATES,
  FAMILIES,
  isTwofold,
  kindsOf,
  NUMBERS,
  WITH_POINT,
} from '../values/readings.ts';
import { COMMA, POINT } from '../values/numbers.ts';
import { isNullMarker, ValueReader } from '../values/value-reader.ts';
import { DateSpellings } from './date-spellings.ts';
import {
  AS_PAIRS,
  AS_STRINGS,
  AS_TYPED,
  isTyped,
  narrow,
  noteUnit,
  PROBES,
  typeOfValues,
  type Findings,
} from './findings.ts';
import { CELL, NUMBER, STRING, type FieldWriter, type Pass } from './writer.ts';

/** The readings that are open to each kind of token. */
const READINGS_OF_TOKEN = [ANY_READING, WITH_POINT | DATES | BOOLEAN | ADDRESS, WITH_POINT, BOOLEAN];

/** JSON has its own way to write these, so a string that looks like one is no sign of the type. */
const UNQUOTED = NUMBERS | BOOLEAN;

/** Prose has at least this many words and bytes. Names, places and titles mostly have fewer. */
const PROSE_WORDS = 4;
const PROSE_BYTES = 16;

/** An address must stay in place for as long as it is queued. */
const ADDRESS_RING = 2 * TERM_BATCH;

function newAddressRing() {
  const words = new Int32Array(4 * ADDRESS_RING);
  return { words, bytes: new Uint8Array(words.buffer) };
}

/**
 * Writes a field that nobody mapped, under the type that its values have shown so far. When a value overturns
 * that type, what was written is worthless, and `storage` tells the chunk to start again.
 */
export class InferredField implements FieldWriter {
  readonly findings: Findings;
  storage = 0;
  readonly #pass: Pass;
  readonly #column: string;
  readonly #nestedPath: string;
  readonly #values: ValueReader;
  readonly #spellings: DateSpellings;
  #numbers: NumberBuilder | undefined;
  #terms: TermBuilder | undefined;
  /** Where addresses wait for their builder. */
  #addresses: { words: Int32Array; bytes: Uint8Array } | undefined;
  /** Set once it is settled that every value is a string. */
  #strings: TermBuilder | undefined;
  /** While the values are numbers: the kinds that they all fit, their decimal mark, and their unit. */
  #kinds = 0;
  #mark = POINT;
  #eitherMark = false;
  #unit = '';

  constructor(pass: Pass, name: string, nestedPath: string, findings: Findings) {
    this.findings = findings;
    this.#pass = pass;
    this.#column = `field/${name}`;
    this.#nestedPath = nestedPath;
    this.#values = new ValueReader(pass.zone, pass.preferred);
    this.#spellings = new DateSpellings(pass.segment.source, findings);
  }

  /** The piece of a shape that serves for every cell that it has taken. */
  get commonPiece(): number {
    return this.#spellings.common ?? VALUE;
  }

  add(row: number, bytes: Buffer, start: number, end: number, token: number): number {
    if (this.#strings !== undefined) {
      this.#strings.queue(row, bytes, start, end);
      return token < NUMBER ? VALUE : ALTERED;
    }
    const isQuick = this.#kinds !== 0 && token !== STRING && this.#addUsualNumber(row, bytes, start, end);
    return isQuick ? VALUE : this.#addAnything(row, bytes, start, end, token);
  }

  /** Adds a column of cells for the rows from `first` on. Their bounds lie `stride` apart, from `offset` on. */
  addCells(
    first: number,
    rows: number,
    bytes: Buffer,
    bounds: Int32Array,
    offset: number,
    stride: number,
  ): void {
    for (let row = first, bound = offset; row < first + rows; row++, bound += stride) {
      const start = bounds[bound];
      const end = bounds[bound + 1];
      if (end === start) continue;
      if (this.#strings !== undefined) this.#strings.queue(row, bytes, start, end);
      else if (this.#kinds === 0 || !this.#addUsualNumber(row, bytes, start, end))
        this.#addAnything(row, bytes, start, end, CELL);
    }
  }

  /** Adds a number that shows nothing new, and says whether it was one. */
  #addUsualNumber(row: number, bytes: Buffer, start: number, end: number): boolean {
    const { numbers } = this.#values;
    const kinds = numbers.read(bytes, start, end, this.#mark);
    if (
      (kinds & this.#kinds) !== this.#kinds ||
      numbers.minor !== 0 ||
      (numbers.marked && (this.#eitherMark || numbers.unit !== this.#unit))
    )
      return false;
    this.#numbers!.add(row, numbers.value);
    this.findings.sum += numbers.value;
    return true;
  }

  #addAnything(row: number, bytes: Buffer, start: number, end: number, token: number): number {
    const { findings } = this;
    if (findings.probed < PROBES) this.#probe(bytes, start, end, token);
    if (findings.readings === 0) return this.#addString(row, bytes, start, end, token);
    const fits = this.#values.read(bytes, start, end, findings.readings & READINGS_OF_TOKEN[token]);
    if (fits !== findings.readings || !findings.anchored) {
      if (fits === 0 && isNullMarker(bytes, start, end)) {
        if (!findings.anchored) return this.#addString(row, bytes, start, end, token);
        this.storage |= AS_TYPED;
        return token === CELL ? VALUE : APART;
      }
      if (fits !== findings.readings) narrow(findings, fits, this.#pass.sight(row, bytes, start, end));
      findings.anchored ||= token !== STRING || (fits & UNQUOTED) === 0;
      if (!isTyped(findings)) return this.#addString(row, bytes, start, end, token);
    }
    return fits & ADDRESS
      ? this.#addAddress(row, end - start, token)
      : this.#addNumber(row, bytes, start, end, token);
  }

  #addString(row: number, bytes: Buffer, start: number, end: number, token: number): number {
    this.storage |= AS_STRINGS;
    const terms = this.#terms ?? this.#openTerms();
    terms.queue(row, bytes, start, end);
    this.#kinds = 0;
    if (this.findings.readings === 0 && this.findings.probed >= PROBES) this.#strings = terms;
    return token < NUMBER ? VALUE : ALTERED;
  }

  #addAddress(row: number, length: number, token: number): number {
    const values = this.#values;
    this.storage |= AS_TYPED;
    const terms = this.#terms ?? this.#openTerms();
    const { words, bytes } = (this.#addresses ??= newAddressRing());
    const first = 4 * (terms.length % ADDRESS_RING);
    for (let word = 0; word < 4; word++) words[first + word] = values.address[word];
    terms.queue(row, bytes, 4 * first, 4 * first + 16);
    return values.value === length || token === CELL ? VALUE : ALTERED;
  }

  #addNumber(row: number, bytes: Buffer, start: number, end: number, token: number): number {
    const { findings } = this;
    const values = this.#values;
    const numbers = this.#numbers ?? this.#openNumbers();
    this.storage |= AS_TYPED | values.assumed;
    if (values.assumed !== 0) findings.twofold ??= this.#pass.sight(row, bytes, start, end);
    if (values.minor === 0 || typeOfValues(findings.readings, values.preferred) === 'double')
      numbers.add(row, values.value);
    else {
      numbers.addPair(row, values.value, values.minor);
      this.storage |= AS_PAIRS;
      findings.nanos = true;
    }
    if (findings.readings & DATES) return this.#spellings.pieceOf(values.dates, bytes, start, end, token);
    findings.sum += values.value;
    const sign = values.numbers.unit;
    if (sign !== '' && sign !== findings.unit?.sign)
      noteUnit(findings, { ...this.#pass.sight(row, bytes, start, end), sign });
    if (findings.probed >= PROBES) this.#expectMore();
    return token === STRING ? ALTERED : VALUE;
  }

  #expectMore(): void {
    const { readings, unit } = this.findings;
    this.#kinds = kindsOf(readings);
    this.#mark = readings & WITH_POINT ? POINT : COMMA;
    this.#eitherMark = isTwofold(readings);
    this.#unit = unit?.sign ?? '';
  }

  /** A column holds one kind of value, so the second kind goes nowhere: the chunk is stale by then. */
  #openTerms(): TermBuilder {
    return (this.#terms = this.#numbers
      ? new TermBuilder()
      : this.#pass.segment.terms(this.#column, this.#nestedPath));
  }

  #openNumbers(): NumberBuilder {
    return (this.#numbers = this.#terms
      ? new NumberBuilder()
      : this.#pass.segment.numbers(this.#column, this.#nestedPath));
  }

  #probe(bytes: Buffer, start: number, end: number, token: number): void {
    const { findings } = this;
    findings.filled = true;
    if (isNullMarker(bytes, start, end)) return;
    const fits = this.#values.read(
      bytes,
      start,
      end,
      READINGS_OF_TOKEN[token] & (token === STRING ? ~UNQUOTED : ANY_READING),
    );
    findings.probed++;
    if (fits !== 0) findings.fitted[FAMILIES.findIndex((family) => family & fits)]++;
    else if (end - start >= PROSE_BYTES) {
      const words = bytes.toString('latin1', start, end).split(/ +/, PROSE_WORDS);
      if (words.length === PROSE_WORDS) findings.prose++;
    }
  }
}
