import type { FileHandle } from './imports.ts';

/** A command of the window, as the native menu shows it. */
export interface MenuCommand {
  readonly id: string;
  readonly label: string;
  readonly menu: 'File' | 'Edit' | 'View' | 'Request' | 'Help';
  /** Such as `mod+shift+E`, where `mod` is Cmd on macOS and Ctrl elsewhere. */
  readonly shortcut?: string;
  readonly enabled: boolean;
}

/** What Electron's preload offers the page as `window.desktop`. A browser window has none. */
export interface Desktop {
  /** Shows the system's open dialog. */
  chooseFiles(): Promise<FileHandle[]>;
  /** Registers a dropped file by its path, so that it need not be copied. */
  registerFile(file: File): Promise<FileHandle>;
  /** Shows the system's save dialog and writes the file whole or not at all. False when it is dismissed. */
  saveFile(name: string, content: Uint8Array): Promise<boolean>;
  setMenu(commands: readonly MenuCommand[]): void;
  /** Each returns a function that stops the listening. */
  onCommand(listener: (id: string) => void): () => void;
  onOpenFiles(listener: (files: FileHandle[]) => void): () => void;
}
