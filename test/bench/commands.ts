/** Whole commands, start-up included: a messy file against the clean one, one thread against all, and a cold search. */
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { COMMAND, ROOT } from '../e2e/harness/server.ts';
import { startDuckDb } from './peers/duckdb.ts';
import { median, printRow, timed, times } from './report.ts';
import { logs } from './tables/logs.ts';
import { generated } from './tables/table.ts';

const node = (args: string[], env = {}) =>
  timed(() => promisify(execFile)(process.execPath, args, { cwd: ROOT, env: { ...process.env, ...env } }));

/** The logs as a German spreadsheet saves them: semicolons, decimal commas, quoted text and day-first dates. */
function* messyLines(clean: string) {
  const bytes = readFileSync(clean);
  for (let start = 0, end; (end = bytes.indexOf(10, start)) >= 0; start = end + 1) {
    const cells = bytes.toString('latin1', start, end).split(',');
    cells[0] = cells[0].replace(/^(\d+)-(\d+)-(\d+)T(.*)Z$/, '$3.$2.$1 $4');
    cells[7] = cells[7].replace('.', ',');
    cells[11] = `"${cells[11]}"`;
    yield `${cells.join(';')}\r`;
  }
}

export async function compareCommands(folder: string, rows: number, rounds: number) {
  console.log(`\ncommands: ${rows.toLocaleString('en')} rows of logs, in milliseconds\n`);
  const aggscope = async (args: string[], env = {}) =>
    (await node([COMMAND, ...args, '--data-dir', join(folder, 'commands')], env)).millis;
  const load = (file: string, env = {}) => aggscope(['import', file, '--index', 'logs', '--replace'], env);
  const compare = (name: string, ours: number, other: number) =>
    printRow(name, ours, other, times(other / ours));
  const clean = await logs.file(rows);
  const messy = await load(await generated(`logs-${rows}-messy.csv`, () => messyLines(clean)));
  const alone = await load(clean, { AGGSCOPE_THREADS: '1' });
  const usual = await load(clean);
  compare('import: messy, against clean', messy, usual);
  compare('import: all threads, against one', usual, alone);

  const duckdb = await startDuckDb(folder, { ...logs, name: 'cold' });
  await duckdb.load(clean);
  duckdb.stop();
  const { sql, ...request } = logs.questions['terms > avg'](0);
  const requestFile = join(folder, 'request.json');
  writeFileSync(requestFile, JSON.stringify({ size: 0, ...request }));
  const script = `const { DuckDBInstance } = await import('@duckdb/node-api');
    const connection = await (await DuckDBInstance.create(process.argv[1])).connect();
    console.log((await connection.runAndReadAll(process.argv[2])).getRowsJS());`;
  const [ours, theirs]: number[][] = [[], []];
  for (let round = 0; round < rounds; round++) {
    ours.push(await aggscope(['search', 'logs', requestFile]));
    theirs.push((await node(['-e', script, duckdb.path, sql.replace('FROM logs', 'FROM cold')])).millis);
  }
  compare('a cold search, against a DuckDB script', median(ours), median(theirs));
}
