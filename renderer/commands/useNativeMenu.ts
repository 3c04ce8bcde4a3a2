import { useShallowEffect } from '@mantine/hooks';
import { useEffect } from 'react';
import { isEnabled, perform, type Command } from './command.ts';

/** Keeps Electron's menu in step with the commands. In a browser it does nothing. */
export function useNativeMenu(commands: readonly Command[]): void {
  useShallowEffect(() => {
    window.desktop?.setMenu(
      commands.map((command) => {
        const { id, label, menu, shortcut } = command;
        return { id, label, menu, shortcut, enabled: isEnabled(command) };
      }),
    );
  }, commands.map(isEnabled));

  useEffect(
    () => window.desktop?.onCommand((id) => commands.filter((command) => command.id === id).forEach(perform)),
    [commands],
  );
}
