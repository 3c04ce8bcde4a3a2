import type { MenuCommand } from '../engine/protocol/desktop.ts';
import type { FileHandle } from '../engine/protocol/imports.ts';

/** What the preload may ask of the main process. */
export interface Calls {
  chooseFiles(): Promise<FileHandle[]>;
  registerPath(path: string): Promise<FileHandle>;
  saveFile(name: string, content: Uint8Array): Promise<boolean>;
  setMenu(commands: readonly MenuCommand[]): void;
  /** The files that the system has asked the app to open since the last call. */
  takeFiles(): Promise<FileHandle[]>;
}

/** What the main process tells the preload. */
export interface Notices {
  command: [id: string];
  filesWaiting: [];
}
