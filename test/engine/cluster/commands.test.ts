import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { OPENSEARCH_URL, withOpenSearch } from '../../opensearch.ts';
import { passTo, startProxy } from './proxy.ts';
import { borrowIndex, openLocal, visits } from './sides.ts';

const MAIN = join(import.meta.dirname, '../../../engine/cli/main.ts');
const FILES = {
  'requests.ndjson':
    '{"query":{"term":{"color":"{{term}}"}}}\n\n{"size":0,"aggs":{"a":{"avg":{"field":"n"}}}}\n',
  'faulty.ndjson': '{"size":0}\n{"quary":{}}\n',
  'terms.txt': 'red\r\n"quoted"\r\n',
  'sorts.ndjson': '"n"\n[{"at":"desc"}]\n',
  'writes.ndjson': '{"n":-1}\n',
};
let local: ReturnType<typeof openLocal>;

beforeAll(async () => {
  local = openLocal();
  await local.importRows('visits', visits(500));
  for (const [name, text] of Object.entries(FILES)) await writeFile(join(local.dataDir, name), text);
});
afterAll(() => local[Symbol.asyncDispose]());

function aggscope(line: string): Promise<{ status: unknown; stdout: string; stderr: string }> {
  const words = [MAIN, ...line.split(' '), '--data-dir', '.'];
  return new Promise((resolve) => {
    execFile(process.execPath, words, { cwd: local.dataDir }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

test('a load test reports the first run apart from the warm ones, and takes its writes back', async () => {
  const flags =
    '--terms terms.txt --repeat 15 --concurrency 3 --caches clear --writes writes.ndjson --format json';
  const report = JSON.parse((await aggscope(`bench visits requests.ndjson ${flags}`)).stdout);
  const request = { firstMillis: expect.any(Number), warm: { count: 15 } };
  expect(report).toMatchObject({ errors: 0, latency: { count: 30 }, requests: [request, request] });
  expect(report.written).toBeGreaterThan(0);
  expect(report.usage.cpuMillis).toBeGreaterThan(0);
  expect((await local.call('GET', '/visits/_count')).count).toBe(500);
});

test('a load test counts errors by their reason', async () => {
  const { status, stdout } = await aggscope('bench visits faulty.ndjson --repeat 4');
  expect(stdout).toMatch(/Errors +5\n +5 x request 2: .*quary/);
  expect(status).toBe(1);
});

withOpenSearch('the command line', () => {
  test('pushes an index, and load-tests it there with drawn terms and sorts', async () => {
    await using index = borrowIndex();
    await using proxy = await startProxy({ upstream: passTo(OPENSEARCH_URL) });
    const push = `push visits --to ${proxy.url} --as ${index.name}`;
    expect((await aggscope(push)).stdout).toMatch(/^Pushed 500 documents/);
    expect((await aggscope(push)).stderr).toMatch(/already exists.*--replace/);

    const bench = `bench ${index.name} requests.ndjson --url ${proxy.url} --terms terms.txt --sorts sorts.ndjson`;
    expect((await aggscope(`${bench} --writes writes.ndjson`)).stderr).toMatch(/needs --write-index/);
    expect((await aggscope(bench)).stdout).toMatch(/Errors +0\nCPU/);
    const sent = proxy.seen
      .filter(({ path }) => path.endsWith('_search'))
      .map(({ body }) => JSON.parse(body.toString()));
    expect(new Set(sent.map(({ query }) => query?.term.color))).toEqual(
      new Set(['red', '"quoted"', undefined]),
    );
    expect(new Set(sent.map(({ sort }) => JSON.stringify(sort))).size).toBe(2);
  });
});
