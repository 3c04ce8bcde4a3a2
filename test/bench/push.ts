import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Client } from '@opensearch-project/opensearch';
import { startAggscope } from './peers/aggscope.ts';
import { call } from './peers/http.ts';
import { documents } from './peers/opensearch.ts';
import { median, printRow, timed, times } from './report.ts';
import { logs } from './tables/logs.ts';
import { FOLDER } from './tables/table.ts';

const { values: flags } = parseArgs({
  options: {
    rows: { type: 'string', default: '300000' },
    rounds: { type: 'string', default: '3' },
    opensearch: { type: 'string', default: process.env.OPENSEARCH_URL ?? '' },
  },
});
if (!flags.opensearch) throw new Error('Name a server with --opensearch or OPENSEARCH_URL.');

const INDEX = 'clusters-bench';
const rows = Number(flags.rows);
const file = await logs.file(rows);
mkdirSync(FOLDER, { recursive: true });
const folder = mkdtempSync(join(FOLDER, 'run-'));
const aggscope = await startAggscope(folder);
const client = new Client({ node: flags.opensearch });
const server = (method: string, path: string, body?: object) =>
  call(flags.opensearch, method, `/${INDEX}${path}`, body);

/** Thousands of documents a second. */
async function rate(load: () => Promise<unknown>) {
  await server('DELETE', '?ignore_unavailable=true');
  const { millis } = await timed(load);
  const { count } = await server('GET', '/_count');
  if (count !== rows) throw new Error(`${count} of ${rows} documents arrived`);
  return rows / millis;
}

/** The client starts with its documents in memory as text, and writes them under the push's mapping, with ids. */
async function helper(datasource: string[], mappings: object) {
  await server('PUT', '', { settings: { number_of_shards: 3 }, mappings });
  let id = 0;
  await client.helpers.bulk({
    datasource,
    onDocument: () => ({ index: { _index: INDEX, _id: String(id++) } }),
  });
  await server('POST', '/_refresh');
}

try {
  await aggscope.load(logs, file);
  const lines = await Array.fromAsync(documents(file, logs.serverMapping));
  const ratios: number[] = [];
  printRow('thousand documents a second', 'push', 'bulk helper', 'ratio');
  // Round 0 warms the server up.
  for (let round = 0; round <= Number(flags.rounds); round++) {
    const ours = await rate(() =>
      aggscope.run('push', logs.name, '--to', flags.opensearch, '--as', INDEX, '--shards', '3'),
    );
    const { mappings } = (await server('GET', '/_mapping'))[INDEX];
    const theirs = await rate(() => helper(lines, mappings));
    printRow(round === 0 ? 'warm-up' : `round ${round}`, ours, theirs, times(ours / theirs));
    if (round > 0) ratios.push(ours / theirs);
  }
  console.log(
    `\nA push, start-up included, runs at ${times(median(ratios))} the rate of the client's bulk helper.`,
  );
} finally {
  await server('DELETE', '?ignore_unavailable=true');
  await client.close();
  await aggscope.stop();
  rmSync(folder, { recursive: true, force: true });
}
