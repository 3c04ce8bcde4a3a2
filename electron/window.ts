import { join } from 'node:path';
import { BrowserWindow, Menu, nativeTheme, type Session } from 'electron';
import type { Notices } from './channels.ts';
import { contextTemplate } from './menu.ts';
import { isOwn, PAGE_URL } from './origin.ts';

/** The app has one window, or on macOS none. */
export const currentWindow = (): BrowserWindow | undefined => BrowserWindow.getAllWindows()[0];

export function notify<Name extends keyof Notices>(name: Name, ...values: Notices[Name]): void {
  currentWindow()?.webContents.send(name, ...values);
}

/** Brings the window to the front, and opens it if there is none. */
export function showWindow(): BrowserWindow {
  const window = currentWindow() ?? createWindow();
  if (window.isMinimized()) window.restore();
  window.focus();
  return window;
}

function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    name: 'main',
    windowStatePersistence: true,
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#242424' : '#ffffff',
    webPreferences: {
      preload: join(import.meta.dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  // The page may reload itself, and go nowhere else.
  webContents.on('will-navigate', (event) => {
    if (event.url !== PAGE_URL) event.preventDefault();
  });
  webContents.on('context-menu', (_event, clicked) => {
    const items = contextTemplate(clicked);
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window, frame: clicked.frame ?? undefined });
  });
  // The engine outlives the page, so a page that has crashed is loaded again.
  webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') setTimeout(load, 1000);
  });
  function load(): void {
    if (!window.isDestroyed()) window.loadURL(PAGE_URL).catch(console.error);
  }
  load();
  return window;
}

/** The page may write to the clipboard, and has no other permission. */
export function restrict(session: Session): void {
  const allows = (permission: string, url: string) =>
    permission === 'clipboard-sanitized-write' && isOwn(url);
  session.setPermissionCheckHandler((_contents, permission, origin) => allows(permission, origin));
  session.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(allows(permission, requestingUrl)),
  );
  // The spell checker would download its dictionaries.
  session.setSpellCheckerEnabled(false);
}
