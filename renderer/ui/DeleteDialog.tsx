import { Button, Group, Modal, Text } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  readonly name: string;
  /** What is lost, and what stays. */
  readonly children: ReactNode;
  readonly onDelete: () => void;
  readonly onClose: () => void;
}

/** Asks before a deletion that cannot be undone. */
export function DeleteDialog({ name, children, onDelete, onClose }: Props) {
  function confirm() {
    onDelete();
    onClose();
  }

  return (
    <Modal opened title={`Delete ${name}?`} onClose={onClose}>
      <Text size="sm">{children}</Text>
      <Group justify="end" gap="xs" mt="md">
        <Button variant="default" data-autofocus onClick={onClose}>
          Cancel
        </Button>
        <Button color="red.9" onClick={confirm}>
          Delete
        </Button>
      </Group>
    </Modal>
  );
}
