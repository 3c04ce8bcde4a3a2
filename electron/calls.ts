import { app, dialog, ipcMain, Menu } from 'electron';
import type { Engine } from '../engine/api/engine.ts';
import type { MenuCommand } from '../engine/protocol/desktop.ts';
import type { FileHandle } from '../engine/protocol/imports.ts';
import type { Calls } from './channels.ts';
import { Dialogs } from './dialogs.ts';
import { menuTemplate } from './menu.ts';
import { isOwn } from './origin.ts';
import { currentWindow, notify, showWindow } from './window.ts';

/** Answers the preload's calls, and no one else's. `waitingPaths` is emptied as the page takes them. */
export function answerCalls(engine: Engine, waitingPaths: string[]): void {
  const dialogs = new Dialogs(app.getPath('documents'));
  const calls: Calls = {
    chooseFiles: async () => registerEach(engine, await dialogs.choosePaths(showWindow())),
    registerPath: (path) => engine.registerFile(path),
    saveFile: (name, content) => dialogs.save(showWindow(), name, content),
    setMenu,
    takeFiles: () => registerEach(engine, waitingPaths.splice(0)),
  };
  for (const [name, answer] of Object.entries(calls) as [string, (...values: unknown[]) => unknown][]) {
    ipcMain.handle(name, ({ senderFrame }, ...values: unknown[]) => {
      if (!isOwn(senderFrame?.url)) throw new Error('only the page of the app may call this');
      return answer(...values);
    });
  }
}

export function setMenu(commands: readonly MenuCommand[]): void {
  const run = (id: string) => void runCommand(id).catch(console.error);
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(commands, run, process.platform)));
}

async function runCommand(id: string): Promise<void> {
  const window = currentWindow();
  if (!window) return void showWindow();
  // A click in a native menu is no gesture on the page, and without one Chromium opens no file input.
  await window.webContents.executeJavaScript('', true);
  notify('command', id);
}

/** One file that cannot be read does not keep the others out. */
async function registerEach(engine: Engine, paths: string[]): Promise<FileHandle[]> {
  const outcomes = await Promise.allSettled(paths.map((path) => engine.registerFile(path)));
  const faults = outcomes.flatMap((each) =>
    each.status === 'rejected' ? [(each.reason as Error).message] : [],
  );
  if (faults.length > 0) {
    void dialog.showMessageBox({
      type: 'error',
      message: 'A file could not be opened',
      detail: faults.join('\n'),
    });
  }
  return outcomes.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
}
