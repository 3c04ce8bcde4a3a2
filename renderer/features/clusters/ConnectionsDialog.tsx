import { Button, Group, Loader, Modal, Paper, Stack, Text, ThemeIcon } from '@mantine/core';
import { IconPlus, IconServer2, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import { plural } from '../../../engine/charts/format/numbers.ts';
import type { ConnectionSummary } from '../../../engine/protocol/clusters.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { attempt } from '../../ui/notices.ts';
import { refreshDatasets, useDatasets } from '../datasets/store.ts';
import { ConnectionForm } from './ConnectionForm.tsx';
import { Failure } from './Failure.tsx';
import { getServer, listConnections, removeConnection } from './routes.ts';
import { closeClusterDialog } from './store.ts';

export function ConnectionsDialog() {
  const [changes, setChanges] = useState(0);
  const [adding, setAdding] = useState(false);
  const { value: connections, error } = useLoaded(String(changes), listConnections);
  const showsForm = adding || connections?.length === 0;

  async function changed() {
    await refreshDatasets();
    setChanges(changes + 1);
    setAdding(false);
  }

  return (
    <Modal
      opened={Boolean(connections ?? error)}
      centered
      size={560}
      title={showsForm ? 'Connect to a cluster' : 'Clusters'}
      onClose={closeClusterDialog}
    >
      {showsForm ? (
        <ConnectionForm
          taken={connections?.map(({ name }) => name) ?? []}
          onSaved={changed}
          onCancel={adding ? () => setAdding(false) : closeClusterDialog}
        />
      ) : (
        <Stack gap="xs">
          {error && <Failure>{error.message}</Failure>}
          {connections?.map((connection) => (
            <ConnectionCard key={connection.name} connection={connection} onRemoved={changed} />
          ))}
          <Group justify="space-between" mt="xs">
            <Button variant="default" leftSection={<IconPlus size={14} />} onClick={() => setAdding(true)}>
              Add a cluster
            </Button>
            <Button data-autofocus onClick={closeClusterDialog}>
              Done
            </Button>
          </Group>
        </Stack>
      )}
    </Modal>
  );
}

function describeSignIn({ signIn, username, secrets }: ConnectionSummary): string {
  if (signIn === 'none') return 'no sign-in';
  const how = { password: `as ${username}`, 'api-key': 'API key', certificate: 'client certificate' }[signIn];
  return `${how}, ${secrets === 'encrypted' ? 'encrypted by the system’s keychain' : 'kept in a file only you can read'}`;
}

function ConnectionCard({
  connection,
  onRemoved,
}: {
  connection: ConnectionSummary;
  onRemoved: () => Promise<void>;
}) {
  const { name, url } = connection;
  const {
    value: server,
    error,
    loading,
  } = useLoaded(name, async () => {
    const found = await getServer(name);
    await refreshDatasets();
    return found;
  });
  const indices = useDatasets(
    ({ list }) => list.filter((dataset) => dataset.name.startsWith(`${name}:`)).length,
  );
  return (
    <Paper component="section" aria-label={name} withBorder p="sm">
      <Group wrap="nowrap" align="start" gap="sm">
        <ThemeIcon variant="light" size={34} color={error ? 'red' : server ? 'teal' : 'gray'}>
          {loading ? <Loader size={16} color="gray" /> : <IconServer2 size={19} stroke={1.75} />}
        </ThemeIcon>
        <Stack gap={2} flex={1} miw={0}>
          <Group gap="xs" align="baseline">
            <Text size="sm" fw={600}>
              {name}
            </Text>
            <Text size="xs">
              {server && `${server.product} ${server.version} · ${plural(indices, 'dataset')}`}
            </Text>
          </Group>
          <Text size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
            {url} · {describeSignIn(connection)}
          </Text>
          {error && (
            <Text size="xs" c="var(--mantine-color-error)" role="alert">
              {error.message}
            </Text>
          )}
        </Stack>
        <IconButton
          icon={IconTrash}
          label={`Forget ${name}`}
          onClick={() => attempt(`Forgetting ${name}`, () => removeConnection(name).then(onRemoved))}
        />
      </Group>
    </Paper>
  );
}
