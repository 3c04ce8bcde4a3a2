import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const DOWNLOAD_TIMEOUT_MILLIS = 10 * 60_000;

/** The folder of the `electron` package, which is never imported here: that would start a blocking download. */
export function electronPackage(): string | undefined {
  try {
    return dirname(fileURLToPath(import.meta.resolve('electron')));
  } catch {
    return undefined;
  }
}

export function findBinary(folder: string): string | undefined {
  const pathFile = join(folder, 'path.txt');
  const name = existsSync(pathFile) ? readFileSync(pathFile, 'utf8') : 'electron';
  const binary = join(process.env.ELECTRON_OVERRIDE_DIST_PATH || join(folder, 'dist'), name);
  return existsSync(binary) ? binary : undefined;
}

/** Runs the package's own installer, unless the user has said where the binary is. */
export function downloadBinary(folder: string): string | undefined {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) return undefined;
  const status = (text: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  status('Downloading Electron, this once...');
  spawnSync(process.execPath, [join(folder, 'install.js')], {
    stdio: 'ignore',
    timeout: DOWNLOAD_TIMEOUT_MILLIS,
  });
  status('');
  return findBinary(folder);
}
