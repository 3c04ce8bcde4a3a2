import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compareHits } from './hits.ts';
import { compareCommands } from './commands.ts';
import { measureFloor } from './floor.ts';
import { compareKinds } from './kinds.ts';
import { startAggscope } from './peers/aggscope.ts';
import { startDuckDb } from './peers/duckdb.ts';
import { call } from './peers/http.ts';
import { bulkBodies, bulkLoad } from './peers/opensearch.ts';
import { geometricMean, median, printRow, timed, times } from './report.ts';
import { disagreement, rowsOf } from './rows.ts';
import { flights } from './tables/flights.ts';
import { logs } from './tables/logs.ts';
import { sales } from './tables/sales.ts';
import { FOLDER, type Question, type Table } from './tables/table.ts';
import { compareWriting } from './writing.ts';

const { values: flags } = parseArgs({
  options: {
    rows: { type: 'string', default: '3000000' },
    rounds: { type: 'string', default: '9' },
    tables: { type: 'string', default: 'flights,logs,sales,floor,commands,kinds,charts,editing' },
    changed: { type: 'boolean', default: false },
    only: { type: 'string', default: '' },
    opensearch: { type: 'string', default: process.env.OPENSEARCH_URL ?? '' },
  },
});

const wants = (part: string) => flags.tables.split(',').includes(part);

const ratios: Record<'duckdb' | 'opensearch', number[]> = { duckdb: [], opensearch: [] };
const firstRatios: number[] = [];
const warmMillis: number[] = [];
const shortfalls: string[] = [];

mkdirSync(FOLDER, { recursive: true });
const folder = mkdtempSync(join(FOLDER, 'run-'));
const aggscope = await startAggscope(folder);
type DuckDb = Awaited<ReturnType<typeof startDuckDb>>;

async function load(table: Table, duckdb: DuckDb) {
  const file = await table.file(Number(flags.rows));
  const imports = {
    'as a command': (await timed(() => aggscope.load(table, file))).millis,
    'in process': await aggscope.timeLoadInProcess(table, file),
  };
  const { millis: theirs } = await timed(() => duckdb.load(file));
  for (const [way, ours] of Object.entries(imports))
    printRow(`import ${file.split('.').at(-1)} ${way}`, '', ours, '', theirs, times(theirs / ours));
  const [ourBytes, theirBytes] = [await aggscope.bytes(table), duckdb.bytes()];
  printRow('disk (MB)', '', ourBytes / 1e6, '', theirBytes / 1e6, times(theirBytes / ourBytes));
  if (!flags.opensearch) return;

  const bodies = await bulkBodies(table, file);
  const bulk = await timed(() => bulkLoad(aggscope.origin, 'bulk', table, bodies, 1));
  await call(aggscope.origin, 'DELETE', '/bulk');
  const server = await timed(() =>
    bulkLoad(flags.opensearch, `bench-${table.name}`, table, bodies, availableParallelism()),
  );
  await call(flags.opensearch, 'POST', `/bench-${table.name}/_forcemerge?max_num_segments=1`);
  printRow('_bulk', '', bulk.millis, '', '', '', server.millis, times(server.millis / bulk.millis));
}

/** The engines take turns in each round. Round 0 is the first run, and the median of the rest is the warm time. */
async function ask(table: Table, name: string, question: Question, duckdb: DuckDb) {
  const millis = { ours: [], duckdb: [], opensearch: [] };
  for (let round = 0; round <= Number(flags.rounds); round++) {
    const { sql, ...request } = question(round);
    const body = { size: 0, ...request };
    const ours = await timed(() => aggscope.search(table.name, body));
    const theirs = await timed(() => duckdb.ask(sql));
    const difference = disagreement(rowsOf(ours.result.aggregations), theirs.result);
    if (difference) throw new Error(`the answers differ in round ${round}: ${difference}`);
    millis.ours.push(ours.millis);
    millis.duckdb.push(theirs.millis);
    if (!flags.opensearch) continue;
    const path = `/bench-${table.name}/_search?request_cache=false`;
    millis.opensearch.push((await timed(() => call(flags.opensearch, 'POST', path, body))).millis);
  }
  const [ours, duck, server] = Object.values(millis).map((all) => median(all.slice(1)));
  ratios.duckdb.push(duck / ours);
  firstRatios.push(millis.duckdb[0] / millis.ours[0]);
  warmMillis.push(ours);
  if (server) ratios.opensearch.push(server / ours);
  if (duck > 10 ? duck < 2 * ours : ours > duck + 2) shortfalls.push(`${table.name}: ${name}`);
  printRow(
    name,
    millis.ours[0],
    ours,
    millis.duckdb[0],
    duck,
    times(duck / ours),
    ...(server ? [server, times(server / ours)] : []),
  );
}

try {
  for (const table of [flights, logs, sales].filter(({ name }) => wants(name))) {
    console.log(`\n${table.name}: ${Number(flags.rows).toLocaleString('en')} rows, in milliseconds\n`);
    printRow(
      '',
      'first',
      'Aggscope',
      'first',
      'DuckDB',
      'ratio',
      ...(flags.opensearch ? ['OpenSearch', 'ratio'] : []),
    );
    const duckdb = await startDuckDb(folder, table);
    await load(table, duckdb);
    if (flags.changed) await Promise.all([aggscope.change(table), duckdb.change()]);
    for (const [name, question] of Object.entries(table.questions).filter(([name]) =>
      name.includes(flags.only),
    )) {
      await ask(table, name, question, duckdb).catch((error) => {
        process.exitCode = 1;
        printRow(name, `FAILED: ${error.message}`);
      });
    }
    duckdb.stop();
    if (flags.opensearch && table === logs && 'hits'.includes(flags.only)) {
      const theirs = { origin: flags.opensearch, index: 'bench-logs' };
      await compareHits({ origin: aggscope.origin, index: 'logs' }, theirs, Number(flags.rounds));
    }
    if (table === logs && 'writes'.includes(flags.only))
      await compareWriting(aggscope.origin, await logs.file(Number(flags.rows)));
    if (flags.opensearch) await call(flags.opensearch, 'DELETE', `/bench-${table.name}`);
  }
  for (const [peer, all] of Object.entries(ratios).filter(([, all]) => all.length > 0)) {
    console.log(
      `\nAgainst ${peer}: ${times(geometricMean(all))} on the geometric mean of ${all.length}, and ${times(Math.min(...all))} at worst.`,
    );
  }
  if (warmMillis.length > 0)
    console.log(
      `A question took ${geometricMean(warmMillis).toFixed(1)} ms, and first runs were ${times(geometricMean(firstRatios))} DuckDB's, on the geometric mean.`,
    );
  if (shortfalls.length > 0)
    console.log(`Short of twice DuckDB's speed, or over 2 ms behind it: ${shortfalls.join('; ')}.`);
  const [rows, rounds] = [Number(flags.rows), Number(flags.rounds)];
  if (wants('floor')) await measureFloor(aggscope.origin, rows);
  if (wants('commands')) await compareCommands(folder, rows, rounds);
  if (wants('kinds')) await compareKinds([aggscope.origin, flags.opensearch].filter(Boolean), rows, rounds);
} finally {
  await aggscope.stop();
  rmSync(folder, { recursive: true, force: true });
}

if (wants('charts')) await import('./charts.ts');
if (wants('editing')) await import('./editing.ts');
