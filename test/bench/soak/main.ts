import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Random } from '../../../engine/api/samples/random.ts';
import { startServer } from '../../e2e/harness/server.ts';
import { call } from '../peers/http.ts';
import { printRow } from '../report.ts';
import { createIndex, scrollPairs, searcher, writer } from './clients.ts';

const { values: flags } = parseArgs({
  options: {
    minutes: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
    memory: { type: 'string', default: '128' },
  },
});
const [SEARCHERS, WRITERS, SCROLLERS, SAMPLES] = [16, 3, 2, 10];
const MiB = 2 ** 20;

// The cache grows until it is full, so a small one lets a leak show early.
process.env.AGGSCOPE_MEMORY_MB = flags.memory;
const server = await startServer({ flags: ['--no-auth'] });
const sendToRoot = (method: string, path: string, body?) => call(server.origin, method, path, body);
const send = (method: string, path: string, body?) => sendToRoot(method, `/soak${path}`, body);
const randomFor = (client: number) => new Random(Number(flags.seed) * 7919 + client * 104_729);

/** The server's memory, open files and disk, as Linux reports them. */
function footprint() {
  const status = readFileSync(`/proc/${server.pid}/status`, 'utf8');
  const files = readdirSync(server.dataDir, { recursive: true, encoding: 'utf8' });
  const sizeOf = (name: string) => statSync(join(server.dataDir, name), { throwIfNoEntry: false })?.size ?? 0;
  return [
    Number(/VmRSS:\s+(\d+)/.exec(status)![1]) / 1024,
    String(readdirSync(`/proc/${server.pid}/fd`).length),
    files.reduce((sum, name) => sum + sizeOf(name), 0) / MiB,
  ];
}

const done = { searches: 0, writes: 0, scrolls: 0 };
const faults: string[] = [];
const ending = new AbortController();

async function repeat(counter: keyof typeof done, step: () => Promise<unknown>) {
  while (!ending.signal.aborted) {
    await step().catch((error) => faults.push(`${counter}: ${error.message}`));
    done[counter]++;
  }
}

try {
  await createIndex(send);
  const writers = Array.from({ length: WRITERS }, (_, at) => writer(send, randomFor(at), `w${at}`));
  const clients = [
    ...writers.map(({ step }) => repeat('writes', step)),
    ...Array.from({ length: SEARCHERS }, (_, at) =>
      repeat('searches', searcher(send, randomFor(WRITERS + at))),
    ),
    ...Array.from({ length: SCROLLERS }, () => repeat('scrolls', () => scrollPairs(send, sendToRoot))),
  ];
  printRow('Minutes', 'Searches', 'Writes', 'Scrolls', 'Faults', 'Memory MiB', 'Open files', 'Disk MiB');
  const interval = Number(flags.minutes) / SAMPLES;
  for (let sample = 1; sample <= SAMPLES; sample++) {
    await sleep(interval * 60_000);
    printRow(
      (sample * interval).toFixed(1),
      ...[...Object.values(done), faults.length].map(String),
      ...footprint(),
    );
  }
  ending.abort();
  await Promise.all(clients);

  assert.deepEqual([...new Set(faults)].slice(0, 10), []);
  await send('POST', '/_refresh');
  const written = writers.flatMap(({ model }, at) =>
    [...model].flatMap(([pair, amount]) => [
      [`w${at}-${pair}a`, amount],
      [`w${at}-${pair}b`, -amount],
    ]),
  );
  assert.deepEqual(await scrollPairs(send, sendToRoot), new Map(written));
  console.log(
    `No fault, and the index holds exactly the ${written.length} documents that were written last.`,
  );
} finally {
  await server.stop();
}
