import { stringifyJson } from '../../protocol/json.ts';
import type { Scalar } from '../answer/model.ts';
import type { Table } from './table.ts';

/** A spreadsheet runs a cell that starts like this, even after white space. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
const NUMBER = /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/**
 * Such as `@timestamp`. With no bracket or operator it calls nothing, and it is not a cell's address.
 * A name after `=`, `+` or `-` is not let through: a spreadsheet would look it up, and show `#NAME?`.
 */
const AT_NAME = /^@(?![a-z]{1,3}\d+$)[a-z_][\w.]*$/i;

/** Without it, Excel reads a CSV file in the system's legacy encoding. */
export const BYTE_ORDER_MARK = '\uFEFF';

function field(value: Scalar | undefined): string {
  if (typeof value !== 'string') return String(value ?? '');
  const text = FORMULA.test(value) && !NUMBER.test(value) ? `'${value}` : value;
  // A semicolon separates cells in much of Europe, and would let a formula start after it.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const record = (fields: readonly string[], separator: string) => `${fields.join(separator) || '""'}\r\n`;

/** One record of RFC 4180 text, in which no cell is a formula. */
export function delimitedLine(values: readonly (Scalar | undefined)[], separator = ','): string {
  return record(values.map(field), separator);
}

/** The first record, whose field names come back the same when the file is imported. */
export function headerLine(names: readonly string[], separator = ','): string {
  return record(
    names.map((name) => (AT_NAME.test(name) ? name : field(name))),
    separator,
  );
}

export function tableToCsv({ columns, rows }: Table, separator = ','): string {
  const names = columns.map(({ name }) => name);
  const lines = rows.map((row) => row.map(({ value }) => value));
  return headerLine(names, separator) + lines.map((line) => delimitedLine(line, separator)).join('');
}

/** What a spreadsheet splits into cells when it is pasted. */
export const tableToClipboard = (table: Table) => tableToCsv(table, '\t');

/** An array with an object for each row. */
export function tableToJson({ columns, rows }: Table): string {
  const records = rows.map((row) => Object.fromEntries(columns.map(({ name }, at) => [name, row[at].value])));
  return `${stringifyJson(records, 2)}\n`;
}
