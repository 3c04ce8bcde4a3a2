import { Checkbox, Group, NumberInput, Radio, Select, Stack, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { PushRequest } from '../../../engine/protocol/clusters.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { useDatasets } from '../datasets/store.ts';
import { ConnectionsDialog } from './ConnectionsDialog.tsx';
import { listConnections } from './routes.ts';
import { TransferDialog } from './TransferDialog.tsx';
import { useTransfer } from './useTransfer.ts';

export function PushDialog({ dataset }: { dataset: string }) {
  const version = useDatasets((datasets) => datasets.version);
  const { value: connections } = useLoaded(String(version), listConnections);
  if (!connections) return null;
  if (connections.length === 0) return <ConnectionsDialog />;
  return <PushForm dataset={dataset} clusters={connections.map(({ name }) => name)} />;
}

function PushForm({ dataset, clusters }: { dataset: string; clusters: string[] }) {
  const transfer = useTransfer();
  const [cluster, setCluster] = useState(clusters[0]);
  const [name, setName] = useState(dataset);
  const [shards, setShards] = useState<number>();
  const [anyway, setAnyway] = useState(false);
  // A choice to overwrite holds only for the index that it was made for.
  const [choice, setChoice] = useState<Pick<PushRequest, 'to' | 'mode'>>();
  const to = `${cluster}:${name.trim()}`;
  const taken = useDatasets(({ list }) => list.some((one) => one.name === to));
  const mode = taken ? (choice?.to === to ? choice.mode : undefined) : 'create';
  const unfit =
    transfer.state.phase === 'ready' && transfer.state.failure?.type === 'unfit_for_cluster_exception';
  const start = () => transfer.start({ index: dataset, to, mode, shards, anyway });

  return (
    <TransferDialog
      title={`Push ${dataset} to a cluster`}
      destination={to}
      transfer={transfer}
      action={mode === 'replace' ? 'Replace' : 'Push'}
      destructive={mode === 'replace'}
      onStart={mode && name.trim() ? start : undefined}
    >
      <Group gap="xs" align="start">
        <Select
          label="Cluster"
          w={140}
          allowDeselect={false}
          data={clusters}
          value={cluster}
          onChange={(value) => setCluster(value ?? cluster)}
        />
        <TextInput
          label="Index"
          flex={1}
          data-autofocus
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <NumberInput
          label="Shards"
          placeholder="Default"
          w={90}
          min={1}
          max={1024}
          allowDecimal={false}
          value={shards ?? ''}
          onChange={(value) => setShards(Number(value) || undefined)}
        />
      </Group>
      {taken ? (
        <Radio.Group
          size="xs"
          label={`${to} already exists`}
          value={mode ?? null}
          onChange={(value) => setChoice({ to, mode: value as PushRequest['mode'] })}
        >
          <Stack gap={6} mt={6}>
            <Radio
              size="xs"
              value="resume"
              label="Resume"
              description="Writes into it, over the documents with the same ids."
            />
            <Radio
              size="xs"
              value="replace"
              label="Replace"
              description="Deletes it and all its documents first."
            />
          </Stack>
        </Radio.Group>
      ) : (
        <Text size="xs" c="dimmed">
          The index is created with a mapping that suits your requests, and is searchable when the push ends.
        </Text>
      )}
      {(unfit || anyway) && (
        <Checkbox label="Push anyway" checked={anyway} onChange={({ target }) => setAnyway(target.checked)} />
      )}
    </TransferDialog>
  );
}
