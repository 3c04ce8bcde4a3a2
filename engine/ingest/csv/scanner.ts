import { CARRIAGE_RETURN, LINE_FEED, type Window } from '../file/window.ts';

export interface Dialect {
  /** One byte. */
  readonly separator: number;
  /** Whether the spaces around cells are layout, as in `a, b, c`. */
  readonly padded: boolean;
  /** Whether a backslash can escape a quote, as a second quote does. */
  readonly backslashes: boolean;
}

/** Rows that were split into cells. */
export interface Batch {
  /** Row by row, the start and the end of each cell. */
  readonly bounds: Int32Array;
  readonly lines: Int32Array;
  rows: number;
}

/** In place of a count of cells: the record runs past the end of the window. */
export const OVERRUN = -1;

const QUOTE = 34;
const SPACE = 32;
const BACKSLASH = 92;
const MARK_START = 0xef;
const ONES = 0x01010101;

/** Tells most cells apart, by their first byte and their length. */
export const cellSign = (lead: number, length: number) => (length << 8) | lead;

/**
 * The first position from `from` on that holds the byte that fills `sought`, or one up to a carriage return.
 * It tests four bytes at once: subtracting borrows into the high bit of a byte that is too small.
 */
function seek(view: DataView, from: number, sought: number): number {
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at, true);
    const found = (((word ^ sought) - ONES) | (word - 0x0e0e0e0e)) & ~word & 0x80808080;
    if (found !== 0) return at + ((31 - Math.clz32(found & -found)) >> 3);
  }
}

const isEscapable = (byte: number) => byte === QUOTE || byte === BACKSLASH;

/** Drops the first byte of each escape, in place. Returns where the text now ends. */
function unescape(bytes: Buffer, start: number, end: number, backslashes: boolean): number {
  let kept = start;
  for (let at = start; at < end; at++) {
    if (bytes[at] === QUOTE || (backslashes && bytes[at] === BACKSLASH && isEscapable(bytes[at + 1]))) at++;
    bytes[kept++] = bytes[at];
  }
  return kept;
}

/**
 * Splits a window into records and cells, with no string made. A quote opens a quoted cell only at the cell's
 * start, and only if a closing quote ends the cell; any other quote is text.
 */
export class CsvScanner {
  /** Where the next record starts in the window, and on which line. */
  at = 0;
  line = 1;
  /** Of the last record: how many cells it has up to the last that is not empty. */
  extent = 0;
  /** How many quotes at the start of a cell were taken as text. */
  strays = 0;
  readonly #window: Window;
  readonly #dialect: Dialect;
  /** Of the last quoted cell: where its text ends, and how many line breaks it holds. */
  #textEnd = 0;
  #breaks = 0;

  constructor(window: Window, dialect: Dialect) {
    this.#window = window;
    this.#dialect = dialect;
  }

  /**
   * Notes the start and the end of a record's first `most` cells in `bounds`, from `first` on.
   * Returns how many cells it has, or `OVERRUN`.
   */
  record(bounds: Int32Array, first: number, most: number): number {
    const { bytes, view, length, final } = this.#window;
    const { separator, padded } = this.#dialect;
    const separators = Math.imul(separator, ONES);
    let { at } = this;
    let cells = 0;
    let extent = 0;
    let lines = 1;
    for (; ; at++) {
      if (padded) while (bytes[at] === SPACE) at++;
      let start = at;
      let end = bytes[at] === QUOTE ? this.#quoted(start) : at;
      if (end === OVERRUN) return OVERRUN;
      if (end > start) {
        at = end;
        end = this.#textEnd;
        lines += this.#breaks;
        start++;
      } else {
        at = seek(view, at, separators);
        while (bytes[at] !== separator && bytes[at] !== LINE_FEED && bytes[at] !== CARRIAGE_RETURN) {
          at = seek(view, at + 1, separators);
        }
        end = at;
        if (padded) while (end > start && bytes[end - 1] === SPACE) end--;
      }
      if (cells < most) {
        bounds[first + 2 * cells] = start;
        bounds[first + 2 * cells + 1] = end;
      }
      cells++;
      if (end > start) extent = cells;
      if (bytes[at] !== separator) break;
    }
    if (bytes[at] === CARRIAGE_RETURN && bytes[at + 1] === LINE_FEED) at++;
    if (at >= length && !final) return OVERRUN;
    this.at = Math.min(at + 1, length);
    this.line += lines;
    this.extent = extent;
    return cells;
  }

  /**
   * As `record`, in one loop with no calls, for as many records as are plain: they have `width` cells with no quote
   * and no padding, start before `stop`, and start neither blank nor as `header` does. Returns the batch's new count.
   */
  plainRecords({ bounds, lines, rows }: Batch, width: number, stop: number, header: number): number {
    const { bytes, view, length } = this.#window;
    const separator = this.#dialect.separator | 0;
    const separators = Math.imul(separator, ONES);
    let { at, line } = this;
    let row = rows;
    const most = this.#dialect.padded ? 0 : lines.length | 0;
    for (; row < most && at < stop; row++) {
      const first = 2 * width * row;
      const last = first + 2 * width;
      let bound = first;
      let end = at - 1;
      let byte = separator;
      for (; bound < last && byte === separator && bytes[end + 1] !== QUOTE; bound += 2) {
        bounds[bound] = end + 1;
        bounds[bound + 1] = end = seek(view, end + 1, separators);
        byte = bytes[end];
      }
      if (byte === CARRIAGE_RETURN && bytes[end + 1] === LINE_FEED) byte = bytes[++end];
      if (byte !== LINE_FEED || bound < last || end >= length) break;
      const lead = bytes[at];
      if (lead <= SPACE || lead === separator || lead === MARK_START) break;
      if (cellSign(lead, bounds[first + 1] - at) === header) break;
      lines[row] = line++;
      at = end + 1;
    }
    this.at = at;
    this.line = line;
    return row;
  }

  /** Moves the window on to the next record. */
  advance(): void {
    this.#window.advance(this.at);
    this.at = 0;
  }

  /** Where the cell that a quote opens ends, `opening` itself if that quote is text, or `OVERRUN`. */
  #quoted(opening: number): number {
    const window = this.#window;
    const { bytes, view, length } = window;
    const { separator, backslashes } = this.#dialect;
    let escapes = false;
    let breaks = 0;
    let at = opening + 1;
    for (; ; at++) {
      if (!backslashes) at = seek(view, at, 0x22222222);
      if (at >= length)
        return window.final || (window.largest && this.at === 0) ? this.#stray(opening) : OVERRUN;
      const byte = bytes[at];
      if (byte === QUOTE && bytes[at + 1] !== QUOTE) break;
      if (byte === QUOTE || (backslashes && byte === BACKSLASH && isEscapable(bytes[at + 1]))) {
        escapes = true;
        at++;
      } else if (byte === LINE_FEED || (byte === CARRIAGE_RETURN && bytes[at + 1] !== LINE_FEED)) breaks++;
    }
    let end = at + 1;
    while (bytes[end] === SPACE && separator !== SPACE) end++;
    if (bytes[end] !== separator && bytes[end] !== LINE_FEED && bytes[end] !== CARRIAGE_RETURN)
      return this.#stray(opening);
    this.#textEnd = escapes ? unescape(bytes, opening + 1, at, backslashes) : at;
    this.#breaks = breaks;
    return end;
  }

  #stray(opening: number): number {
    this.strays++;
    return opening;
  }
}
