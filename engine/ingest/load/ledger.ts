import { checkLimit } from '../../protocol/limits.ts';
import type { Knowledge } from '../fields/field-set.ts';
import { absorb, isStale, isTyped, newFindings, wayOf, type Findings } from '../fields/findings.ts';
import type { Chunk, ChunkResult } from '../file/chunk.ts';
import type { Layout } from '../file/layout.ts';
import { MOST_LISTED, type LastRow } from '../file/records.ts';
import type { Text } from '../file/text.ts';
import {
  ANY_READING,
  DATES,
  DAY_FIRST,
  isTwofold,
  MONTH_FIRST,
  NUMBERS,
  WITH_COMMA,
  WITH_POINT,
} from '../values/readings.ts';

export interface Input {
  readonly text: Text;
  readonly layout: Layout;
  /** The line of a last row of totals, which `text` now ends before. */
  readonly totalsLine?: number;
}

export interface LedgerField extends Findings {
  /** Its name in the file. */
  readonly original: string;
}

/** A chunk that was read from its true start. */
export interface Entry {
  readonly chunk: Chunk;
  readonly rows: number;
  readonly lastRow: LastRow | undefined;
  fields: ReadonlyMap<string, { readonly storage: number; readonly sum: number }>;
}

const SEMICOLON = 59;

const storageOf = ({ fields }: ChunkResult): Entry['fields'] =>
  new Map(fields.entries().map(([name, { storage, findings }]) => [name, { storage, sum: findings.sum }]));

/** What the chunks of an import have shown, taken in the order of the files. */
export class Ledger {
  readonly inputs: readonly Input[];
  /** In the order in which they first appear. */
  readonly fields = new Map<string, LedgerField>();
  /** One for each segment. */
  readonly entries: Entry[] = [];
  readonly objectLists = new Set<string>();
  readonly skippedLines: { file: string; line: number; reason: string }[] = [];
  readonly idHashes: Float64Array[] = [];
  loaded = 0;
  skipped = 0;
  #line = 0;

  constructor(inputs: readonly Input[]) {
    this.inputs = inputs;
  }

  /** Enters the next chunk, and returns its position. */
  enter(chunk: Chunk, result: ChunkResult): number {
    const { text, layout } = chunk;
    if (this.entries.at(-1)?.chunk.layout !== layout) this.#line = layout.line;
    const linesBefore = this.#line - 1;
    for (const [name, { findings, original }] of result.fields) {
      if (!this.fields.has(name)) {
        checkLimit('fields', this.fields.size + 1);
        this.fields.set(name, { ...newFindings({ readings: ANY_READING, anchored: false }), original });
      }
      const known = this.fields.get(name)!;
      absorb(known, findings, linesBefore);
      // The user's options and mapping rule readings out with no value to show for it.
      known.readings &= findings.readings;
    }
    for (const path of result.objectLists ?? []) this.objectLists.add(path);
    if (result.idHashes) this.idHashes.push(result.idHashes);
    const listed = result.skips.listed.toSorted((a, b) => a.line - b.line);
    for (const { line, reason } of listed.slice(0, MOST_LISTED - this.skippedLines.length)) {
      this.skippedLines.push({ file: text.name, line: line + linesBefore, reason });
    }
    const { rows } = result.segment;
    this.skipped += result.skips.count;
    this.loaded += rows;
    this.#line += result.lines;
    const lastRow = result.lastRow && { ...result.lastRow, line: result.lastRow.line + linesBefore };
    const exact = { ...chunk, start: result.start, exact: true };
    return this.entries.push({ chunk: exact, rows, lastRow, fields: storageOf(result) }) - 1;
  }

  /** Notes that a stale chunk was read again. */
  amend(position: number, result: ChunkResult): void {
    this.entries[position].fields = storageOf(result);
  }

  /** The decimal mark or the date order on which the fields of `family` that show one agree; otherwise 0. */
  shownWay(family: number): number {
    const settled = this.fields
      .values()
      .filter((field) => isTyped(field) && field.readings & family && !isTwofold(field.readings));
    const ways = new Set(settled.map(({ readings }) => wayOf(readings, 0)));
    return ways.size === 1 ? [...ways][0] : 0;
  }

  /** With nothing shown, semicolons hint at the comma and at the day first, and dotted dates do too. */
  get knowledge(): Knowledge {
    const { layout } = this.inputs[0];
    const semicolons = layout.format === 'csv' && layout.dialect.separator === SEMICOLON;
    const slashes = this.fields
      .values()
      .some(({ twofold, readings }) => readings & DATES && twofold && !isDotted(twofold.value));
    const mark = this.shownWay(NUMBERS) || (semicolons ? WITH_COMMA : WITH_POINT);
    const order = this.shownWay(DATES) || (slashes && !semicolons ? MONTH_FIRST : DAY_FIRST);
    const verdicts = new Map(
      this.fields.entries().map(([name, { readings, anchored }]) => [name, { readings, anchored }]),
    );
    return { verdicts, preferred: mark | order };
  }

  /** The positions of the chunks that must be read again, since later ones overturned what they took for granted. */
  stalePositions(): number[] {
    const { preferred } = this.knowledge;
    const isOutdated = ({ fields }: Entry) =>
      fields.entries().some(([name, { storage }]) => isStale(storage, this.fields.get(name)!, preferred));
    return [...this.entries.keys()].filter((position) => isOutdated(this.entries[position]));
  }
}

/** Nobody writes a date with dots and the month first. */
export const isDotted = (date: string) => /^\D*\d+\./.test(date);
