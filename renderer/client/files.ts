import type { Desktop } from '../../engine/protocol/desktop.ts';

declare global {
  interface Window {
    /** Present in Electron, and absent in a browser. */
    readonly desktop?: Desktop;
  }
}

/** Saves through the system's dialog, or as a download in a browser. False when the dialog is dismissed. */
export async function saveFile(name: string, content: Uint8Array<ArrayBuffer> | string): Promise<boolean> {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  if (window.desktop) return window.desktop.saveFile(name, bytes);
  download(name, new Blob([bytes]));
  return true;
}

/** Leaves a file to Chromium to save, in Electron too, so that a large one is never whole in memory. */
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Shows the browser's file dialog. `accept` lists extensions, as in `.json,.jsonc`. */
export function askForFiles(accept = ''): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple: true });
  return new Promise((resolve) => {
    for (const end of ['change', 'cancel']) input.addEventListener(end, () => resolve([...input.files!]));
    input.click();
  });
}
