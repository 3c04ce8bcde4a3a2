import type { Command } from '../../commands/command.ts';
import { askForPicture } from './export/PictureDialog.tsx';
import { copyPicture, subjectOf } from './export/pictures.ts';
import { copyTable, saveTable } from './export/tables.ts';
import { useShown, type Shown } from './shown.ts';

function onShown(id: string, label: string, run: (shown: Shown) => unknown, shortcut?: string): Command {
  const current = () => useShown.getState().shown;
  return {
    id,
    label,
    shortcut,
    menu: 'File',
    enabled: () => current() !== undefined,
    run: () => run(current()!),
  };
}

export const pictureCommands = [
  onShown(
    'export-picture',
    'Export chart as PNG or SVG…',
    ({ charts, caption }) => askForPicture(subjectOf(charts, caption)),
    'mod+shift+E',
  ),
  onShown('copy-picture', 'Copy chart as a picture', ({ charts, caption }) =>
    copyPicture(subjectOf(charts, caption)),
  ),
];

export const tableCommands = [
  onShown('export-table-csv', 'Export table as CSV', ({ table }) => saveTable(table(), 'csv')),
  onShown('export-table-json', 'Export table as JSON', ({ table }) => saveTable(table(), 'json')),
  onShown('copy-table', 'Copy table for a spreadsheet', ({ table }) => copyTable(table())),
];

export const exportCommands = [...pictureCommands, ...tableCommands];
