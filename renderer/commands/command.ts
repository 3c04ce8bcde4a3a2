import type { MenuCommand } from '../../engine/protocol/desktop.ts';
import { attempt } from '../ui/notices.ts';

/** Something the user can ask for. The menus, the palette and the keyboard all read this one object. */
export interface Command extends Omit<MenuCommand, 'enabled'> {
  /** Always, when absent. */
  readonly enabled?: () => boolean;
  readonly run: () => unknown;
}

export const isEnabled = (command: Command) => command.enabled?.() ?? true;

/** Runs the command if it is enabled, and tells the user if it fails. */
export function perform(command: Command): void {
  if (isEnabled(command)) attempt(command.label.replace('…', ''), command.run);
}

const MAC_KEYS: Record<string, string> = { mod: '⌘', shift: '⇧', alt: '⌥', Enter: '↩' };
const OTHER_KEYS: Record<string, string> = { mod: 'Ctrl', shift: 'Shift', alt: 'Alt' };

/** A shortcut as this system writes it: `⌘⇧Z`, or `Ctrl+Shift+Z`. */
export function shortcutLabel(shortcut: string): string {
  const [names, joint] = navigator.userAgent.includes('Mac') ? [MAC_KEYS, ''] : [OTHER_KEYS, '+'];
  return shortcut
    .split('+')
    .map((key) => names[key] ?? key)
    .join(joint);
}
