import { fullNumber } from '../format/numbers.ts';
import type { Cell, Column, Table } from './table.ts';

export const isNumeric = (value: unknown) => typeof value === 'number' || typeof value === 'bigint';

/** A cell as it is read on a screen. */
export function cellText({ value, label }: Cell, column: Column): string {
  if (label !== undefined) return label;
  if (value === null) return '';
  return column.holds === 'number' && isNumeric(value) ? fullNumber(value) : String(value);
}

/** How many rows are read to size the columns. */
const SAMPLE = 200;

/** The characters that each column needs for its title and its first rows. A CJK character takes two. */
export function columnLengths({ columns, rows }: Table): number[] {
  const lengthOf = (text: string) => text.length + (text.match(/[\u2E80-\uD7AF\uFF01-\uFF60]/g)?.length ?? 0);
  const sample = rows.slice(0, SAMPLE);
  return columns.map((column, at) =>
    Math.max(lengthOf(column.title), ...sample.map((row) => lengthOf(cellText(row[at], column)))),
  );
}

export interface Sort {
  /** The column's name. */
  readonly column: string;
  readonly descending: boolean;
}

const collator = new Intl.Collator('en', { numeric: true });

/** Numbers sort before text, and empty cells stay last in either direction. */
export function sortTable(table: Table, sort: Sort | undefined): Table {
  const column = table.columns.findIndex(({ name }) => name === sort?.column);
  if (column < 0) return table;
  const direction = sort?.descending ? -1 : 1;
  const rows = table.rows.toSorted((first, second) => {
    const a = first[column].order ?? first[column].value;
    const b = second[column].order ?? second[column].value;
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    if (isNumeric(a) && isNumeric(b)) return direction * (Number(a > b) - Number(a < b));
    return (
      direction * (Number(isNumeric(b)) - Number(isNumeric(a)) || collator.compare(String(a), String(b)))
    );
  });
  return { ...table, rows };
}
