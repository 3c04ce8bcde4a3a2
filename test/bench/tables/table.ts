import { createWriteStream, existsSync, mkdirSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';

/** Asks the same of both engines. `round` changes the parameters, so that no cached answer can serve. */
export type Question = (round: number) => { query?: object; aggs: object; sql?: string };

/** The rows in which a field has a value. */
type Rows = [field: string, value: number];

export interface Table {
  name: string;
  /** Makes the file if it is not there yet, and returns its path. */
  file(rows: number): Promise<string>;
  /** What Aggscope cannot infer. */
  mapping?: object;
  /** Every field, for a server that infers no keywords. */
  serverMapping: object;
  /** Which rows `--changed` deletes, and in which it adds one to a number. */
  changes: { deleted: Rows; updated: Rows; number: string };
  questions: Record<string, Question>;
}

export const FOLDER = join(tmpdir(), 'aggscope-bench');

/** A generated file is kept between runs. */
export async function generated(name: string, lines: () => Iterable<string>) {
  const path = join(FOLDER, name);
  if (existsSync(path)) return path;
  mkdirSync(FOLDER, { recursive: true });
  const batches = function* () {
    let batch = '';
    for (const line of lines()) {
      batch += `${line}\n`;
      if (batch.length < 2 ** 20) continue;
      yield batch;
      batch = '';
    }
    yield batch;
  };
  await pipeline(batches, createWriteStream(`${path}.part`));
  renameSync(`${path}.part`, path);
  return path;
}

export const typed = (types: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(types).flatMap(([type, names]) => names.split(' ').map((name) => [name, { type }])),
  );

/** One aggregation with its children. */
export const by = (kind: string, options: object, aggs?: object) => ({ by: { [kind]: options, aggs } });
export const terms = (field: string, size: number, aggs?: object, order?: object) =>
  by('terms', { field, size, order }, aggs);
export const metric = (kind: string, field: string, options = {}) => ({
  [kind]: { [kind]: { field, ...options } },
});
export const between = (field: string, bounds: object) => ({ range: { [field]: bounds } });
export const all = (...filter: object[]) => ({ bool: { filter } });

/** The SQL for the first `size` values of `key` by count, or by the first measure. */
export const top = (key: string, size: number, from: string, measures = '', order = '2') =>
  `SELECT ${key}, count(*) ${measures && `, ${measures}`} FROM ${from} GROUP BY 1 ORDER BY ${order} DESC, 1 LIMIT ${size}`;

export const statsOf = (column: string) =>
  ['count', 'min', 'max', 'avg', 'sum'].map((name) => `${name}(${column})`).join(', ');
