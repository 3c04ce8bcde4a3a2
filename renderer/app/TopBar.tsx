import { Text } from '@mantine/core';
import { MenuBar } from '../commands/MenuBar.tsx';
import { useNativeMenu } from '../commands/useNativeMenu.ts';
import { useShortcuts } from '../commands/useShortcuts.ts';
import { Palette } from '../features/palette/Palette.tsx';
import { useShown } from '../features/results/shown.ts';
import { useTabs } from '../features/tabs/store.ts';
import { TabStrip } from '../features/tabs/TabStrip.tsx';
import { COMMAND_GROUPS, COMMANDS } from './commands.ts';
import classes from './Frame.module.css';
import logo from './logo.svg';

export function TopBar() {
  // Whether a command is enabled depends on the tabs and the answer, so the menus follow both.
  useTabs();
  useShown(({ picture, table }) => [picture, table].filter(Boolean).length);
  useShortcuts(COMMANDS);
  useNativeMenu(COMMANDS);
  return (
    <header className={classes.topBar}>
      <div className={classes.brand}>
        <img src={logo} alt="Aggscope" width={20} height={20} />
        {window.desktop ? <Text fw={600}>Aggscope</Text> : <MenuBar groups={COMMAND_GROUPS} />}
      </div>
      <TabStrip />
      <Palette commands={COMMANDS} />
    </header>
  );
}
