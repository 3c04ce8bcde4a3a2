import { grown } from '../threads/budget.ts';
import type { Cells } from './cells.ts';
import {
  accumulate,
  assembleColumn,
  codesFor,
  ORDINALS,
  type Codes,
  type Column,
  type RowLayout,
} from './column.ts';
import type { Dictionary } from './dictionary.ts';
import { kernel } from './kernel.ts';
import { encodeNumbers } from './numbers.ts';
import { borrow, exchanged, giveBack, scratch } from './spares.ts';
import { TERM_BATCH } from './term-keys.ts';
import { TermTable } from './term-table.ts';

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

  /** Gives its memory back. Neither it nor the column that it finished may be used afterwards. */
  release(): void {
    if (this.#rows) giveBack(this.#rows);
  }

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

  /** Notes one more value for each of these rows, which ascend, and returns the position of the first. */
  protected placeAll(rows: Int32Array): number {
    const position = this.length;
    this.length += rows.length;
    if (
      rows.length === 0 ||
      (!this.#rows && rows[0] === position && rows[rows.length - 1] === this.length - 1)
    )
      return position;
    this.#listed(position).set(rows, position);
    return position;
  }

  protected layout(rows: number): RowLayout {
    if (!this.#rows && this.length === rows) return { rows, multi: false };
    const offsets = scratch(Int32Array, rows + 1);
    countValues(this.#listed(this.length).subarray(0, this.length), offsets);
    const multi = accumulate(offsets) > 1;
    return multi || this.length < rows ? { rows, offsets, multi } : { rows, multi };
  }

  #listRow(position: number, row: number): void {
    const rows = this.#rows;
    (rows !== undefined && position < rows.length ? rows : this.#listed(position))[position] = row;
  }

  /** The list of rows, with room for all values. If it is new, the `earlier` values each get their own row. */
  #listed(earlier: number): Int32Array {
    if (this.#rows) return (this.#rows = exchanged(this.#rows, this.length));
    const rows = (this.#rows = borrow(Int32Array, this.length + 16));
    for (let row = 0; row < earlier; row++) rows[row] = row;
    return rows;
  }
}

const countValues = kernel((rows: Int32Array, offsets: Int32Array) => {
  for (let at = 0; at < rows.length; at++) offsets[rows[at] + 1]++;
});

export class NumberBuilder extends ColumnBuilder {
  #values = new Float64Array(16);
  #minors: Float64Array | undefined;

  add(row: number, value: number): void {
    const position = this.place(row);
    if (position === this.#values.length) this.reserve(position + 1);
    this.#values[position] = value;
  }

  /** Adds one value to each of `rows`, which ascend. */
  addAll(rows: Int32Array, values: Float64Array): void {
    const position = this.placeAll(rows);
    this.reserve(this.length);
    this.#values.set(values, position);
  }

  reserve(length: number): void {
    this.#values = exchanged(this.#values, length);
  }

  override release(): void {
    super.release();
    giveBack(this.#values);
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

const NO_BOUNDS = new Int32Array(0);

export class TermBuilder extends ColumnBuilder {
  readonly terms = new TermTable();
  #ids = new Int32Array(16);
  /** The last values, whose terms still lie in `#source` between these bounds. */
  #queued = 0;
  #bounds = NO_BOUNDS;
  #source: Uint8Array | undefined;

  add(row: number, bytes: Uint8Array, start = 0, end = bytes.length): void {
    this.addId(row, this.terms.intern(bytes, start, end));
  }

  addText(row: number, text: string): void {
    this.addId(row, this.terms.internText(text));
  }

  /** As `add`, and faster for many terms, but the bytes must not change until `settle`. */
  queue(row: number, bytes: Uint8Array, start: number, end: number): void {
    if (this.#queued === TERM_BATCH || bytes !== this.#source) this.#startQueue(bytes);
    this.place(row);
    const bounds = this.#bounds;
    const bound = 2 * this.#queued++;
    bounds[bound] = start;
    bounds[bound + 1] = end;
  }

  /** Adds the cells from number `from` on. */
  addCells(bytes: Uint8Array, { rows, bounds, count }: Cells, from: number): void {
    this.settle();
    const position = this.placeAll(rows.subarray(from, count));
    this.reserve(this.length);
    this.terms.internAll(bytes, bounds.subarray(2 * from), count - from, this.#ids, position);
  }

  /** Gives each of the first `rows` rows one term that `terms` holds, as their only value. */
  fill(rows: number, id: number): void {
    this.reserve((this.length = rows));
    this.#ids.fill(id, 0, rows);
  }

  settle(): void {
    if (this.#queued === 0) return;
    this.reserve(this.length);
    this.terms.internAll(this.#source!, this.#bounds, this.#queued, this.#ids, this.length - this.#queued);
    this.#queued = 0;
  }

  reserve(length: number): void {
    this.#ids = exchanged(this.#ids, length);
  }

  override release(): void {
    super.release();
    giveBack(this.#ids);
    this.terms.release();
  }

  override truncate(row: number): void {
    this.settle();
    super.truncate(row);
  }

  /** Adds a term that `terms` already holds. */
  addId(row: number, id: number): void {
    if (this.#queued > 0) this.settle();
    const position = this.place(row);
    if (position === this.#ids.length) this.reserve(position + 1);
    this.#ids[position] = id;
  }

  finish(rows: number): Required<BuiltColumn> {
    this.settle();
    const ids = this.#ids.subarray(0, this.length);
    const distinct = scratch(Int32Array, this.terms.size);
    // Terms of dropped rows stay in the table, but must not reach the dictionary.
    markIds(ids, distinct);
    const used = distinct.subarray(0, listMarked(distinct));
    const { dictionary, ordinals } = this.terms.sorted(used);
    const codes = codesFor(used.length - 1, ids.length);
    translateCodes(ids, ordinals, codes);
    return { column: assembleColumn(this.layout(rows), ORDINALS, codes), dictionary };
  }

  #startQueue(bytes: Uint8Array): void {
    this.settle();
    this.#source = bytes;
    this.#bounds = grown(this.#bounds, 2 * TERM_BATCH);
  }
}

const markIds = kernel((ids: Int32Array, marks: Int32Array) => {
  for (let at = 0; at < ids.length; at++) marks[ids[at]] = 1;
});

/** Writes the places of the marks over their start, and counts them. */
const listMarked = kernel((marks: Int32Array) => {
  let count = 0;
  for (let id = 0; id < marks.length; id++) if (marks[id] === 1) marks[count++] = id;
  return count;
});
