import type { Command } from '../../commands/command.ts';
import { activeTab, closeTab, openTab, reopenTab, selectTab, useTabs } from './store.ts';
import { workOf, type Tab } from './tab.ts';

/** A browser keeps Ctrl+T and Ctrl+W for its own tabs. */
const TAB_KEY = window.desktop ? 'mod' : 'alt';

/** A command that needs an open request. */
export function onTab(command: Omit<Command, 'run'>, run: (tab: Tab) => unknown): Command {
  return { ...command, enabled: () => activeTab() !== undefined, run: () => run(activeTab()!) };
}

function selectNeighbour(tab: Tab, step: number): void {
  const { tabs } = useTabs.getState();
  selectTab(tabs.at((tabs.indexOf(tab) + step) % tabs.length)?.id);
}

export const newTab = onTab(
  { id: 'new-tab', label: 'New tab', menu: 'File', shortcut: `${TAB_KEY}+T` },
  ({ dataset }) => openTab({ name: 'Untitled', dataset, text: '{\n  "size": 0\n}', settings: {} }),
);

export const tabCommands: Command[] = [
  newTab,
  onTab({ id: 'duplicate-tab', label: 'Duplicate tab', menu: 'File' }, (tab) =>
    openTab({ ...workOf(tab), name: `${tab.name} copy` }),
  ),
  onTab({ id: 'close-tab', label: 'Close tab', menu: 'File', shortcut: `${TAB_KEY}+W` }, ({ id }) =>
    closeTab(id),
  ),
  {
    id: 'reopen-tab',
    label: 'Reopen closed tab',
    menu: 'File',
    shortcut: `${TAB_KEY}+shift+T`,
    enabled: () => useTabs.getState().closed.length > 0,
    run: reopenTab,
  },
  { id: 'start-page', label: 'Start page', menu: 'View', run: () => selectTab() },
  onTab({ id: 'next-tab', label: 'Next tab', menu: 'View', shortcut: 'alt+PageDown' }, (tab) =>
    selectNeighbour(tab, 1),
  ),
  onTab({ id: 'previous-tab', label: 'Previous tab', menu: 'View', shortcut: 'alt+PageUp' }, (tab) =>
    selectNeighbour(tab, -1),
  ),
];
