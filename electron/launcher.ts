/**
 * A program for plain Node, which `aggscope open` runs with the app's arguments. It runs the app under Electron.
 * Where it cannot, it sends its parent the reason, and the parent opens the browser window.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { downloadBinary, electronPackage, findBinary } from './binary.ts';

const APP = join(import.meta.dirname, import.meta.url.endsWith('.ts') ? '..' : '../..');

/** An Electron that fails sooner than this has not shown a window. */
const START_MILLIS = 5000;

const SANDBOX_FAULT = /chrome-sandbox|No usable sandbox/;

/** Resolves when the app has ended, to nothing, or to why it could not start. */
async function launch(appArguments: string[]): Promise<string | undefined> {
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const folder = electronPackage();
  if (!folder) return 'The electron package is not installed';
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY)
    return 'Electron has no display here';
  const binary = findBinary(folder) ?? downloadBinary(folder);
  if (!binary) return "Electron's binary could not be downloaded";

  // Chromium's sandbox refuses to run as root.
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const started = performance.now();
  const electron = spawn(binary, [...switches, APP, ...appArguments], {
    env,
    stdio: ['ignore', 'inherit', 'pipe'],
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => electron.kill());
  let log = '';
  electron.stderr.on('data', (text) => (log = (log + text).slice(-4000)));
  const [status] = (await once(electron, 'close')) as [number | null];

  if (status === 0 || electron.killed) return undefined;
  if (SANDBOX_FAULT.test(log)) return "This system does not let Electron's sandbox start from an npm package";
  if (performance.now() - started < START_MILLIS)
    return `Electron did not start (${log.trim().split('\n').at(-1)})`;
  process.stderr.write(log);
  process.exitCode = status ?? 1;
  return undefined;
}

const reason = await launch(process.argv.slice(2)).catch(
  (error: Error) => `Electron did not start (${error.message})`,
);
if (reason) process.send?.(reason);
