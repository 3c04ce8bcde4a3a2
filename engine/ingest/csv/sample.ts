import { UTC } from '../../mapping/dates/zone.ts';
import { LIMITS } from '../../protocol/limits.ts';
import type { Window } from '../file/window.ts';
import { ANY_READING, FAMILIES } from '../values/readings.ts';
import { isNullMarker, ValueReader } from '../values/value-reader.ts';
import { CsvScanner, OVERRUN, type Dialect } from './scanner.ts';

/** A record as strings, for working out how a table is laid out. */
export interface SampleRecord {
  readonly cells: readonly string[];
  /** How many cells it has up to the last that is not empty. */
  readonly extent: number;
  /** How many of its quotes were taken as text. */
  readonly strays: number;
  readonly line: number;
  readonly start: number;
  /** Where the next record starts, and on which line. */
  readonly end: number;
  readonly nextLine: number;
}

const ENOUGH_BYTES = 128 * 1024;
const LEAST_RECORDS = 5;
/** One more than the limit, so that a wider table shows. */
const MOST_CELLS = LIMITS.fields.most + 1;

const bounds = new Int32Array(2 * MOST_CELLS);

/** Up to `most` of the records that are not blank, from the one at `offset`, which lies on `line`. */
export function sampleRecords(
  window: Window,
  dialect: Dialect,
  offset: number,
  line: number,
  most: number,
): SampleRecord[] {
  const records: SampleRecord[] = [];
  const scanner = new CsvScanner(window, dialect);
  scanner.line = line;
  window.load(offset);
  while (records.length < most && !(window.final && scanner.at >= window.length)) {
    const place = { line: scanner.line, start: window.offset + scanner.at };
    if (records.length >= LEAST_RECORDS && place.start - offset > ENOUGH_BYTES) break;
    scanner.strays = 0;
    const count = scanner.record(bounds, 0, MOST_CELLS);
    if (count === OVERRUN) {
      scanner.advance();
      continue;
    }
    const cells = Array.from({ length: Math.min(count, MOST_CELLS) }, (_, cell) =>
      window.bytes.toString('utf8', bounds[2 * cell], bounds[2 * cell + 1]),
    );
    const extent = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    const after = { end: window.offset + scanner.at, nextLine: scanner.line };
    if (extent > 0) records.push({ cells, extent, strays: scanner.strays, ...place, ...after });
  }
  return records;
}

const values = new ValueReader(UTC);
const LONGEST_VALUE = 64;

/** In place of a family of readings. */
export const WORDS = 0;
export const NOTHING = -1;

/** The family of readings that fits a cell, `WORDS` or `NOTHING`. */
export function familyOfCell(cell = ''): number {
  if (cell.length > LONGEST_VALUE) return WORDS;
  const bytes = Buffer.from(cell);
  if (isNullMarker(bytes, 0, bytes.length)) return NOTHING;
  const fits = values.read(bytes, 0, bytes.length, ANY_READING);
  return FAMILIES.find((family) => family & fits) ?? WORDS;
}

/** The commonest of the numbers; the greatest, if several are. */
export function commonest(numbers: readonly number[]): number {
  const groups = [...Map.groupBy(numbers, (number) => number).values()];
  return groups.sort((a, b) => b.length - a.length || b[0] - a[0])[0]?.[0] ?? 0;
}
