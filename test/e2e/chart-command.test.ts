import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { loadImage } from '@napi-rs/canvas';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startEngine, temporaryFolder } from '../engine/harness.ts';
import { COMMAND } from './harness/server.ts';

const [cwd, dataDir] = [temporaryFolder(), temporaryFolder()];

/** More than one page of an export. */
const docs = Array.from({ length: 6000 }, (_, n) => ({
  n,
  shop: ['東京', '東京', '=1+1'][n % 3],
  sale: { amount: n % 3 === 2 ? -0.5 : 1 },
}));
const BY_SHOP = {
  aggs: { shop: { terms: { field: 'shop' }, aggs: { total: { sum: { field: 'sale.amount' } } } } },
};

beforeAll(async () => {
  const { load, close } = startEngine({ dataDir });
  await load('sales', { docs }).finally(close);
});

afterAll(() => [cwd, dataDir].forEach((folder) => rmSync(folder, { recursive: true })));

function run(command, request, ...flags) {
  const options = { cwd, input: JSON.stringify(request), encoding: 'utf8' };
  return spawnSync(
    process.execPath,
    [COMMAND, command, 'sales', '-', '--data-dir', dataDir, ...flags],
    options,
  );
}

test('chart writes a PNG of the chosen size, and an SVG with its title and filters', async () => {
  run('chart', BY_SHOP, '--out', 'a.png', '--width', '500', '--height', '300', '--scale', '3');
  expect(await loadImage(join(cwd, 'a.png'))).toMatchObject({ width: 1500, height: 900 });
  run('chart', { ...BY_SHOP, query: { range: { n: { lt: 9 } } } }, '--out', 'a.svg', '--title', 'Q&A');
  const texts = [...readFileSync(join(cwd, 'a.svg'), 'utf8').matchAll(/<text[^>]*>([^<]*)/g)].map(
    ([, text]) => text,
  );
  expect(texts).toEqual(expect.arrayContaining(['Q&amp;A', 'sales · n: &lt; 9', '東京', '-1.5']));
});

test('a chart that fails says why, and leaves no file', () => {
  mkdirSync(join(cwd, 'failing/taken.png'), { recursive: true });
  expect(run('chart', BY_SHOP, '--out', 'failing/taken.png')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cannot write [failing/taken.png]'),
  });
  expect(run('chart', BY_SHOP, '--out', 'failing/a.png', '--type', 'map')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('[map] does not fit this answer; choose from [bar, row]'),
  });
  expect(readdirSync(join(cwd, 'failing'))).toEqual(['taken.png']);
});

test('search prints an aligned table, and CSV with no formula', () => {
  expect(run('search', BY_SHOP, '--format', 'table').stdout.split('\n').slice(2)).toEqual([
    'shop  Count  Total sale.amount',
    '────  ─────  ─────────────────',
    '東京  4,000              4,000',
    '=1+1  2,000             -1,000',
    '',
  ]);
  expect(run('search', BY_SHOP, '--format', 'csv').stdout).toBe(
    "shop,doc_count,total\r\n東京,4000,4000\r\n'=1+1,2000,-1000\r\n",
  );
});

test('search --all prints every matching document', () => {
  const request = { size: 1, query: { range: { n: { gte: 500 } } }, sort: ['n'] };
  const { stdout } = run('search', request, '--all', '--format', 'ndjson');
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(docs.slice(500));
  const rows = parse(run('search', request, '--all', '--format', 'csv').stdout, { columns: true });
  expect([rows.length, rows[0]]).toEqual([5500, { n: '500', shop: "'=1+1", 'sale.amount': '-0.5' }]);
});
