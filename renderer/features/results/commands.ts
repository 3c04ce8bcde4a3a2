import type { Command } from '../../commands/command.ts';
import { requestOf } from '../request/parse.ts';
import { onTab } from '../tabs/commands.ts';
import { saveDocuments } from './export/documents.tsx';
import { askForPicture } from './export/PictureDialog.tsx';
import { copyPicture } from './export/pictures.ts';
import { copyTable, saveTable } from './export/tables.ts';
import { useShown, type Shown } from './shown.ts';
import { modernizeSearch } from '../../../engine/protocol/legacy/search.ts';

/** A command that needs a picture or a table on the screen. */
function onShown<Part extends keyof Shown>(
  part: Part,
  id: string,
  label: string,
  run: (shown: NonNullable<Shown[Part]>) => unknown,
): Command {
  const current = () => useShown.getState()[part];
  return { id, label, menu: 'File', enabled: () => current() !== undefined, run: () => run(current()!) };
}

const exportDocuments = (format: 'csv' | 'ndjson') =>
  onTab(
    {
      id: `export-documents-${format}`,
      label: `Export matching documents as ${format.toUpperCase()}`,
      menu: 'File',
    },
    ({ dataset, text }) => saveDocuments(dataset, modernizeSearch(requestOf(text)).value, format),
  );

/** As the Export menu groups them. */
export const EXPORT_GROUPS: readonly (readonly Command[])[] = [
  [
    {
      ...onShown('picture', 'export-picture', 'Export as PNG or SVG…', askForPicture),
      shortcut: 'mod+shift+E',
    },
    onShown('picture', 'copy-picture', 'Copy as a picture', copyPicture),
  ],
  [
    onShown('table', 'export-table-csv', 'Export table as CSV', (table) => saveTable(table(), 'csv')),
    onShown('table', 'export-table-json', 'Export table as JSON', (table) => saveTable(table(), 'json')),
    onShown('table', 'copy-table', 'Copy table for a spreadsheet', (table) => copyTable(table())),
  ],
  [exportDocuments('csv'), exportDocuments('ndjson')],
];

export const exportCommands = EXPORT_GROUPS.flat();
