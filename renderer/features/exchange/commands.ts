import { splitAddress } from '../../../engine/protocol/clusters.ts';
import { askForFiles, saveFile } from '../../client/files.ts';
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
      await navigator.clipboard.writeText(write(splitAddress(tab.dataset)?.index ?? tab.dataset, tab.text));
      notify(`Copied as ${language}.`);
    },
  ),
);

async function openRequestFile(file: File): Promise<void> {
  const dataset = activeTab()?.dataset ?? useDatasets.getState().list.at(0)?.name ?? '';
  openTab(readRequestFile(await file.text(), { name: file.name.replace(/\.jsonc?$/, ''), dataset }));
}

async function chooseRequestFiles(): Promise<void> {
  for (const file of await askForFiles('.json,.jsonc'))
    attempt(`Opening ${file.name}`, () => openRequestFile(file));
}

export const saveRequestFile = onTab(
  { id: 'save-request-file', label: 'Save request to a file…', menu: 'File', shortcut: 'mod+shift+S' },
  (tab) => saveFile(`${tab.name}.json`, writeRequestFile(tab)),
);

export const exchangeCommands: Command[] = [
  { id: 'open-request-file', label: 'Open a request file…', menu: 'File', run: chooseRequestFiles },
  saveRequestFile,
  ...copyCommands,
];
