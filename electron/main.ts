import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog, protocol, session } from 'electron';
import { defaultDataDir } from '../engine/api/data-dir.ts';
import { openEngine } from '../engine/api/engine.ts';
import { parseLaunch, type Launch } from './arguments.ts';
import { answerCalls, setMenu } from './calls.ts';
import { keychain } from './keychain.ts';
import { ownRequestsOnly, SCHEME } from './origin.ts';
import { notify, restrict, showWindow } from './window.ts';

const { dataDir = defaultDataDir(), paths: waitingPaths } = parseLaunch(process.argv, !process.defaultApp);
let isServing = false;

function start(): void {
  // The single-instance lock goes by this folder, so each data folder has one window.
  const profile = join(dataDir, 'window');
  mkdirSync(profile, { recursive: true, mode: 0o700 });
  app.setPath('userData', profile);
  if (!app.requestSingleInstanceLock({ paths: waitingPaths } satisfies Launch)) return app.quit();

  protocol.registerSchemesAsPrivileged([
    {
      scheme: SCHEME,
      privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true },
    },
  ]);
  app.on('second-instance', (_event, _argv, _folder, launch) => open((launch as Launch).paths));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
  app.on('activate', () => open([]));
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
  // Awaiting this at the top level would deadlock: Electron is not ready until this module has run.
  app.whenReady().then(serve).catch(fail);
}

function serve(): void {
  const engine = openEngine({ dataDir, keychain });
  app.once('will-quit', (event) => {
    event.preventDefault();
    isServing = false;
    engine.close().then(() => app.exit(), fail);
  });
  protocol.handle(
    SCHEME,
    ownRequestsOnly((request) => engine.fetch(request)),
  );
  restrict(session.defaultSession);
  answerCalls(engine, waitingPaths);
  setMenu([]);
  isServing = true;
  showWindow();
}

/** macOS sends files before the app is ready. They wait for the page. */
function open(paths: string[]): void {
  waitingPaths.push(...paths);
  if (!isServing) return;
  showWindow();
  notify('filesWaiting');
}

function fail(error: unknown): void {
  dialog.showErrorBox('Aggscope cannot continue', error instanceof Error ? error.message : String(error));
  app.exit(1);
}

try {
  start();
} catch (error) {
  fail(error);
}
