import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { COMMAND, ROOT } from './harness/server.ts';

/** Runs `aggscope a.csv` where Electron's binary is the given shell script, or is missing. */
function open(script?: string) {
  const cwd = mkdtempSync(join(tmpdir(), 'aggscope-'));
  writeFileSync(join(cwd, 'a.csv'), 'a\n1\n');
  if (script) writeFileSync(join(cwd, 'electron'), `#!/bin/sh\n${script}`, { mode: 0o755 });
  // With no PATH, no browser is found to open.
  const env = { PATH: '', DISPLAY: ':0', ELECTRON_OVERRIDE_DIST_PATH: cwd, ELECTRON_RUN_AS_NODE: '1' };
  const child = spawn(process.execPath, [COMMAND, 'a.csv', '--data-dir', 'data'], { cwd, env });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => (output.stderr += text));
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await closed;
    rmSync(cwd, { recursive: true });
  });
  return { cwd, output, closed };
}

describe.runIf(process.platform === 'linux')('the launcher', () => {
  test('hands Electron the app, the data folder and the files, and not the switch that makes it Node', async () => {
    const { cwd, closed } = open('echo "$ELECTRON_RUN_AS_NODE|$*" > called');
    expect(await closed).toEqual([0, null]);
    const switches = process.getuid?.() === 0 ? '--no-sandbox ' : '';
    expect(readFileSync(join(cwd, 'called'), 'utf8')).toBe(
      `|${switches}${ROOT} --data-dir=${cwd}/data ${cwd}/a.csv\n`,
    );
  });

  test.each([
    [undefined, "Electron's binary could not be downloaded"],
    ['echo "FATAL: chrome-sandbox must be owned by root" >&2; exit 133', "Electron's sandbox"],
    ['echo "libgtk-3.so.0: not found" >&2; exit 127', 'libgtk-3.so.0'],
  ])('says in one line why it falls back on the browser (%#)', async (script, reason) => {
    const { output } = open(script);
    await expect
      .poll(() => output.stdout)
      .toMatch(/http:\/\/127.0.0.1:\d+\/_app\/\?token=\w+#files=.*a\.csv/);
    expect(output.stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(reason)]);
  });
});
