import { NumberBuilder, TermBuilder, type BuiltColumn, type ColumnBuilder } from '../columns/builders.ts';
import { summarize, type ColumnSummary } from '../columns/column.ts';
import { scratching } from '../columns/spares.ts';
import { columnToBytes, dictionaryToBytes } from '../columns/stored.ts';
import { childrenColumn, codesBlob, dictionaryBlob, DIRECTORY, LITERALS, SHAPE } from './names.ts';
import { jsonToBlob } from './snapshot.ts';
import { SourceBuilder } from './source-builder.ts';

/** A segment's columns, by name. One with no values is not listed. */
export type Directory = readonly (readonly [column: string, summary: ColumnSummary])[];

/** A segment as bytes, ready to be stored. */
export interface BuiltSegment {
  readonly rows: number;
  /** About how many bytes its largest column takes while it is built, which limits what it can be merged with. */
  readonly widest: number;
  readonly blobs: Map<string, Uint8Array>;
}

export function sealSegment(rows: number, columns: Iterable<readonly [string, BuiltColumn]>): BuiltSegment {
  const blobs = new Map<string, Uint8Array>();
  const directory: [string, ColumnSummary][] = [];
  let widest = 0;
  for (const [name, { column, dictionary }] of columns) {
    if (column.values === 0) continue;
    directory.push([name, summarize(column)]);
    widest = Math.max(widest, 8 * column.values + (dictionary?.bytes.length ?? 0));
    blobs.set(codesBlob(name), columnToBytes(column));
    if (dictionary) blobs.set(dictionaryBlob(name), dictionaryToBytes(dictionary));
  }
  return { rows, widest, blobs: blobs.set(DIRECTORY, jsonToBlob(directory)) };
}

/** The rows of the documents, or of one nested path: how many there are, and how many belong to ended documents. */
interface Level {
  rows: number;
  ended: number;
  readonly children: NumberBuilder;
}

/** Takes documents one after another, as values written straight into their columns. */
export class SegmentBuilder {
  /** How many documents have ended, which is also the row of the one under way. */
  rows = 0;
  readonly source: SourceBuilder;
  readonly #columns = new Map<string, { builder: ColumnBuilder; nestedPath: string }>();
  readonly #levels = new Map<string, Level>();

  constructor() {
    this.source = new SourceBuilder(this.terms(SHAPE), this.terms(LITERALS));
  }

  numbers(column: string, nestedPath = ''): NumberBuilder {
    return this.#builder(NumberBuilder, column, nestedPath);
  }

  terms(column: string, nestedPath = ''): TermBuilder {
    return this.#builder(TermBuilder, column, nestedPath);
  }

  /** Starts a row of `nestedPath` under a row of `parentPath`, and returns it. */
  addChild(nestedPath: string, parentPath: string, parentRow: number): number {
    let level = this.#levels.get(nestedPath);
    if (!level) {
      level = { rows: 0, ended: 0, children: this.numbers(childrenColumn(nestedPath), parentPath) };
      this.#levels.set(nestedPath, level);
    }
    level.children.add(parentRow, 0);
    return level.rows++;
  }

  endDocument(): void {
    this.rows++;
    if (this.#levels.size > 0) for (const level of this.#levels.values()) level.ended = level.rows;
  }

  /** Takes back every value of the document under way. */
  dropDocument(): void {
    for (const level of this.#levels.values()) level.rows = level.ended;
    for (const { builder, nestedPath } of this.#columns.values()) builder.truncate(this.#rowsOf(nestedPath));
    this.source.restart(this.rows);
  }

  /** The last number that the document under way has put in a column. */
  lastNumber(column: string): number | undefined {
    const known = this.#columns.get(column);
    return known?.builder instanceof NumberBuilder && known.nestedPath === ''
      ? known.builder.lastOf(this.rows)
      : undefined;
  }

  /** Lets go of the bytes of queued terms. */
  settle(): void {
    for (const { builder } of this.#columns.values()) if (builder instanceof TermBuilder) builder.settle();
  }

  /** Makes room for `times` as many values as each column has. */
  reserve(times: number): void {
    for (const { builder } of this.#columns.values()) builder.reserve(Math.ceil(builder.length * times));
  }

  /** The builder is spent afterwards. */
  finish(): BuiltSegment {
    return sealSegment(this.rows, this.#finishColumns());
  }

  /** Each column lasts until the next is asked for, which then reuses its memory. */
  *#finishColumns(): Generator<readonly [string, BuiltColumn]> {
    for (const [name, { builder, nestedPath }] of this.#columns) {
      using _loan = scratching();
      if (builder.length > 0) yield [name, builder.finish(this.#rowsOf(nestedPath))];
      builder.release();
    }
  }

  #rowsOf(nestedPath: string): number {
    return nestedPath === '' ? this.rows : (this.#levels.get(nestedPath)?.rows ?? 0);
  }

  /** A column whose values were all taken back may start again as the other kind. */
  #builder<Builder extends ColumnBuilder>(
    kind: new () => Builder,
    column: string,
    nestedPath: string,
  ): Builder {
    const known = this.#columns.get(column)?.builder;
    if (known instanceof kind) return known;
    if (known?.length) throw new TypeError(`the column [${column}] holds both numbers and terms`);
    const builder = new kind();
    this.#columns.set(column, { builder, nestedPath });
    return builder;
  }
}
