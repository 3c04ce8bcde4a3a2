import { badRequest } from '../../protocol/errors.ts';
import type { FieldSet } from '../fields/field-set.ts';
import type { Ending, RecordReader, Skips } from '../file/records.ts';
import type { Window } from '../file/window.ts';
import type { CsvLayout } from './layout.ts';
import { rowWriter, type RowWriter } from './row-writer.ts';
import { sampleRecords } from './sample.ts';
import { cellSign, CsvScanner, OVERRUN, type Batch, type Dialect } from './scanner.ts';

/** A batch's bounds fit in the processor's nearest caches. */
const BATCH_CELLS = 4096;
const LEAST_BATCH_ROWS = 16;
/** A batch stops looking for plain records once the others outnumber them by this many. */
const PATIENCE = 4;

/** Splits rows into cells a batch at a time, and keeps out those that are no data. */
export class CsvReader implements RecordReader {
  readonly #window: Window;
  readonly #dialect: Dialect;
  readonly #width: number;
  readonly #skips: Skips;
  readonly #end: number;
  readonly #scanner: CsvScanner;
  readonly #writer: RowWriter;
  readonly #header: readonly Buffer[] | undefined;
  readonly #headerSign: number;
  readonly #batch: Batch;
  #lastStart = -1;
  #lastLine = 0;

  constructor(
    window: Window,
    { dialect, columns, header }: CsvLayout,
    end: number,
    fields: FieldSet,
    skips: Skips,
  ) {
    const nested = columns.find(({ name }) => fields.plan.mapping.nestedPathOf(name) !== '');
    if (nested)
      throw badRequest(`the column [${nested.name}] lies in a [nested] field, which a table cannot fill`);
    this.#window = window;
    this.#dialect = dialect;
    this.#width = columns.length;
    this.#skips = skips;
    this.#end = end;
    this.#scanner = new CsvScanner(window, dialect);
    this.#writer = rowWriter(fields, columns, skips);
    // In a table of one column, a value may well equal the header.
    this.#header = columns.length > 1 ? header?.map((cell) => Buffer.from(cell)) : undefined;
    this.#headerSign = this.#header ? cellSign(this.#header[0][0], this.#header[0].length) : -1;
    const rows = Math.max(LEAST_BATCH_ROWS, Math.floor(BATCH_CELLS / columns.length));
    this.#batch = { bounds: new Int32Array(2 * columns.length * rows), lines: new Int32Array(rows), rows: 0 };
  }

  get position(): number {
    return this.#window.offset + this.#scanner.at;
  }

  readBatch(): boolean {
    const window = this.#window;
    const scanner = this.#scanner;
    if (scanner.at > window.lastSafeStart) scanner.advance();
    const last = Math.min(this.#end - window.offset, window.final ? window.length : window.length + 1);
    const isOverrun = !this.#split(Math.min(last, window.lastSafeStart + 1));
    this.#writer.write(window.bytes, this.#batch);
    if (isOverrun) scanner.advance();
    return isOverrun || scanner.at < last;
  }

  finish(): Ending {
    const window = this.#window;
    const next = this.position;
    if (window.final) window.checkLastCharacter();
    this.#writer.finish();
    const [lastRow] =
      this.#lastStart < 0 ? [] : sampleRecords(window, this.#dialect, this.#lastStart, this.#lastLine, 1);
    return { next, lines: this.#scanner.line - 1, lastRow };
  }

  /** Fills the batch with rows that start before `stop`. Says whether they all ended in the window. */
  #split(stop: number): boolean {
    const scanner = this.#scanner;
    const width = this.#width;
    const batch = this.#batch;
    const { bounds, lines } = batch;
    batch.rows = 0;
    for (let patience = PATIENCE; batch.rows < lines.length && scanner.at < stop; patience--) {
      const plain = patience > 0 ? scanner.plainRecords(batch, width, stop, this.#headerSign) : batch.rows;
      if (plain > batch.rows) {
        patience += plain - batch.rows;
        this.#ends(plain, bounds[2 * width * (plain - 1)]);
        if (plain === lines.length || scanner.at >= stop) break;
      }
      const { at, line } = scanner;
      const first = 2 * width * batch.rows;
      const cells = scanner.record(bounds, first, width);
      if (cells === OVERRUN) return false;
      if (cells < width) bounds.fill(0, first + 2 * cells, first + 2 * width);
      if (!this.#admits(first, line)) continue;
      lines[batch.rows] = line;
      this.#ends(batch.rows + 1, at);
    }
    return true;
  }

  /** Notes that the batch now has so many rows, and where the last starts. */
  #ends(rows: number, start: number): void {
    this.#batch.rows = rows;
    this.#lastStart = this.#window.offset + start;
    this.#lastLine = this.#batch.lines[rows - 1];
  }

  /** Whether the record whose bounds start at `first` is a row. If it is neither that nor blank, it is reported. */
  #admits(first: number, line: number): boolean {
    const { extent, line: nextLine } = this.#scanner;
    if (extent > this.#width) {
      const span = nextLine - line > 1 ? `; a quote carries it over ${nextLine - line} lines` : '';
      this.#skips.add(line, `it has ${extent} cells, and the table has ${this.#width}${span}`);
      return false;
    }
    if (this.#isBlank(first, extent)) return false;
    if (!this.#repeatsHeader(first)) return true;
    this.#skips.add(line, 'it repeats the header');
    return false;
  }

  #isBlank(first: number, cells: number): boolean {
    const { bytes } = this.#window;
    const { bounds } = this.#batch;
    for (let bound = first; bound < first + 2 * cells; bound += 2) {
      for (let at = bounds[bound]; at < bounds[bound + 1]; at++) if (bytes[at] > 32) return false;
    }
    return true;
  }

  #repeatsHeader(first: number): boolean {
    const header = this.#header;
    if (header === undefined) return false;
    const { bytes } = this.#window;
    const { bounds } = this.#batch;
    for (let column = 0; column < header.length; column++) {
      const name = header[column];
      let start = bounds[first + 2 * column];
      // A file that was joined on brings its own byte order mark.
      if (column === 0 && bytes[start] === 0xef && bytes[start + 1] === 0xbb) start += 3;
      if (bounds[first + 2 * column + 1] - start !== name.length) return false;
      for (let at = 0; at < name.length; at++) if (bytes[start + at] !== name[at]) return false;
    }
    return true;
  }
}
