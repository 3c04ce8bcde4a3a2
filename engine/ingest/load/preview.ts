import type { Column } from '../../columns/column.ts';
import { columnFromBytes, dictionaryFromBytes } from '../../columns/stored.ts';
import type { Mapping } from '../../mapping/mapping.ts';
import { EMPTY_OUTLINE, isContainer, typeOf } from '../../mapping/outline.ts';
import type { ImportOptions, Preview } from '../../protocol/imports.ts';
import type { JsonObject } from '../../protocol/json.ts';
import type { BuiltSegment } from '../../segment/builder.ts';
import { compileDefinition } from '../../segment/index-files.ts';
import { codesBlob, dictionaryBlob } from '../../segment/names.ts';
import { SourceReader } from '../../segment/source.ts';
import { readChunk } from '../file/chunk.ts';
import { sniff } from '../file/layout.ts';
import type { Text } from '../file/text.ts';
import { DATES, MONTH_FIRST, NUMBERS, WITH_COMMA } from '../values/readings.ts';
import { findDoubts } from './doubts.ts';
import { Ledger, type Input } from './ledger.ts';
import { findOffers } from './offers.ts';
import { load, reloadStale, type Crew } from './schedule.ts';
import { finalOutline, givenOutline, withoutAliases } from './schema.ts';
import { endsInLabel, totalsRow } from './totals.ts';

/** A preview goes by the records that start within this much of a file. */
const PREVIEW_BYTES = 2 ** 20;
const PREVIEW_PARQUET_ROWS = 2000;
const PREVIEW_ROWS = 50;

/** The first `most` documents of a segment that is not stored yet. */
export function documentsOf({ rows, blobs }: BuiltSegment, mapping: Mapping, most: number): JsonObject[] {
  const columns = new Map<string, Column | undefined>();
  const source = new SourceReader({
    index: { mapping },
    stored(name) {
      const bytes = blobs.get(codesBlob(name));
      if (!columns.has(name)) columns.set(name, bytes && columnFromBytes(bytes));
      return columns.get(name);
    },
    storedDictionary: (name) => dictionaryFromBytes(blobs.get(dictionaryBlob(name))!),
  });
  return Array.from({ length: Math.min(rows, most) }, (_, row) => source.read(row) ?? {});
}

function workedOut(ledger: Ledger): ImportOptions {
  const { layout } = ledger.inputs[0];
  const [mark, order] = [ledger.shownWay(NUMBERS), ledger.shownWay(DATES)];
  const dateOrder = order === 0 ? undefined : order === MONTH_FIRST ? 'mdy' : 'dmy';
  if (layout.format !== 'csv') return { format: layout.format, dateOrder };
  const decimalMark = mark === 0 ? undefined : mark === WITH_COMMA ? ',' : '.';
  return {
    format: 'csv',
    separator: String.fromCharCode(layout.dialect.separator),
    headerLine: layout.headerLine,
    decimalMark,
    dateOrder,
  };
}

async function previewInput(input: Input, options: ImportOptions): Promise<Preview> {
  const { text, layout } = input;
  const given = givenOutline([input], EMPTY_OUTLINE, options);
  const definition = { settings: {}, outline: withoutAliases(given) };
  const ledger = new Ledger([input]);
  const segments: BuiltSegment[] = [];
  const crew: Crew = {
    threads: 1,
    read: (chunk, knowledge) => readChunk({ ...chunk, ...knowledge, options, definition }),
    put: async (position, segment) => void (segments[position] = segment),
    advance() {},
  };
  const end =
    layout.format === 'parquet'
      ? Math.min(layout.ends[0], PREVIEW_PARQUET_ROWS)
      : layout.start + PREVIEW_BYTES;
  await load(ledger, [{ text, layout, start: layout.start, end, exact: true }], crew);
  await reloadStale(ledger, crew);
  const totals = end >= text.bytes ? totalsRow(ledger, input) : undefined;
  if (totals && options.dropTotals) {
    return previewInput({ text: { ...text, bytes: totals.start }, layout }, options);
  }
  const outline = finalOutline(ledger, given);
  const columns = outline.fields
    .filter(([, field]) => !isContainer(field))
    .map(([name, field]) => ({
      name,
      original: ledger.fields.get(name)?.original ?? name,
      type: typeOf(field),
    }));
  const rows = documentsOf(segments[0], compileDefinition({ settings: {}, outline }), PREVIEW_ROWS);
  const offers = findOffers(ledger, columns, end >= text.bytes ? totals !== undefined : endsInLabel(input));
  return {
    options: { ...workedOut(ledger), ...options },
    columns,
    rows,
    firstSkipped: ledger.skippedLines.at(0),
    questions: findDoubts(ledger).questions,
    offers,
  };
}

/** Imports the top of a text into memory, by the same steps as the whole. */
export const preview = async (text: Text, options: ImportOptions) =>
  previewInput({ text, layout: await sniff(text, options) }, options);
