import type { MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '../engine/protocol/desktop.ts';

const SEPARATOR: Item = { type: 'separator' };

/** The system's Undo and Redo keep their keys: on macOS a text box gets them through the menu alone. */
const RESERVED = new Set(['mod+z', 'mod+shift+z', 'mod+y']);

const KEY_NAMES: Partial<Record<string, string>> = { mod: 'CmdOrCtrl', escape: 'Esc' };

function accelerator(shortcut: string | undefined): string | undefined {
  if (!shortcut || RESERVED.has(shortcut.toLowerCase())) return undefined;
  return shortcut
    .split('+')
    .map((key) => KEY_NAMES[key.toLowerCase()] ?? key.replace(/^arrow/i, ''))
    .join('+');
}

/** The native menu: the page's commands, among the items that each system expects. */
export function menuTemplate(
  commands: readonly MenuCommand[],
  run: (id: string) => void,
  platform: NodeJS.Platform,
): Item[] {
  const isMac = platform === 'darwin';
  const item = ({ id, label, enabled, shortcut }: MenuCommand): Item => ({
    label: label.replaceAll('&', '&&'),
    enabled,
    accelerator: accelerator(shortcut),
    // The page handles its own keys, in both windows. The menu only shows them.
    registerAccelerator: false,
    click: () => run(id),
  });
  const menu = (name: MenuCommand['menu'], ...groups: NonNullable<Item['role']>[][]): Item => ({
    label: `&${name}`,
    submenu: [
      commands.filter((command) => command.menu === name).map(item),
      ...groups.map((roles) => roles.map((role) => ({ role }))),
    ]
      .filter((group) => group.length > 0)
      .flatMap((group, at) => (at === 0 ? group : [SEPARATOR, ...group])),
  });
  return [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    menu('File', [isMac ? 'close' : 'quit']),
    menu('Edit', ['undo', 'redo'], ['cut', 'copy', 'paste', 'selectAll']),
    menu('View', ['resetZoom', 'zoomIn', 'zoomOut'], ['togglefullscreen', 'toggleDevTools']),
    menu('Request'),
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    { ...menu('Help', isMac ? [] : ['about']), role: 'help' },
  ];
}
