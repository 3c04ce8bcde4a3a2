import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { COMMAND } from './server.ts';

/** A folder outside the repository that holds the files, and goes when the test ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), 'aggscope-'));
  onTestFinished(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Runs the built `aggscope` in the folder, with `data` in it as the data folder. The line is split at spaces. */
export function commandIn(cwd: string, command = COMMAND) {
  return (line: string, input = '') => {
    const words = [command, ...line.split(' '), '--data-dir', 'data'];
    const { status, stdout, stderr } = spawnSync(process.execPath, words, {
      cwd,
      input,
      encoding: 'utf8',
      timeout: 50_000,
    });
    return { status, stdout, stderr };
  };
}
