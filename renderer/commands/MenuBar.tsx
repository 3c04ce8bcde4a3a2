import { Menu, Menubar, Text } from '@mantine/core';
import { isEnabled, perform, shortcutLabel, type Command } from './command.ts';

const MENUS: Command['menu'][] = ['File', 'Edit', 'View', 'Request', 'Help'];

/** The menu of a browser window, which has no native one. */
export function MenuBar({ groups }: { groups: readonly (readonly Command[])[] }) {
  const sectionsOf = (menu: Command['menu']) =>
    groups
      .map((group) => group.filter((command) => command.menu === menu))
      .filter(({ length }) => length > 0);
  return (
    <Menubar aria-label="Main menu" styles={{ target: { padding: '3px 7px' } }}>
      {MENUS.filter((menu) => sectionsOf(menu).length > 0).map((menu) => (
        <Menubar.Menu key={menu} width="max-content">
          <Menubar.Target>{menu}</Menubar.Target>
          <Menubar.Dropdown>
            {sectionsOf(menu).flatMap((section, at) => [
              at > 0 && <Menu.Divider key={at} />,
              ...section.map((command) => <CommandItem key={command.id} command={command} />),
            ])}
          </Menubar.Dropdown>
        </Menubar.Menu>
      ))}
    </Menubar>
  );
}

export function CommandItem({ command }: { command: Command }) {
  return (
    <Menu.Item
      disabled={!isEnabled(command)}
      rightSection={<Shortcut of={command} />}
      onClick={() => perform(command)}
    >
      {command.label}
    </Menu.Item>
  );
}

export function Shortcut({ of: { shortcut } }: { of: Command }) {
  return (
    shortcut && (
      <Text span size="xs" c="dimmed">
        {shortcutLabel(shortcut)}
      </Text>
    )
  );
}
