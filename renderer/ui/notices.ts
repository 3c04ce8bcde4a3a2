import { notifications } from '@mantine/notifications';
import { EngineError } from '../../engine/protocol/errors.ts';

const closeButtonProps = { 'aria-label': 'Dismiss' };

export function notify(message: string): void {
  notifications.show({ message, closeButtonProps, autoClose: 3000 });
}

/** Starts `work`. If it fails, a notice says “`action` failed” and why, and stays until it is dismissed. */
export function attempt(action: string, work: () => unknown): void {
  Promise.try(work).catch((error: unknown) => {
    const { message } = EngineError.from(error);
    const title = `${action} failed`;
    notifications.show({
      id: title + message,
      title,
      message,
      color: 'red',
      closeButtonProps,
      autoClose: false,
    });
  });
}
