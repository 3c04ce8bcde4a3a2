import { NumberBuilder, TermBuilder } from '../../columns/builders.ts';
import type { Cells } from '../../columns/cells.ts';
import { areEqual, TERM_BATCH, viewOf } from '../../columns/term-keys.ts';
import { VALUE } from '../../segment/source-builder.ts';
import { grown } from '../../threads/budget.ts';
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
  UNSIGNED,
  WITH_POINT,
} from '../values/readings.ts';
import { readSmallIntegers } from '../values/digits.ts';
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
import { CELL, FLAG, NUMBER, STRING, type FieldWriter, type Pass } from './writer.ts';

/** The readings that are open to each kind of token. */
const READINGS_OF_TOKEN = [ANY_READING, WITH_POINT | DATES | BOOLEAN | ADDRESS, WITH_POINT, BOOLEAN];

/** JSON has its own way to write these, so a string that looks like one is no sign of the type. */
const UNQUOTED = NUMBERS | BOOLEAN;

/** Prose has at least this many words and bytes. Names, places and titles mostly have fewer. */
const PROSE_WORDS = 5;
const PROSE_BYTES = 28;

const FALSE_LENGTH = 'false'.length;

/** An address must stay in place for as long as it is queued. */
const ADDRESS_RING = 2 * TERM_BATCH;

/** The values of the cells under way. */
let run = new Float64Array(0);

function sumOf(values: Float64Array, from: number, to: number, before: number): number {
  let sum = before;
  for (let at = from; at < to; at++) sum += values[at];
  return sum;
}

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
  strings: TermBuilder | undefined;
  readonly #pass: Pass;
  readonly #column: string;
  readonly #nestedPath: string;
  readonly #values: ValueReader;
  readonly #spellings: DateSpellings;
  #numbers: NumberBuilder | undefined;
  #terms: TermBuilder | undefined;
  /** Where addresses wait for their builder. */
  #addresses: { words: Int32Array; bytes: Uint8Array } | undefined;
  /** While the values are numbers: the kinds that they all fit, their decimal mark, and their unit. */
  #kinds = 0;
  #mark = POINT;
  #eitherMark = false;
  #unit = '';
  /** While the values are dates: the orders that they all fit. */
  #orders = 0;
  /** Whether the values so far are booleans. */
  #flags = false;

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
    if (this.strings !== undefined) {
      this.strings.queue(row, bytes, start, end);
      return token < NUMBER ? VALUE : ALTERED;
    }
    const { numbers, dates } = this.#values;
    if (this.#kinds !== 0 && token !== STRING && this.#readUsualNumber(bytes, start, end)) {
      this.#numbers!.add(row, numbers.value);
      this.findings.sum += numbers.value;
      return VALUE;
    }
    if (this.#orders !== 0 && token < NUMBER && this.#readUsualDate(bytes, start, end)) {
      this.#numbers!.add(row, dates.millis);
      return this.#spellings.pieceOf(dates, bytes, start, end, token);
    }
    if (!this.#flags || token !== FLAG) return this.#addAnything(row, bytes, start, end, token);
    this.#numbers!.add(row, FALSE_LENGTH - (end - start));
    this.findings.sum += FALSE_LENGTH - (end - start);
    return VALUE;
  }

  /** Adds a table's cells, in runs of those that show nothing new. Four bytes must follow each. */
  addCells(bytes: Buffer, cells: Cells): void {
    const { rows, bounds, count } = cells;
    run = grown(run, count);
    for (let cell = 0; cell < count; cell++) {
      if (this.strings !== undefined) return this.strings.addCells(bytes, cells, cell);
      const from = cell;
      if (this.#kinds !== 0) cell = this.#readNumbers(bytes, cells, from);
      else if (this.#orders !== 0) cell = this.#readDates(bytes, cells, from);
      if (cell > from) this.#numbers!.addAll(rows.subarray(from, cell), run.subarray(from, cell));
      if (cell < count) this.#addAnything(rows[cell], bytes, bounds[2 * cell], bounds[2 * cell + 1], CELL);
    }
  }

  /** Reads usual numbers into `run`, and returns the first cell that is none. */
  #readNumbers(bytes: Buffer, cells: Cells, from: number): number {
    const { bounds, count } = cells;
    const { numbers } = this.#values;
    const values = run;
    let cell = readSmallIntegers(viewOf(bytes), cells, from, this.#kinds & UNSIGNED ? 0 : 1, values);
    for (; cell < count && this.#readUsualNumber(bytes, bounds[2 * cell], bounds[2 * cell + 1]); cell++)
      values[cell] = numbers.value;
    this.findings.sum = sumOf(values, from, cell, this.findings.sum);
    return cell;
  }

  /** Likewise for dates. */
  #readDates(bytes: Buffer, { bounds, count }: Cells, from: number): number {
    const { dates } = this.#values;
    const values = run;
    const view = viewOf(bytes);
    let cell = from;
    for (let last = 0, length = 0; cell < count; cell++) {
      const start = bounds[2 * cell];
      const end = bounds[2 * cell + 1];
      // Rows in the order of time often repeat the date before.
      if (end - start !== length || length < 8 || !areEqual(view, start, view, last, length)) {
        if (!this.#readUsualDate(bytes, start, end)) break;
        this.#spellings.pieceOf(dates, bytes, start, end, CELL);
        last = start;
        length = end - start;
      }
      values[cell] = dates.millis;
    }
    return cell;
  }

  /** Whether the value is a number that shows nothing new. */
  #readUsualNumber(bytes: Buffer, start: number, end: number): boolean {
    const { numbers } = this.#values;
    return (
      (numbers.read(bytes, start, end, this.#mark) & this.#kinds) === this.#kinds &&
      numbers.minor === 0 &&
      !(numbers.marked && (this.#eitherMark || numbers.unit !== this.#unit))
    );
  }

  /** Whether the value is a date that shows nothing new. */
  #readUsualDate(bytes: Buffer, start: number, end: number): boolean {
    const { dates, preferred } = this.#values;
    const fits = dates.read(bytes, start, end, this.#orders, preferred);
    return fits === this.#orders && !dates.twofold && dates.nanos === 0;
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
    this.#kinds = this.#orders = 0;
    this.#flags = false;
    if (this.findings.readings === 0 && this.findings.probed >= PROBES) this.strings = terms;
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
    if (findings.probed >= PROBES) this.#orders = findings.readings & DATES;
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
    this.#flags = readings === BOOLEAN;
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
