import type { ContextMenuParams, MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '../engine/protocol/desktop.ts';

type Role = NonNullable<Item['role']>;

const SEPARATOR: Item = { type: 'separator' };

/** The role's own key, Cmd+W, closes a tab. */
const CLOSE_WINDOW: Item = { role: 'close', accelerator: 'Cmd+Shift+W' };

const KEY_NAMES: Partial<Record<string, string>> = { mod: 'CmdOrCtrl', escape: 'Esc' };

function accelerator(shortcut: string | undefined): string | undefined {
  return shortcut
    ?.split('+')
    .map((key) => KEY_NAMES[key.toLowerCase()] ?? key.replace(/^arrow/i, ''))
    .join('+');
}

/** The native menu: the page's commands, among the items that each system expects. Undo and Redo are the page's. */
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
  const menu = (name: MenuCommand['menu'], ...groups: (Role | Item)[][]): Item => ({
    label: `&${name}`,
    submenu: [
      commands.filter((command) => command.menu === name).map(item),
      ...groups.map((roles) => roles.map((role) => (typeof role === 'string' ? { role } : role))),
    ]
      .filter((group) => group.length > 0)
      .flatMap((group, at) => (at === 0 ? group : [SEPARATOR, ...group])),
  });
  return [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    menu('File', [isMac ? CLOSE_WINDOW : 'quit']),
    menu('Edit', ['cut', 'copy', 'paste', 'selectAll']),
    menu('View', ['resetZoom', 'zoomIn', 'zoomOut'], ['togglefullscreen', 'toggleDevTools']),
    menu('Request'),
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    { ...menu('Help', isMac ? [] : ['about']), role: 'help' },
  ];
}

/** Electron has no menu of its own for a right click. A text box gets one, and so does selected text. */
export function contextTemplate({ isEditable, selectionText, editFlags }: ContextMenuParams): Item[] {
  const copy: Item = { role: 'copy', enabled: editFlags.canCopy };
  if (!isEditable) return selectionText ? [copy] : [];
  return [
    { role: 'cut', enabled: editFlags.canCut },
    copy,
    { role: 'paste', enabled: editFlags.canPaste },
    { role: 'selectAll' },
  ];
}
