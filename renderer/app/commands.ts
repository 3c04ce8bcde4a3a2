import type { Command } from '../commands/command.ts';
import { clusterCommands } from '../features/clusters/commands.ts';
import { showMatching } from '../features/documents/store.ts';
import { exchangeCommands } from '../features/exchange/commands.ts';
import { focusSearch } from '../features/filters/SearchBar.tsx';
import { importCommands } from '../features/import/commands.ts';
import { inspectIndex } from '../features/inspector/store.ts';
import { libraryCommands } from '../features/library/commands.ts';
import { showPalette } from '../features/palette/Palette.tsx';
import { requestCommands } from '../features/request/commands.ts';
import { exportCommands } from '../features/results/commands.ts';
import { tabCommands } from '../features/tabs/commands.ts';

/** Every command, in the order of the menus, where a line divides one group from the next. */
export const COMMAND_GROUPS: readonly (readonly Command[])[] = [
  importCommands,
  [showPalette],
  tabCommands,
  requestCommands,
  [focusSearch],
  [showMatching],
  libraryCommands,
  exchangeCommands,
  exportCommands,
  clusterCommands,
  [inspectIndex],
];

export const COMMANDS = COMMAND_GROUPS.flat();
