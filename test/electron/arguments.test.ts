import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parseLaunch } from '../../electron/arguments.ts';

test("run from npm, the app's own folder is not a file to open", () => {
  expect(parseLaunch(['electron', '--no-sandbox', '.', '--data-dir', 'data', 'a.csv'], false)).toEqual({
    dataDir: resolve('data'),
    paths: [resolve('a.csv')],
  });
});

test("a packaged app takes paths and a desktop's URLs, and passes over the system's switches", () => {
  const argv = ['aggscope', '-psn_0_1', 'a.csv', pathToFileURL('b c.csv').href];
  expect(parseLaunch(argv, true).paths).toEqual([resolve('a.csv'), resolve('b c.csv')]);
});
