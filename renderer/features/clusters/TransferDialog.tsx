import { Button, Group, List, Modal, Progress, Stack, Table, Text, ThemeIcon } from '@mantine/core';
import { IconAlertTriangle, IconCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { plural, fullNumber } from '../../../engine/charts/format/numbers.ts';
import { saveFile } from '../../client/files.ts';
import { attempt } from '../../ui/notices.ts';
import { openDataset } from '../datasets/openDataset.ts';
import { Failure } from './Failure.tsx';
import { closeClusterDialog } from './store.ts';
import type { Transfer, TransferState } from './useTransfer.ts';

interface Props {
  title: string;
  /** The dataset that the transfer makes. */
  destination: string;
  transfer: Transfer;
  /** The label of the button that starts it. */
  action: string;
  destructive?: boolean;
  /** Absent while the form is incomplete. */
  onStart?: () => void;
  children: ReactNode;
}

/** The form of a push or a pull, then its progress, then its report. */
export function TransferDialog({
  title,
  destination,
  transfer,
  action,
  destructive,
  onStart,
  children,
}: Props) {
  const { state, cancel } = transfer;
  const running = state.phase === 'running';
  return (
    <Modal
      opened
      centered
      size={520}
      title={title}
      withCloseButton={!running}
      closeOnClickOutside={!running}
      closeOnEscape={!running}
      onClose={closeClusterDialog}
    >
      {state.phase === 'ready' && (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            onStart?.();
          }}
        >
          <Stack gap="sm">
            {children}
            {state.failure && <Failure>{state.failure.message}</Failure>}
            <Group justify="end" gap="xs" mt={4}>
              <Button variant="default" onClick={closeClusterDialog}>
                Cancel
              </Button>
              <Button type="submit" color={destructive ? 'red.9' : undefined} disabled={!onStart}>
                {action}
              </Button>
            </Group>
          </Stack>
        </form>
      )}
      {running && (
        <>
          <Progress
            value={(100 * state.done) / (state.total || 1)}
            aria-label="Documents copied"
            transitionDuration={200}
          />
          <Group justify="space-between" mt="md">
            <Text size="sm" c="dimmed" style={{ fontVariantNumeric: 'tabular-nums' }}>
              {state.total === 0
                ? 'Checking the index…'
                : `${fullNumber(state.done)} of ${plural(state.total, 'document')}`}
            </Text>
            <Button variant="default" onClick={cancel}>
              Stop
            </Button>
          </Group>
        </>
      )}
      {state.phase === 'done' && <Report {...state} destination={destination} />}
    </Modal>
  );
}

const LISTED_REFUSALS = 5;

function Report({
  report,
  refusals,
  destination,
}: Extract<TransferState, { phase: 'done' }> & { destination: string }) {
  const { copied, refused, millis, notes } = report;
  const saveRefusals = () =>
    saveFile('refused.ndjson', refusals.map((one) => `${JSON.stringify(one)}\n`).join(''));

  function open() {
    closeClusterDialog();
    attempt(`Opening ${destination}`, () => openDataset(destination));
  }

  return (
    <Stack gap="sm">
      <Group gap="sm" wrap="nowrap" role="status">
        <ThemeIcon variant="light" size={34} color={refused > 0 ? 'orange' : 'teal'}>
          {refused > 0 ? <IconAlertTriangle size={19} /> : <IconCheck size={19} />}
        </ThemeIcon>
        <div>
          <Text size="sm" fw={600}>
            {plural(copied, 'document')} copied to {destination}
          </Text>
          <Text size="xs" c="dimmed">
            In {(millis / 1000).toFixed(1)} s. {refused > 0 ? fullNumber(refused) : 'None'} refused.
          </Text>
        </div>
      </Group>
      {notes.length > 0 && (
        <List size="xs" spacing={4}>
          {notes.map((note) => (
            <List.Item key={note}>{note}</List.Item>
          ))}
        </List>
      )}
      {refused > 0 && (
        <Table
          fz="xs"
          borderColor="var(--line)"
          data={{
            head: ['Id', 'Why it was refused'],
            body: refusals.slice(0, LISTED_REFUSALS).map(({ id, reason }) => [id, reason]),
          }}
        />
      )}
      <Group justify="end" gap="xs" mt={4}>
        {refused > 0 && (
          <Button variant="default" mr="auto" onClick={() => attempt('Saving the list', saveRefusals)}>
            Save the full list…
          </Button>
        )}
        <Button variant="default" onClick={closeClusterDialog}>
          Done
        </Button>
        <Button onClick={open}>Open it</Button>
      </Group>
    </Stack>
  );
}
