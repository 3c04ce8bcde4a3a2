import { fork } from 'node:child_process';
import { once } from 'node:events';
import { extname, resolve } from 'node:path';

/** The engine knows nothing of Electron: the launcher is a program of its own, which answers if it cannot start. */
export async function openInElectron(paths: string[], dataDir: string): Promise<string | undefined> {
  const program = resolve(import.meta.dirname, `../../electron/launcher${extname(import.meta.filename)}`);
  const launcher = fork(program, [`--data-dir=${resolve(dataDir)}`, ...paths.map((path) => resolve(path))]);
  const stop = () => launcher.kill();
  let obstacle: string | undefined;
  launcher.on('message', (reason: string) => (obstacle = reason));
  process.on('SIGTERM', stop);
  await once(launcher, 'close');
  process.off('SIGTERM', stop);
  process.exitCode = launcher.exitCode ?? 1;
  return obstacle;
}
