/** Where a file's records start. */
export interface Body {
  readonly start: number;
  readonly line: number;
  /** What was assumed on the way there, one sentence each. */
  readonly notes: readonly string[];
}

/** The report lists this many skipped lines, and counts the rest. */
export const MOST_LISTED = 1000;

/** The records that were left out. */
export class Skips {
  count = 0;
  readonly listed: { line: number; reason: string }[] = [];

  add(line: number, reason: string): void {
    if (this.count++ < MOST_LISTED) this.listed.push({ line, reason });
  }
}

/** The last row of a table, which may hold the totals of the others. */
export interface LastRow {
  readonly start: number;
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Ending {
  /** Where the first record after the range starts, and how many lines lie before that. */
  readonly next: number;
  readonly lines: number;
  readonly lastRow?: LastRow;
  /** The paths at which an array held several objects. */
  readonly objectLists?: ReadonlySet<string>;
  /** One for each document that brought its own id. */
  readonly idHashes?: Float64Array;
}

/** Reads the records that start in one range of a text, in one pass. Lines count from 1 at its start. */
export interface RecordReader {
  /** Reads some records, and says whether more are left. */
  readBatch(): boolean;
  /** How far it has read in the text. */
  readonly position: number;
  finish(): Ending;
}
