import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openEngine } from '../../engine/api/engine.ts';
import type { Desktop } from '../../engine/protocol/desktop.ts';
import type { FileHandle } from '../../engine/protocol/imports.ts';
import { fakeElectron } from './fake-electron.ts';

type Electron = ReturnType<typeof fakeElectron>;

/** Runs the real main process, preload and engine on a fake Electron, as `aggscope first.csv` would. */
async function launch(beforeStart = (_electron: Electron) => {}) {
  const folder = mkdtempSync(join(tmpdir(), 'aggscope-'));
  const file = (name: string) => (writeFileSync(join(folder, name), 'a\n1\n'), join(folder, name));
  const electron = fakeElectron();
  beforeStart(electron);
  vi.resetModules();
  vi.doMock('electron', () => electron);
  vi.doMock('../../engine/api/engine.ts', () => ({ openEngine }));
  process.argv = ['aggscope', '--no-sandbox', `--data-dir=${join(folder, 'data')}`, file('first.csv')];
  await import('../../electron/main.ts');
  await import('../../electron/preload.ts');
  onTestFinished(async () => {
    if (electron.app.emit('will-quit', new Event('will-quit')))
      await vi.waitUntil(() => electron.app.exit.mock.lastCall, 10_000);
    rmSync(folder, { recursive: true });
  });
  async function becomeReady() {
    electron.ready.resolve();
    await electron.ready.promise;
    return electron.BrowserWindow.getAllWindows()[0];
  }
  return { ...electron, folder, file, becomeReady, desktop: electron.exposed.desktop as Desktop };
}

test('files from the command line, from macOS and from a second instance reach the page once', async () => {
  const { app, file, becomeReady, desktop, dialog, folder } = await launch();
  app.emit('open-file', new Event('open-file'), file('early.csv'));
  await becomeReady();
  const opened: FileHandle[] = [];
  desktop.onOpenFiles((files) => opened.push(...files));
  app.emit('second-instance', {}, [], '', { paths: [join(folder, 'gone.csv'), file('late.csv')] });
  await expect
    .poll(() => opened.map(({ name }) => name).sort())
    .toEqual(['early.csv', 'first.csv', 'late.csv']);
  expect(dialog.showMessageBox.mock.lastCall).toMatchObject([
    { detail: expect.stringContaining('gone.csv') },
  ]);
});

test('a second instance hands over its files and opens nothing', async () => {
  const { app, folder, becomeReady } = await launch(({ app }) =>
    app.requestSingleInstanceLock.mockReturnValue(false),
  );
  expect(app.requestSingleInstanceLock).toHaveBeenCalledWith({ paths: [join(folder, 'first.csv')] });
  expect(app.quit).toHaveBeenCalled();
  expect(await becomeReady()).toBeUndefined();
});

test('the engine answers the page of the app alone', async () => {
  const { protocol, becomeReady, desktop, sender } = await launch();
  await becomeReady();
  const handler = protocol.handle.mock.calls[0][1] as (request: Request) => Promise<Response>;
  const status = async (url: string, initiatorOrigin?: string) =>
    (await handler(Object.assign(new Request(url), { initiatorOrigin }))).status;
  expect(await status('app://aggscope/_app/samples')).toBe(200);
  expect(await status('app://aggscope/_app/samples', 'app://aggscope')).toBe(200);
  expect(await status('app://aggscope/_app/samples', 'null')).toBe(403);
  expect(await status('app://other/_app/samples')).toBe(403);
  sender.url = 'data:text/html,';
  await expect(desktop.chooseFiles()).rejects.toThrow(/^only the page of the app/);
});

test('the window is sandboxed, stays on its page, and may only write to the clipboard', async () => {
  const { becomeReady, session } = await launch();
  const { options, webContents, loadURL } = await becomeReady();
  expect(options).toMatchObject({ webPreferences: { sandbox: true, contextIsolation: true } });
  expect(loadURL).toHaveBeenCalledWith('app://aggscope/_app/');
  const navigation = Object.assign(new Event('will-navigate', { cancelable: true }), {
    url: 'file:///a.csv',
  });
  webContents.emit('will-navigate', navigation);
  expect(navigation.defaultPrevented).toBe(true);
  const allows = session.defaultSession.setPermissionCheckHandler.mock.calls[0][0] as (
    ...values: unknown[]
  ) => boolean;
  expect(
    ['clipboard-sanitized-write', 'clipboard-read', 'media'].filter((name) =>
      allows(null, name, 'app://aggscope/'),
    ),
  ).toEqual(['clipboard-sanitized-write']);
});

test('saving writes the file whole, and the next dialog starts in its folder', async () => {
  const { becomeReady, desktop, dialog, folder } = await launch();
  await becomeReady();
  const save = (filePath: string) => {
    dialog.showSaveDialog.mockResolvedValue({ canceled: !filePath, filePath });
    return desktop.saveFile('../chart.svg', Buffer.from('<svg/>'));
  };
  expect(await save(join(folder, 'chart.svg'))).toBe(true);
  expect(readFileSync(join(folder, 'chart.svg'), 'utf8')).toBe('<svg/>');
  expect(await save('')).toBe(false);
  expect(dialog.showSaveDialog.mock.lastCall?.[1]).toMatchObject({
    defaultPath: join(folder, '..-chart.svg'),
  });
  await expect(save(join(folder, 'data'))).rejects.toThrow(/^cannot write/);
  expect(readdirSync(folder).sort()).toEqual(['chart.svg', 'data', 'first.csv']);
});

test("the page's commands become the native menu, and a click runs them as a gesture", async () => {
  const { becomeReady, desktop, Menu } = await launch();
  const { webContents } = await becomeReady();
  const ran: string[] = [];
  desktop.onCommand((id) => ran.push(id));
  desktop.setMenu([
    { id: 'run', label: 'Run & chart', menu: 'Request', shortcut: 'mod+Enter', enabled: true },
  ]);
  const menus = Menu.setApplicationMenu.mock.lastCall?.[0] as {
    label: string;
    submenu: { click(): void }[];
  }[];
  const item = menus.find(({ label }) => label === '&Request')?.submenu[0];
  expect(item).toMatchObject({ label: 'Run && chart', accelerator: 'CmdOrCtrl+Enter' });
  item?.click();
  await expect.poll(() => ran).toEqual(['run']);
  expect(webContents.executeJavaScript).toHaveBeenCalledWith('', true);
});

test('a right click offers editing in a text box, copying on a selection, and nothing elsewhere', async () => {
  const { becomeReady, popups } = await launch();
  const { webContents } = await becomeReady();
  for (const clicked of [{ isEditable: true }, { selectionText: 'Kia' }, {}])
    webContents.emit('context-menu', {}, { ...clicked, editFlags: {} });
  expect(popups.map((items) => items.map(({ role }) => role))).toEqual([
    ['cut', 'copy', 'paste', 'selectAll'],
    ['copy'],
  ]);
});
