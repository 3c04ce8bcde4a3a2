import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandIn, folderWith } from './harness/command.ts';
import { COMMAND } from './harness/server.ts';

const SALES = 'make,price\nFord,10\nFord,20\nHonda,12\n';
const BY_MAKE =
  '{"size": 0, "aggs": {"make": {"terms": {"field": "make"}, "aggs": {"total": {"sum": {"field": "price"}}}}}}';

const sources = (stdout: string) =>
  JSON.parse(stdout).hits.hits.map((hit: { _source: object }) => hit._source);

test('files and standard input import into one index, which later commands search', () => {
  const aggscope = commandIn(folderWith({ 'a.csv': SALES, 'request.json': `\uFEFF${BY_MAKE}` }));
  expect(aggscope('import a.csv - --index sales', 'make,price\nHonda,1\n')).toEqual({
    status: 0,
    stdout: 'Imported 4 rows into sales (4 read, 0 skipped).\n',
    stderr: '',
  });
  expect(JSON.parse(aggscope('search sales request.json').stdout).aggregations.make.buckets).toEqual([
    { key: 'Ford', doc_count: 2, total: { value: 30 } },
    { key: 'Honda', doc_count: 2, total: { value: 13 } },
  ]);
  expect(aggscope('search sales - --format csv', BY_MAKE).stdout).toMatch(/Ford,2,30\r?\nHonda,2,13/);
  expect(aggscope('search sales - --format table', BY_MAKE).stdout).toMatch(/Honda +2 +13\n/);
});

test('an index that exists is kept, unless a flag says to append or replace', () => {
  const aggscope = commandIn(folderWith({ 'a.csv': SALES }));
  const rowsAfter = (flag: string) => [
    aggscope(`import a.csv --index sales${flag}`).status,
    sources(aggscope('search sales').stdout).length,
  ];
  expect(['', '', ' --append', ' --replace'].map(rowsAfter)).toEqual([
    [0, 3],
    [1, 3],
    [0, 6],
    [0, 3],
  ]);
});

test('each choice about reading a file has a flag', () => {
  const file = Buffer.from('Report\nWann;Straße;Betrag\n01/02/2025 12:00;Köln;1.234\n', 'latin1');
  const aggscope = commandIn(folderWith({ 'a.txt': file }));
  const reading =
    '--format csv --encoding windows-1252 --separator semicolon --header-line 2 --decimal-mark ,';
  const more = '--date-order dmy --time-zone Europe/Berlin --rename Wann=when --rename Straße=street';
  expect(aggscope(`import a.txt --index a ${reading} ${more}`).status).toBe(0);
  const { stdout } = aggscope('search a -', '{"aggs": {"when": {"min": {"field": "when"}}}}');
  expect(sources(stdout)).toMatchObject([{ street: 'Köln', Betrag: 1234 }]);
  expect(JSON.parse(stdout).aggregations.when.value).toBe(Date.UTC(2025, 1, 1, 11));
});

test('the report names skipped lines, and its mapping keeps a widened column a number', () => {
  const file = `${SALES}Kia,tbd\nKia,1,extra\n`;
  const aggscope = commandIn(folderWith({ 'a.csv': file }));
  const { status, stderr } = aggscope('import a.csv --index sales');
  expect(status).toBe(0);
  expect(stderr).toContain('a.csv, line 6: skipped');
  expect(stderr).toContain('a.csv, line 5: [price] became text because of the value "tbd"');
  expect(
    aggscope('import a.csv --index sales --replace --mapping -', /\{"properties.*/.exec(stderr)?.[0]).status,
  ).toBe(0);
  expect(aggscope('search sales - --format csv', BY_MAKE).stdout).toContain('Ford,2,30');
});

test.each([
  ['import gone.csv --index a', /cannot read \[gone.csv\]: there is no such file/],
  ['import empty.csv --index a', /empty.csv/],
  ['import a.csv --index a --mapping a.csv', /\[a.csv\] holds invalid JSON at line 1/],
  ['import a.csv --index a --append --replace', /cannot be used with/],
  ['search nothing', /no such index \[nothing\]/],
  ['search a gone.json', /cannot read \[gone.json\]/],
  ['serve --port 70000', /from 0 to 65535/],
  ['improt a.csv', /no file or command \[improt\]/],
])('[aggscope %s] fails with one line that names the cause', (line, cause) => {
  const { status, stdout, stderr } = commandIn(folderWith({ 'a.csv': SALES, 'empty.csv': '' }))(line);
  expect([status, stdout, ...stderr.trimEnd().split('\n')]).toEqual([1, '', expect.stringMatching(cause)]);
});

test.skipIf(process.platform === 'win32')(
  'Ctrl-C cancels an import, which leaves nothing behind',
  async () => {
    const cwd = folderWith({ 'a.csv': SALES + 'Ford,10\n'.repeat(3_000_000) });
    const words = [
      'import',
      ...Array<string>(40).fill('a.csv'),
      '-',
      '--index',
      'sales',
      '--data-dir',
      'data',
    ];
    const child = spawn(process.execPath, [COMMAND, ...words], { cwd });
    child.stdin.end(SALES);
    await expect.poll(() => globSync('data/tmp/spool-*/*', { cwd })).toHaveLength(1);
    setTimeout(() => child.kill('SIGINT'), 300);
    expect(await once(child, 'exit')).toEqual([130, null]);
    expect(globSync('data/*/*', { cwd })).toEqual([]);
    expect(commandIn(cwd)('search sales').stderr).toContain('no such index');
  },
);
