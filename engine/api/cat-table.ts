import { z } from 'zod';
import { badRequest } from '../protocol/errors.ts';
import { matchesGlob } from '../protocol/filter-path.ts';
import { didYouMean } from '../protocol/suggestions.ts';
import { Outcome, switchParam } from './endpoint.ts';

export type Cell = string | number | { readonly bytes: number } | undefined;

/** A column's name, its short names, and its cell in each row. */
export type CatColumn<Row> = readonly [names: string, cell: (row: Row) => Cell];

const UNITS = ['b', 'kb', 'mb', 'gb', 'tb', 'pb'] as const;

export const catParams = {
  v: switchParam(),
  help: switchParam(),
  h: z.string().optional(),
  s: z.string().optional(),
  format: z.enum(['text', 'txt', 'json']).optional(),
  bytes: z.enum([...UNITS, 'k', 'm', 'g', 't', 'p']).optional(),
};

type CatParams = z.output<z.ZodObject<typeof catParams>>;

function print(cell: Cell, unit: string | undefined): string | null {
  if (typeof cell !== 'object') return cell === undefined ? null : String(cell);
  if (unit) return String(Math.floor(cell.bytes / 1024 ** UNITS.findIndex((name) => name.startsWith(unit))));
  const power = Math.max(0, Math.floor(Math.log2(cell.bytes) / 10));
  return `${Math.floor((10 * cell.bytes) / 1024 ** power) / 10}${UNITS[power]}`;
}

function compareCells(a: Cell, b: Cell): number {
  const [x, y] = [a, b].map((cell) => (typeof cell === 'object' ? cell.bytes : (cell ?? '')));
  return x < y ? -1 : Number(x > y);
}

function alignedText(lines: readonly (string | null)[][], isNumeric: readonly boolean[]): string {
  const widths = isNumeric.map((_, at) =>
    lines.reduce((most, line) => Math.max(most, line[at]?.length ?? 0), 0),
  );
  const pad = (text: string | null, at: number) =>
    (text ?? '')[isNumeric[at] ? 'padStart' : 'padEnd'](widths[at]);
  return lines.map((line) => `${line.map(pad).join(' ').trimEnd()}\n`).join('');
}

/** Rows as a `_cat` route shows them: as aligned text or JSON, with the chosen columns in the chosen order. */
export function catTable<Row>(
  rows: readonly Row[],
  all: readonly CatColumn<Row>[],
  params: CatParams,
): object {
  const columns = all.map(([text, cell]) => ({ name: text.split(' ')[0], names: text.split(' '), cell }));
  if (params.help) {
    const legend = columns.map(({ name, names }) => [name, '|', names.slice(1).join(',')]);
    return new Outcome(200, alignedText(legend, [false, false, false]));
  }
  const choose = (wanted: string) => {
    if (wanted.includes('*')) return columns.filter(({ name }) => matchesGlob(wanted, name));
    const column = columns.find(({ names }) => names.includes(wanted));
    if (column) return [{ ...column, name: wanted }];
    const known = columns.map(({ name }) => name);
    throw badRequest(`there is no column [${wanted}]${didYouMean(wanted, known)}`);
  };
  const sorted = [...rows];
  for (const key of params.s?.split(',').reverse() ?? []) {
    const [name, order] = key.split(':');
    for (const { cell } of choose(name))
      sorted.sort((a, b) => compareCells(cell(a), cell(b)) * (order === 'desc' ? -1 : 1));
  }
  const shown = (params.h ?? '*').split(',').flatMap(choose);
  const lines = sorted.map((row) => shown.map(({ cell }) => print(cell(row), params.bytes)));
  if (params.format === 'json')
    return lines.map((line) => Object.fromEntries(shown.map(({ name }, at) => [name, line[at]])));
  const isNumeric = shown.map(({ cell }) =>
    rows.some((row) => ['number', 'object'].includes(typeof cell(row))),
  );
  return new Outcome(
    200,
    alignedText(params.v ? [shown.map(({ name }) => name), ...lines] : lines, isNumeric),
  );
}
