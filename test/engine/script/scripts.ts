import { readFileSync } from 'node:fs';
import { compileScript, textOf } from '../../../engine/script/compile.ts';

/** Scripts with what OpenSearch 3.5's `_scripts/painless/_execute` gave, or the phase in which it failed. */
export const RECORDED = readFileSync(new URL('fixtures/language.ndjson', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

export const execute = (source, params?) => textOf(compileScript({ source, params }, 'execute').bind()());

/** Documents for scripts to read, from each field's kind and its values in each row. */
export function documentsOf(fields, sources = []) {
  const field = ([kind, ...rows]) => ({
    kind,
    count: (row) => rows[row].length,
    value: (row, index) => rows[row][index],
  });
  return {
    field: (name) => (Object.hasOwn(fields, name) ? field(fields[name]) : undefined),
    source: (row) => sources[row],
  };
}
