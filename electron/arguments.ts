import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

export interface Launch {
  readonly dataDir?: string;
  /** Absolute, so that they hold in another instance. */
  readonly paths: string[];
}

/** Reads Electron's `argv`. Run from npm, its first word that is no switch is the app's own folder. */
export function parseLaunch(argv: readonly string[], isPackaged: boolean): Launch {
  const { values, positionals } = parseArgs({
    args: argv.slice(1),
    options: { 'data-dir': { type: 'string' } },
    // Chromium and the system add switches of their own.
    strict: false,
  });
  const dataDir = values['data-dir'];
  return {
    dataDir: typeof dataDir === 'string' ? resolve(dataDir) : undefined,
    // Linux desktops pass URLs.
    paths: positionals
      .slice(isPackaged ? 0 : 1)
      .map((word) => (word.startsWith('file://') ? fileURLToPath(word) : resolve(word))),
  };
}
