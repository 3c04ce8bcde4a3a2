import { execFileSync, execSync } from 'node:child_process';
import { globSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { expect } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { commandIn, folderWith } from './harness/command.ts';
import { ROOT, startServer } from './harness/server.ts';
import { test } from './harness/window.ts';

const FILES = {
  'sales.csv': 'make,price\nFord,10\nFord,20\nHonda,12\n',
  'request.json': '{"size": 0, "aggs": {"makes": {"terms": {"field": "make"}}}}',
};

/** What a user does with an installed copy: import, search, chart, serve and open the page. */
async function tryOut(app: string, cwd: string, browser: Browser) {
  const command = join(app, manifest.bin.aggscope);
  const aggscope = commandIn(cwd, command);
  expect(aggscope('import sales.csv --index cars')).toMatchObject({ status: 0, stderr: '' });
  expect(aggscope('search cars request.json').stdout).toContain('{"key":"Ford","doc_count":2}');
  expect(aggscope('chart cars request.json --out chart.png')).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, 'chart.png'), 'latin1').slice(1, 4)).toBe('PNG');
  const server = await startServer({ command, dataDir: join(cwd, 'data') });
  try {
    await using page = await browser.newPage();
    await page.goto(server.pageAddress);
    await page.getByRole('complementary').getByText('cars').first().waitFor();
  } finally {
    await server.stop();
  }
}

/** Unpacks `npm pack` into the folder, beside links to the dependencies that it declares and no others. */
function install(folder: string): string {
  const app = join(folder, 'node_modules/aggscope');
  mkdirSync(app, { recursive: true });
  execSync(`npm pack --silent --ignore-scripts --pack-destination "${app}"`, { cwd: ROOT });
  execSync(`tar -xzf aggscope-${manifest.version}.tgz --strip-components 1`, { cwd: app });
  for (const name of [...Object.keys(manifest.dependencies), '@types/node']) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), link, 'junction');
  }
  return app;
}

test("the npm package works outside the checkout, and the manual's example runs and type-checks", async ({
  browser,
}) => {
  const example =
    /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/command-line.md'), 'utf8'))?.[1] ?? '';
  const cwd = folderWith({
    ...FILES,
    'example.mjs': example,
    'wrong.mjs': example.replace('dataDir', 'folder'),
  });
  await tryOut(install(cwd), cwd, browser);

  const node = (...words: string[]) => execFileSync(process.execPath, words, { cwd, encoding: 'utf8' });
  expect(JSON.parse(node('example.mjs')).aggregations).toEqual({ revenue: { value: 42 } });
  const flags = '--noEmit --checkJs --noImplicitAny false --module nodenext --types node --lib esnext'.split(
    ' ',
  );
  const typeCheck = (file: string) => node(join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags, file);
  expect(typeCheck('example.mjs')).toBe('');
  expect(() => typeCheck('wrong.mjs')).toThrow(
    expect.objectContaining({ stdout: expect.stringContaining('EngineOptions') }),
  );
});

/** What precedes the fuses in Electron's binary, with their version and their number. */
const FUSE_MARKER = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x09';

test.runIf(process.platform === 'linux')(
  'the desktop app is assembled with its fuses off, and its engine and page run',
  async ({ browser }) => {
    // A placeholder stands for Electron's binary, which takes no part in what is tested here.
    const electron = folderWith();
    mkdirSync(join(electron, 'resources'));
    writeFileSync(join(electron, 'electron'), `${FUSE_MARKER}101100011`);
    const cwd = folderWith(FILES);
    execSync(
      `npx electron-builder --linux dir -c.electronDist="${electron}" -c.directories.output="${cwd}"`,
      { cwd: ROOT },
    );

    const [unpacked] = globSync(join(cwd, 'linux*-unpacked'));
    expect(readFileSync(join(unpacked, 'aggscope'), 'latin1')).toBe(`${FUSE_MARKER}000000001`);
    const app = join(unpacked, 'resources/app');
    expect(globSync([manifest.main, 'dist/electron/preload.cjs'], { cwd: app })).toHaveLength(2);
    await tryOut(app, cwd, browser);
  },
);
