import { askForFiles } from '../../client/files.ts';
import type { Command } from '../../commands/command.ts';
import { onTab } from '../tabs/commands.ts';
import { previewFiles, previewHandles } from './actions.ts';
import { showImportReport } from './store.ts';

const chooseFiles = async () =>
  window.desktop ? previewHandles(await window.desktop.chooseFiles()) : previewFiles(await askForFiles());

const importFiles: Command = {
  id: 'import-files',
  label: 'Import files…',
  menu: 'File',
  shortcut: 'mod+O',
  run: chooseFiles,
};

export const importCommands: Command[] = [
  importFiles,
  onTab({ id: 'import-report', label: 'Import report', menu: 'File' }, ({ dataset }) =>
    showImportReport(dataset),
  ),
];
