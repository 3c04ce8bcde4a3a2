import { create } from 'zustand';
import type { Command } from '../../commands/command.ts';
import { notify } from '../../ui/notices.ts';
import { isDashboard } from '../dashboards/dashboard.ts';
import { onTab } from '../tabs/commands.ts';
import type { Work } from '../tabs/tab.ts';
import type { Shelf } from './shelves.ts';

/** The shelf that is being browsed, or the request that is being named. */
export const useLibrary = create<{ shelf?: Shelf; saving?: Work }>(() => ({}));

export const closeLibrary = () => useLibrary.setState({}, true);
export const browse = (shelf: Shelf) => useLibrary.setState({ shelf }, true);

export const saveRequest = onTab(
  { id: 'save-request', label: 'Save request…', menu: 'File', shortcut: 'mod+S' },
  (saving) =>
    isDashboard(saving)
      ? notify('A dashboard is saved as it changes.')
      : useLibrary.setState({ saving }, true),
);

export const showHistory: Command = {
  id: 'history',
  label: 'History…',
  menu: 'View',
  shortcut: 'mod+shift+H',
  run: () => browse('history'),
};

export const libraryCommands: Command[] = [
  saveRequest,
  {
    id: 'saved-requests',
    label: 'Saved requests…',
    menu: 'File',
    shortcut: 'mod+P',
    run: () => browse('saved'),
  },
  showHistory,
];
