import { dirname, extname, join } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';
import { writeWhole } from '../engine/api/write-whole.ts';
import { DATA_EXTENSIONS } from '../engine/protocol/imports.ts';

const ALL_FILES = { name: 'All files', extensions: ['*'] };

/** The system's file dialogs, which start where the last one ended. */
export class Dialogs {
  #folder: string;

  constructor(firstFolder: string) {
    this.#folder = firstFolder;
  }

  async choosePaths(window: BrowserWindow): Promise<string[]> {
    const { filePaths } = await dialog.showOpenDialog(window, {
      defaultPath: this.#folder,
      filters: [{ name: 'Data files', extensions: [...DATA_EXTENSIONS] }, ALL_FILES],
      properties: ['openFile', 'multiSelections'],
    });
    if (filePaths.length > 0) this.#folder = dirname(filePaths[0]);
    return filePaths;
  }

  /** False when the dialog is dismissed. The name may come from the user's data, so it names no folder. */
  async save(window: BrowserWindow, name: string, content: Uint8Array): Promise<boolean> {
    const extension = extname(name).slice(1);
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      defaultPath: join(this.#folder, name.replaceAll(/[\\/:*?"<>|]/g, '-')),
      filters: extension ? [{ name: extension.toUpperCase(), extensions: [extension] }, ALL_FILES] : [],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (canceled) return false;
    this.#folder = dirname(filePath);
    await writeWhole(filePath, content);
    return true;
  }
}
