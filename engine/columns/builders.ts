import { grown } from '../threads/budget.ts';
import { assembleColumn, codesFor, ORDINALS, type Codes, type Column, type RowLayout } from './column.ts';
import type { Dictionary } from './dictionary.ts';
import { kernel } from './kernel.ts';
import { encodeNumbers } from './numbers.ts';
import { TERM_BATCH, TermTable } from './term-table.ts';

/** A column, with the dictionary that its codes point into if it holds terms. */
export interface BuiltColumn {
  readonly column: Column;
  readonly dictionary?: Dictionary;
}

/** Takes values in row order. A row may be left out, or be given several values. */
export abstract class ColumnBuilder {
  length = 0;
  /** The row of each value; not kept while value `n` belongs to row `n`. */
  #rows: Int32Array | undefined;

  abstract finish(rows: number): BuiltColumn;

  /** Makes room for `length` values in all, which saves growing to that in steps. */
  abstract reserve(length: number): void;

  /** Drops the values of `row` and all later rows. */
  truncate(row: number): void {
    if (!this.#rows) this.length = Math.min(this.length, row);
    else while (this.length > 0 && this.#rows[this.length - 1] >= row) this.length--;
  }

  /** Whether the last value belongs to `row`. */
  protected endsIn(row: number): boolean {
    return this.length > 0 && (this.#rows ? this.#rows[this.length - 1] : this.length - 1) === row;
  }

  /** Notes one more value for `row`, and returns its position. */
  protected place(row: number): number {
    const position = this.length++;
    if (row !== position || this.#rows !== undefined) this.#listRow(position, row);
    return position;
  }

  protected layout(rows: number): RowLayout {
    if (!this.#rows && this.length === rows) return { rows, multi: false };
    const offsets = new Int32Array(rows + 1);
    for (let at = 0; at < this.length; at++) offsets[(this.#rows ? this.#rows[at] : at) + 1]++;
    let multi = false;
    for (let row = 0; row < rows; row++) {
      multi ||= offsets[row + 1] > 1;
      offsets[row + 1] += offsets[row];
    }
    return multi || this.length < rows ? { rows, offsets, multi } : { rows, multi };
  }

  #listRow(position: number, row: number): void {
    this.#rows ??= new Int32Array(position + 16).map((_, earlier) => earlier);
    if (position === this.#rows.length) this.#rows = grown(this.#rows, position + 1);
    this.#rows[position] = row;
  }
}

export class NumberBuilder extends ColumnBuilder {
  #values = new Float64Array(16);
  #minors: Float64Array | undefined;

  add(row: number, value: number): void {
    const position = this.place(row);
    if (position === this.#values.length) this.#values = grown(this.#values, position + 1);
    this.#values[position] = value;
  }

  reserve(length: number): void {
    this.#values = grown(this.#values, length);
  }

  /** The last value, if it belongs to `row`. */
  lastOf(row: number): number | undefined {
    return this.endsIn(row) ? this.#values[this.length - 1] : undefined;
  }

  /** See `Column.minors`. */
  addPair(row: number, major: number, minor: number): void {
    this.add(row, major);
    if (minor === 0) return;
    this.#minors = grown(this.#minors ?? new Float64Array(0), this.#values.length);
    this.#minors[this.length - 1] = minor;
  }

  override truncate(row: number): void {
    const before = this.length;
    super.truncate(row);
    this.#minors?.fill(0, this.length, before);
  }

  finish(rows: number): BuiltColumn {
    const minors = this.#minors && grown(this.#minors, this.length).subarray(0, this.length);
    return { column: encodeNumbers(this.layout(rows), this.#values.subarray(0, this.length), minors) };
  }
}

/** Writes `table[code]` for each of `codes`. */
export const translateCodes = kernel((codes: Codes, table: Int32Array, translated: Codes) => {
  for (let at = 0; at < codes.length; at++) translated[at] = table[codes[at]];
});

export class TermBuilder extends ColumnBuilder {
  readonly terms = new TermTable();
  #ids = new Int32Array(16);
  /** The last values, whose terms still lie in `#source` between these bounds. */
  #queued = 0;
  #bounds: Int32Array | undefined;
  #source: Uint8Array | undefined;

  add(row: number, bytes: Uint8Array, start = 0, end = bytes.length): void {
    this.addId(row, this.terms.intern(bytes, start, end));
  }

  addText(row: number, text: string): void {
    this.addId(row, this.terms.internText(text));
  }

  /** As `add`, and faster for many terms, but the bytes must not change until `settle`. */
  queue(row: number, bytes: Uint8Array, start: number, end: number): void {
    if (this.#queued === TERM_BATCH || bytes !== this.#source) {
      this.settle();
      this.#source = bytes;
      this.#bounds ??= new Int32Array(2 * TERM_BATCH);
    }
    this.place(row);
    this.#bounds![2 * this.#queued] = start;
    this.#bounds![2 * this.#queued++ + 1] = end;
  }

  settle(): void {
    if (this.#queued === 0) return;
    this.reserve(this.length);
    this.terms.internAll(this.#source!, this.#bounds!, this.#queued, this.#ids, this.length - this.#queued);
    this.#queued = 0;
  }

  reserve(length: number): void {
    this.#ids = grown(this.#ids, length);
  }

  override truncate(row: number): void {
    this.settle();
    super.truncate(row);
  }

  /** Adds a term that `terms` already holds. */
  addId(row: number, id: number): void {
    if (this.#queued > 0) this.settle();
    const position = this.place(row);
    if (position === this.#ids.length) this.#ids = grown(this.#ids, position + 1);
    this.#ids[position] = id;
  }

  finish(rows: number): Required<BuiltColumn> {
    this.settle();
    const ids = this.#ids.subarray(0, this.length);
    const used = distinctIds(ids, this.terms.size);
    const { dictionary, ordinals } = this.terms.sorted(used);
    const codes = codesFor(used.length - 1, ids.length);
    translateCodes(ids, ordinals, codes);
    return { column: assembleColumn(this.layout(rows), ORDINALS, codes), dictionary };
  }
}

/** Terms of dropped rows stay in the table, but must not reach the dictionary. */
function distinctIds(ids: Int32Array, size: number): Int32Array {
  const distinct = new Int32Array(size);
  for (let at = 0; at < ids.length; at++) distinct[ids[at]] = 1;
  let count = 0;
  for (let id = 0; id < size; id++) if (distinct[id] === 1) distinct[count++] = id;
  return distinct.subarray(0, count);
}
