import { kernel } from './kernel.ts';
import { scratch } from './spares.ts';

/**
 * Values are summarised and packed in blocks of this many, so it is part of the stored format. Documents are searched in
 * batches of as many: half the size was measured 5% slower, and twice the size no quicker.
 */
export const BLOCK = 8192;

export type Codes = Uint8Array | Uint16Array | Int32Array | Float64Array;

/** A code stands for the number `(base + code * step) / scale`, or for the term with that ordinal. */
export interface Encoding {
  readonly base: number;
  readonly step: number;
  /** A power of ten. */
  readonly scale: number;
  /** Whether the codes are integers from 0. If not, they are the numbers themselves. */
  readonly integral: boolean;
}

export const ORDINALS: Encoding = { base: 0, step: 1, scale: 1, integral: true };
export const DOUBLES: Encoding = { base: 0, step: 1, scale: 1, integral: false };

/** What a search can plan by without loading the column. */
export interface ColumnSummary extends Encoding {
  readonly rows: number;
  readonly values: number;
  /** Whether some row has several values. */
  readonly multi: boolean;
  /** The least and greatest code. */
  readonly low: number;
  readonly high: number;
  /** Whether it has `minors`. */
  readonly paired: boolean;
}

/** One field's values in one segment. */
export interface Column extends ColumnSummary {
  readonly codes: Codes;
  /** Row `r` has the codes from `offsets[r]` up to `offsets[r + 1]`. Absent when every row has exactly one. */
  readonly offsets?: Int32Array;
  /** Beside `offsets`, the row of each code. Not stored. */
  readonly valueRows?: Int32Array;
  /** The least and greatest code of each block of codes. */
  readonly lows: Float64Array;
  readonly highs: Float64Array;
  /**
   * The second half of each value that one double cannot hold: what a 64-bit integer differs by from its nearest
   * double, the nanoseconds within a millisecond, a longitude. Pairs sort by their first half, then by this.
   */
  readonly minors?: Float64Array;
}

export const decode = ({ base, step, scale }: Encoding, code: number) => (base + code * step) / scale;

/** Where a row's values start among the codes. They end where the next row's start. */
export const startOf = ({ offsets }: Pick<Column, 'offsets'>, row: number) => (offsets ? offsets[row] : row);

/** Where the values of a block of rows start and end among the codes. */
export function rowSpan(column: Column, block: number): [start: number, end: number] {
  return [startOf(column, block * BLOCK), startOf(column, Math.min(column.rows, (block + 1) * BLOCK))];
}

export function summarize(column: Column): ColumnSummary {
  const { rows, values, multi, low, high, paired, base, step, scale, integral } = column;
  return { rows, values, multi, low, high, paired, base, step, scale, integral };
}

/** The narrowest array for integer codes up to `high`. */
export function codesFor(high: number, length: number): Codes {
  if (high < 2 ** 8) return scratch(Uint8Array, length);
  if (high < 2 ** 16) return scratch(Uint16Array, length);
  return high < 2 ** 31 ? scratch(Int32Array, length) : scratch(Float64Array, length);
}

/** Bounds on the codes from position `first` to position `last`, inclusive. */
export function codeBounds(
  { lows, highs }: Column,
  first: number,
  last: number,
): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (let block = Math.floor(first / BLOCK); block * BLOCK <= last; block++) {
    low = Math.min(low, lows[block]);
    high = Math.max(high, highs[block]);
  }
  return [low, high];
}

const measureBlock = kernel(
  (codes: Codes, start: number, end: number, block: number, lows: Float64Array, highs: Float64Array) => {
    let low = (lows[block] = highs[block] = codes[start]);
    let high = low;
    for (let at = start; at < end; at++) {
      const code = codes[at];
      if (code >= low && code <= high) continue;
      lows[block] = low = Math.min(low, code);
      highs[block] = high = Math.max(high, code);
    }
  },
);

export function blockBounds(codes: Codes): Pick<Column, 'lows' | 'highs'> {
  const blocks = Math.ceil(codes.length / BLOCK);
  const [lows, highs] = [new Float64Array(blocks), new Float64Array(blocks)];
  for (let block = 0; block < blocks; block++) {
    measureBlock(codes, block * BLOCK, Math.min(codes.length, (block + 1) * BLOCK), block, lows, highs);
  }
  return { lows, highs };
}

const markEnds = kernel((offsets: Int32Array, rows: Int32Array) => {
  for (let row = 1; row < offsets.length; row++) if (offsets[row] < rows.length) rows[offsets[row]]++;
});

/** Turns counts into running totals, and returns the bits of all the counts. */
export const accumulate = kernel((counts: Int32Array) => {
  let bits = 0;
  for (let at = 0, total = 0; at < counts.length; at++) {
    bits |= counts[at];
    counts[at] = total = (total + counts[at]) | 0;
  }
  return bits;
});

export function rowsOfValues(offsets: Int32Array): Int32Array {
  const rows = scratch(Int32Array, offsets[offsets.length - 1]);
  // Each row marks where its values end, and a running sum then passes from row to row without a branch.
  markEnds(offsets, rows);
  accumulate(rows);
  return rows;
}

/** Which rows a column's codes belong to. */
export type RowLayout = Pick<Column, 'rows' | 'offsets' | 'multi'>;

export function assembleColumn(
  layout: RowLayout,
  encoding: Encoding,
  codes: Codes,
  minors?: Float64Array,
): Column {
  const { rows, offsets, multi } = layout;
  const { base, step, scale, integral } = encoding;
  const { lows, highs } = blockBounds(codes);
  const low = lows.reduce((a, b) => Math.min(a, b), lows[0] ?? 0);
  const high = highs.reduce((a, b) => Math.max(a, b), highs[0] ?? 0);
  const summary = { rows, values: codes.length, multi, low, high, paired: minors !== undefined };
  return {
    ...summary,
    base,
    step,
    scale,
    integral,
    codes,
    offsets,
    valueRows: offsets && rowsOfValues(offsets),
    lows,
    highs,
    minors,
  };
}
