import { getHotkeyHandler, useWindowEvent } from '@mantine/hooks';
import { perform, type Command } from './command.ts';

/** Listens in the capture phase, so that a shortcut means the same inside the editor as outside it. */
export function useShortcuts(commands: readonly Command[]): void {
  const hotkeys: Parameters<typeof getHotkeyHandler>[0] = [];
  for (const command of commands) {
    if (!command.shortcut) continue;
    const press = (event: KeyboardEvent) => {
      event.stopPropagation();
      perform(command);
    };
    // With Option held, a Mac reports the character that it would type, such as † for T.
    const usePhysicalKeys = command.shortcut.includes('alt');
    hotkeys.push([command.shortcut, press, { preventDefault: true, usePhysicalKeys }]);
  }
  const handle = getHotkeyHandler(hotkeys);
  useWindowEvent('keydown', (event) => event.isComposing || handle(event), { capture: true });
}
