import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ndjson, startEngine, temporaryFolder } from '../harness.ts';
import { startChild } from './processes.ts';

const docs = Array.from({ length: 3000 }, (_, n) => ({ n, word: `needle${n % 7}` }));
const WORDS = { size: 0, aggs: { words: { terms: { field: 'word' } }, sum: { sum: { field: 'n' } } } };
const original = temporaryFolder();
const files = {};
let right;

function copyOfOriginal() {
  const folder = temporaryFolder();
  cpSync(original, folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function open(dataDir) {
  const started = startEngine({ dataDir, threads: 1 });
  onTestFinished(started.close);
  return started;
}

beforeAll(async () => {
  const { load, must, search, close } = startEngine({ dataDir: original, threads: 1 });
  for (const name of ['sound', 'flipped', 'cut', 'empty', 'missing', 'newer']) {
    await load(name, { docs });
    files[name] = `indices/${(await must('GET', `/${name}`))[name].settings.index.uuid}.db`;
  }
  right = (await search('sound', WORDS)).aggregations;
  await close();
});
afterAll(() => rmSync(original, { recursive: true }));

test('a damaged or newer index is named and left as it is, and the others work', async () => {
  const dataDir = copyOfOriginal();
  const pathOf = (name) => join(dataDir, files[name]);
  const bytes = readFileSync(pathOf('flipped'));
  writeFileSync(pathOf('flipped'), bytes.toString('latin1').replaceAll('needle3', 'noodle3'), 'latin1');
  truncateSync(pathOf('cut'), bytes.length / 2);
  truncateSync(pathOf('empty'));
  rmSync(pathOf('missing'));
  new Sqlite(pathOf('newer')).exec('PRAGMA user_version = 2').close();
  const newer = readFileSync(pathOf('newer'));

  const { send, must, search } = open(dataDir);
  for (const name of ['flipped', 'cut', 'empty', 'missing']) {
    expect((await send('POST', `/${name}/_search`, WORDS)).body.error.reason).toContain(
      `index [${name}] is damaged`,
    );
  }
  for (const route of ['_search', '_doc']) {
    expect((await send('POST', `/newer/${route}`, {})).body.error.reason).toContain(
      'written by a newer release',
    );
  }
  expect(readFileSync(pathOf('newer')).equals(newer)).toBe(true);
  expect((await search('sound', WORDS)).aggregations).toEqual(right);
  expect(await must('GET', '/_cat/indices/cut,sound?h=health')).toBe('red\ngreen\n');
  await must('DELETE', '/cut,empty,missing');
});

test('a lost catalogue takes no index file with it', async () => {
  const dataDir = copyOfOriginal();
  truncateSync(join(dataDir, 'catalogue.db'));
  const { must, close } = startEngine({ dataDir, threads: 1 });
  expect(await must('GET', '/_cat/indices')).toBe('');
  await close();
  expect(readdirSync(join(dataDir, 'indices')).filter((file) => file.endsWith('.db'))).toHaveLength(6);
});

test('a second process reads what the first writes, names it while it holds the lock, and writes once it is dead', async () => {
  const dataDir = copyOfOriginal();
  const [first, second] = [startChild(dataDir), open(dataDir)];
  const write = () => first.send('PUT', '/sound/_doc/a?refresh', { n: 0 });
  await write();
  const busy = (async () => {
    while (await write()) await new Promise((resolve) => setTimeout(resolve, 100));
  })();
  expect((await second.must('GET', '/sound/_count')).count).toBe(3001);
  expect((await second.send('PUT', '/sound/_doc/b', {})).body.error.reason).toContain(
    `another Aggscope, process ${first.pid}`,
  );
  await first.kill();
  await busy;
  expect((await second.send('PUT', '/sound/_doc/b', {})).status).toBe(201);
});

test('a process that has stopped writing lets another write', async () => {
  const dataDir = copyOfOriginal();
  const [first, second] = [open(dataDir), open(dataDir)];
  await first.must('PUT', '/sound/_mapping', { properties: { added: { type: 'ip' } } });
  await second.must('PUT', '/sound/_doc/a', { added: '::1' });
  expect((await first.must('PUT', '/sound/_doc/a', {}))._version).toBe(2);
});

/** Runs a shell command in a mount namespace of its own, and then the engine there. `$0` is the data folder. */
const confined = (script, dataDir) => ['unshare', '-rm', 'sh', '-c', `${script} && exec "$@"`, dataDir];
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', original]).status === 0;

describe.runIf(canMount)('on a file system', () => {
  test('that is read-only, searches work and writes say why they cannot', async () => {
    const dataDir = copyOfOriginal();
    const { send, close } = startChild(
      dataDir,
      confined('mount --bind "$0" "$0" && mount -o remount,bind,ro "$0"', dataDir),
    );
    expect((await send('POST', '/sound/_search', WORDS)).body.aggregations).toEqual(right);
    for (const [method, path] of [
      ['POST', '/sound/_doc'],
      ['PUT', '/fresh'],
      ['DELETE', '/sound'],
      ['PUT', '/_app/saved/tab/1'],
    ]) {
      expect((await send(method, path, {})).body.error.reason).toContain('the data folder is read-only');
    }
    await close();
  });

  test('that fills up, nothing is lost, and deleting an index makes room', async () => {
    const dataDir = copyOfOriginal();
    const { send, close } = startChild(
      dataDir,
      confined(`mount -t tmpfs -o size=5m none "$0" && cp -r ${original}/. "$0"`, dataDir),
    );
    const bulk = () =>
      ndjson(Array.from({ length: 2000 }, () => [{ index: {} }, { noise: crypto.randomUUID() }]).flat());
    let [written, item] = [docs.length - 2000];
    do {
      written += 2000;
      item = (await send('POST', '/sound/_bulk?refresh', bulk())).body.items[0].index;
    } while (item.status === 201);
    expect(item).toMatchObject({
      status: 507,
      error: { reason: 'the disk is full, so index [sound] is unchanged' },
    });
    expect((await send('PUT', '/fresh')).status).toBe(507);
    const { hits, aggregations } = (await send('POST', '/sound/_search', WORDS)).body;
    expect([hits.total.value, aggregations]).toEqual([written, right]);
    expect((await send('DELETE', '/cut,empty,missing')).status).toBe(200);
    expect((await send('POST', '/sound/_bulk', bulk())).body.errors).toBe(false);
    await close();
  });
});
