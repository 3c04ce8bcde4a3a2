import { readFrames } from '../charts/answer/frames.ts';
import type { Answer } from '../charts/answer/model.ts';
import { cellText, columnsOfText } from '../charts/table/cells.ts';
import { tableToCsv } from '../charts/table/files.ts';
import { canPivot, pivotTable } from '../charts/table/pivot.ts';
import { flatTable, joinTables, tabledFrames, type Table } from '../charts/table/table.ts';
import { printable } from './terminal.ts';

/** A longer cell is shown whole, but does not push every other row's cells apart. */
const WIDEST = 60;

function alignedText({ title, columns, rows }: Table): string {
  const lines = [
    columns.map((column) => column.title),
    ...rows.map((row) => row.map((cell, at) => cellText(cell, columns[at]))),
  ];
  const cells = lines.map((line) => line.map(printable));
  const widths = columns.map((_, at) =>
    Math.min(
      cells.reduce((most, line) => Math.max(most, columnsOfText(line[at])), 1),
      WIDEST,
    ),
  );
  const pad = (cell: string, at: number) => {
    const spaces = ' '.repeat(Math.max(widths[at] - columnsOfText(cell), 0));
    return columns[at].holds === 'number' ? spaces + cell : cell + spaces;
  };
  const [head, ...body] = cells.map((line) => line.map(pad).join('  ').trimEnd());
  return [printable(title), '', head, widths.map((width) => '─'.repeat(width)).join('  '), ...body, ''].join(
    '\n',
  );
}

/** An answer's tables, aligned for reading or as one CSV file. */
export function tablesOf(answer: Answer, format: 'table' | 'csv', pivot: boolean): string {
  const tables = tabledFrames(readFrames(answer)).map((frame) =>
    pivot && canPivot(frame) ? pivotTable(frame) : flatTable(frame),
  );
  return format === 'csv' ? tableToCsv(joinTables(tables)) : tables.map(alignedText).join('\n');
}
