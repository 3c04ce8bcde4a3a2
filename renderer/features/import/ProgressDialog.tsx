import { Button, Group, Modal, Progress, Text } from '@mantine/core';
import { plural } from '../../../engine/charts/format/numbers.ts';
import type { ImportProgress } from '../../../engine/protocol/imports.ts';
import { formatBytes } from '../../ui/numbers.ts';
import { cancelWork } from './actions.ts';

export function ProgressDialog({ index, progress }: { index: string; progress: ImportProgress }) {
  const { bytes, totalBytes, rows } = progress;
  const percent = totalBytes > 0 ? (100 * bytes) / totalBytes : 0;
  return (
    <Modal
      opened
      centered
      title={`Importing ${index}`}
      onClose={cancelWork}
      withCloseButton={false}
      closeOnClickOutside={false}
    >
      <Progress value={percent} aria-label="Progress of the import" transitionDuration={200} />
      <Group justify="space-between" mt="md">
        <Text size="sm" c="dimmed" style={{ fontVariantNumeric: 'tabular-nums' }}>
          {rows === 0
            ? 'Reading…'
            : `${plural(rows, 'row')} · ${formatBytes(bytes)} of ${formatBytes(totalBytes)}`}
        </Text>
        <Button variant="default" onClick={cancelWork}>
          Cancel
        </Button>
      </Group>
    </Modal>
  );
}
