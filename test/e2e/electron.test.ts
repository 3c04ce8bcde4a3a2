import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { electronPackage, findBinary } from '../../electron/binary.ts';
import { ROOT } from './harness/server.ts';
import { chartDrawn, screenshot, watchForFaults } from './harness/window.ts';

const executablePath = findBinary(electronPackage() ?? '');
const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);

test.runIf(executablePath && hasDisplay)(
  'the real Electron takes a file from its arguments to a chart',
  async () => {
    const folder = await mkdtemp(join(tmpdir(), 'aggscope-'));
    const file = join(folder, 'colors.csv');
    await writeFile(file, 'color\nred\nred\nblue\n');
    const app = await _electron.launch({
      executablePath,
      args: [ROOT, `--data-dir=${join(folder, 'data')}`, file],
    });
    onTestFinished(async () => {
      await app.close();
      await rm(folder, { recursive: true, maxRetries: 5 });
    });
    const page = await app.firstWindow();
    const faults: string[] = [];
    watchForFaults(page, faults);
    await page.getByRole('button', { name: 'Import', exact: true }).click();
    await chartDrawn(page);
    await screenshot(page, 'electron');
    expect(page.url()).toBe('app://aggscope/_app/');
    expect(await page.evaluate(() => 'require' in globalThis)).toBe(false);
    expect(
      await app.evaluate(({ Menu }) => Menu.getApplicationMenu()?.items.map(({ label }) => label)),
    ).toContain('&Request');
    expect(faults).toEqual([]);
  },
);
