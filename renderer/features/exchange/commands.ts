import { saveFile } from '../../client/files.ts';
import type { Command } from '../../commands/command.ts';
import { attempt, notify } from '../../ui/notices.ts';
import { useDatasets } from '../datasets/store.ts';
import { onTab } from '../tabs/commands.ts';
import { activeTab, openTab } from '../tabs/store.ts';
import { readRequestFile, writeRequestFile } from './requestFile.ts';
import { SNIPPETS } from './snippets.ts';

export const copyCommands = Object.entries(SNIPPETS).map(([language, write]) =>
  onTab(
    { id: `copy-as-${language.toLowerCase()}`, label: `Copy as ${language}`, menu: 'Request' },
    async (tab) => {
      // A cluster knows its index without the name of our connection to it.
      await navigator.clipboard.writeText(write(tab.dataset.replace(/^[^:]*:/, ''), tab.text));
      notify(`Copied as ${language}.`);
    },
  ),
);

async function openRequestFile(file: File): Promise<void> {
  const dataset = activeTab()?.dataset ?? useDatasets.getState().list.at(0)?.name ?? '';
  openTab(readRequestFile(await file.text(), { name: file.name.replace(/\.jsonc?$/, ''), dataset }));
}

function chooseRequestFiles(): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    accept: '.json,.jsonc',
    multiple: true,
  });
  input.addEventListener('change', () => {
    for (const file of input.files ?? []) attempt(`Opening ${file.name}`, () => openRequestFile(file));
  });
  input.click();
}

export const saveRequestFile = onTab(
  { id: 'save-request-file', label: 'Save request to a file…', menu: 'File', shortcut: 'mod+shift+S' },
  (tab) => saveFile(`${tab.name.replaceAll(/[\\/:*?"<>|]/g, '-')}.json`, writeRequestFile(tab)),
);

export const exchangeCommands: Command[] = [
  { id: 'open-request-file', label: 'Open a request file…', menu: 'File', run: chooseRequestFiles },
  saveRequestFile,
  ...copyCommands,
];
