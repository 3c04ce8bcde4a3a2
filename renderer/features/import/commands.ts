import type { Command } from '../../commands/command.ts';
import { attempt } from '../../ui/notices.ts';
import { activeTab } from '../tabs/store.ts';
import { previewFiles, previewHandles } from './actions.ts';
import { showImportReport } from './store.ts';

/** Takes the files of an input, and empties it, so that the same file can be chosen again. */
export function takeFiles(input: HTMLInputElement): void {
  const files = [...(input.files ?? [])];
  input.value = '';
  attempt('Opening the file', () => previewFiles(files));
}

async function chooseFiles(): Promise<void> {
  if (window.desktop) return previewHandles(await window.desktop.chooseFiles());
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.addEventListener('change', () => takeFiles(input));
  input.click();
}

const importFiles: Command = {
  id: 'import-files',
  label: 'Import files…',
  menu: 'File',
  shortcut: 'mod+O',
  run: chooseFiles,
};

export const importCommands: Command[] = [
  importFiles,
  {
    id: 'import-report',
    label: 'Import report',
    menu: 'File',
    enabled: () => activeTab() !== undefined,
    run: () => showImportReport(activeTab()?.dataset),
  },
];
