import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Desktop } from '../engine/protocol/desktop.ts';
import type { FileHandle } from '../engine/protocol/imports.ts';
import type { Calls, Notices } from './channels.ts';

type Answer<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;

async function call<Name extends keyof Calls>(
  name: Name,
  ...values: Parameters<Calls[Name]>
): Promise<Answer<Name>> {
  try {
    return (await ipcRenderer.invoke(name, ...values)) as Answer<Name>;
  } catch (cause) {
    // Electron puts the channel's name before the message, which the user reads.
    throw new Error((cause as Error).message.replace(/^Error invoking remote method '\w+': \w*Error: /, ''), {
      cause,
    });
  }
}

function listen<Name extends keyof Notices>(name: Name, listener: (...values: Notices[Name]) => void) {
  const withoutEvent = (_event: unknown, ...values: unknown[]) => listener(...(values as Notices[Name]));
  ipcRenderer.on(name, withoutEvent);
  return () => void ipcRenderer.off(name, withoutEvent);
}

const fileListeners = new Set<(files: FileHandle[]) => void>();

/** Files wait in the main process until the page listens, so that none is lost while it loads. */
async function deliverFiles(): Promise<void> {
  if (fileListeners.size === 0) return;
  const files = await call('takeFiles');
  if (files.length > 0) for (const listener of fileListeners) listener(files);
}

listen('filesWaiting', () => void deliverFiles());

const desktop: Desktop = {
  chooseFiles: () => call('chooseFiles'),
  async registerFile(file) {
    const path = webUtils.getPathForFile(file);
    if (!path) throw new Error(`[${file.name}] is not a file on disk; save it first`);
    return call('registerPath', path);
  },
  saveFile: (name, content) => call('saveFile', name, content),
  setMenu: (commands) => void call('setMenu', commands),
  onCommand: (listener) => listen('command', listener),
  onOpenFiles(listener) {
    fileListeners.add(listener);
    void deliverFiles();
    return () => void fileListeners.delete(listener);
  },
};

contextBridge.exposeInMainWorld('desktop', desktop);
