import type { Command } from '../commands/command.ts';
import { importCommands } from '../features/import/commands.ts';
import { showPalette } from '../features/palette/Palette.tsx';
import { requestCommands } from '../features/request/commands.ts';
import { exportCommands } from '../features/results/commands.ts';
import { tabCommands } from '../features/tabs/commands.ts';

/** Every command, in the order of the menus. */
export const COMMANDS: readonly Command[] = [
  ...importCommands,
  ...tabCommands,
  ...exportCommands,
  showPalette,
  ...requestCommands,
];
