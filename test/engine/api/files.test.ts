import { execFileSync, spawnSync } from 'node:child_process';
import { globSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Files } from '../../../engine/api/files.ts';

let folder = '';
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'aggscope-'))));
afterEach(() => rmSync(folder, { recursive: true }));

const onWindows = process.platform === 'win32';
const copies = () => globSync('tmp/*/*', { cwd: folder });

test('a file is read where it is, and outlives its handle', async () => {
  const files = new Files(folder);
  const path = join(folder, 'sales.csv');
  await writeFile(path, 'a\n1\n');
  const { handle } = await files.register(path);
  expect(files.resolve(handle)).toEqual({ path, name: 'sales.csv', bytes: 4 });
  await files.release(handle);
  expect(() => files.resolve(handle)).toThrow('choose the file again');
  expect(readFileSync(path, 'utf8')).toBe('a\n1\n');
});

test('a missing file and a folder are refused by name, and a path is no handle', async () => {
  const files = new Files(folder);
  await expect(files.register(join(folder, 'gone.csv'))).rejects.toThrow(/gone.csv]: there is no such file/);
  await expect(files.register(folder)).rejects.toThrow('it is a folder');
  expect(() => files.resolve(folder)).toThrow('no file has the handle');
});

test.skipIf(onWindows)('a pipe is copied to a private file, which goes at close', async () => {
  const files = new Files(folder);
  const pipe = join(folder, 'pipe');
  execFileSync('mkfifo', [pipe]);
  const [{ handle }] = await Promise.all([files.register(pipe), writeFile(pipe, 'a\n1\n')]);
  const { path } = files.resolve(handle);
  expect(readFileSync(path, 'utf8')).toBe('a\n1\n');
  expect(statSync(path).mode & 0o777).toBe(0o600);
  await files.close();
  expect(copies()).toEqual([]);
});

test('an upload that breaks off leaves nothing', async () => {
  function* broken() {
    yield 'a\n';
    throw new Error('the connection was lost');
  }
  await expect(new Files(folder).upload('a.csv', broken())).rejects.toThrow('the connection was lost');
  expect(copies()).toEqual([]);
});

test('a start removes the copies of processes that are gone, and no others', async () => {
  const { pid } = spawnSync(process.execPath, ['--version']);
  await new Files(folder).upload('../a.csv', ['a\n']);
  mkdirSync(join(folder, 'tmp', `spool-${pid}-0`));
  await new Files(folder).close();
  expect(readdirSync(join(folder, 'tmp'))).toEqual([expect.stringContaining(`spool-${process.pid}-`)]);
  expect(copies()).toHaveLength(1);
});
