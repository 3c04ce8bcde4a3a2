import { fullNumber } from '../format/numbers.ts';
import type { Cell, Column, Table } from './table.ts';

const isNumeric = (value: unknown) => typeof value === 'number' || typeof value === 'bigint';

/** A cell as it is read on a screen. */
export function cellText({ value, label }: Cell, column: Column): string {
  if (label !== undefined) return label;
  if (value === null) return '';
  return column.holds === 'number' && isNumeric(value)
    ? fullNumber(value, column.fractional ? 2 : 0)
    : String(value);
}

/** How wide text is in a terminal, where a CJK character takes two columns and a combining mark none. */
export function columnsOfText(text: string): number {
  const countOf = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return text.length + countOf(/[\u2E80-\uD7AF\uFF01-\uFF60]/g) - countOf(/\p{Mn}/gu);
}

/** How many rows are read to size the columns. */
const SAMPLE = 200;

/** The characters that each column needs for its title and its first rows. */
export function columnLengths({ columns, rows }: Table): number[] {
  const sample = rows.slice(0, SAMPLE);
  return columns.map((column, at) =>
    Math.max(columnsOfText(column.title), ...sample.map((row) => columnsOfText(cellText(row[at], column)))),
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
