import { badRequest } from '../../protocol/errors.ts';
import type { ImportOptions } from '../../protocol/imports.ts';
import { checkLimit } from '../../protocol/limits.ts';
import type { Body } from '../file/records.ts';
import type { Window } from '../file/window.ts';
import { sniffDialect } from './dialect.ts';
import { findHeader, nameColumns, type ColumnName } from './header.ts';
import { sampleRecords, type SampleRecord } from './sample.ts';
import type { Dialect } from './scanner.ts';

export interface CsvLayout extends Body {
  readonly format: 'csv';
  readonly dialect: Dialect;
  readonly columns: readonly ColumnName[];
  /** From 1; 0 when there is none. */
  readonly headerLine: number;
  /** The header's cells, by which it is known when it comes again. */
  readonly header?: readonly string[];
}

const SEPARATOR_LINE = /^"?sep=([^"\r\n\x80-\xff])"?[,;\t]*(?:\r\n?|\n)/i;
const SAMPLE_RECORDS = 120;

function describeGuess(name: string, titles: readonly SampleRecord[], hasHeader: boolean): string[] {
  const lines =
    titles.length > 1
      ? `lines ${titles[0].line} to ${titles.at(-1)!.line} were`
      : `line ${titles[0]?.line} was`;
  const notes =
    titles.length > 0
      ? [
          `${name}: ${lines} taken for a title and left out; name another header in the preview, or with --header-line.`,
        ]
      : [];
  if (!hasHeader)
    notes.push(
      `${name} seems to have no header, so its columns are numbered; name one in the preview, or with --header-line.`,
    );
  return notes;
}

export function sniffCsv(window: Window, { separator, headerLine, rename }: ImportOptions): CsvLayout {
  const { name, start } = window.text;
  window.load(start, 1024);
  const declared = SEPARATOR_LINE.exec(window.bytes.toString('latin1', 0, window.length));
  const top = start + (declared?.[0].length ?? 0);
  const dialect = sniffDialect(window, top, separator ?? declared?.[1]);
  const records = sampleRecords(window, dialect, top, declared ? 2 : 1, SAMPLE_RECORDS + (headerLine ?? 0));
  if (records.length === 0) throw badRequest(`${name} is empty, so there is nothing to import`);

  const chosen = records.find(({ line }) => line === headerLine);
  if (headerLine && !chosen)
    throw badRequest(`${name}: no row starts on line ${headerLine}, so it cannot be the header`);
  const { first, isHeader } =
    headerLine === undefined
      ? findHeader(records)
      : { first: chosen ?? records[0], isHeader: headerLine > 0 };
  const names = isHeader
    ? first.cells
    : Array<string>(Math.max(...records.map(({ extent }) => extent))).fill('');
  checkLimit('fields', names.length);
  return {
    format: 'csv',
    dialect,
    columns: nameColumns(names, rename),
    headerLine: isHeader ? first.line : 0,
    header: isHeader ? first.cells : undefined,
    start: isHeader ? first.end : first.start,
    line: isHeader ? first.nextLine : first.line,
    notes:
      headerLine === undefined ? describeGuess(name, records.slice(0, records.indexOf(first)), isHeader) : [],
  };
}
