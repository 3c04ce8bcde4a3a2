import { Center, Group, Loader, Modal, NumberInput, Select, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { isRemote, splitAddress } from '../../../engine/protocol/clusters.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { useDatasets } from '../datasets/store.ts';
import { parseRequest } from '../request/parse.ts';
import type { Tab } from '../tabs/tab.ts';
import { Differences } from './Differences.tsx';
import { Failure } from './Failure.tsx';
import { compare } from './routes.ts';
import { closeClusterDialog } from './store.ts';

/** No dataset has this name. */
const IMAGINED = ':';

/** The two sides to begin with: the tab's dataset, and its namesake on the other side. */
function firstPair(dataset: string, names: readonly string[]): [local: string | null, other: string] {
  const address = splitAddress(dataset);
  if (address) return [names.find((name) => name === address.index) ?? null, dataset];
  return [dataset, names.find((name) => splitAddress(name)?.index === dataset) ?? IMAGINED];
}

export function CompareDialog({ tab }: { tab: Tab }) {
  const names = useDatasets(({ list }) => list).map(({ name }) => name);
  const [[index, other], setPair] = useState(() => firstPair(tab.dataset, names));
  const [typed, setTyped] = useState<{ shards: number; shardSize?: number }>({ shards: 5 });
  const [imagined] = useDebouncedValue(typed, 400);
  const { request, error: unreadable } = parseRequest(tab.text);
  const body =
    request && index !== null ? { index, request, with: other === IMAGINED ? imagined : other } : undefined;
  const {
    value,
    error = unreadable,
    loading,
  } = useLoaded(body && JSON.stringify([index, body.with]), (signal) => compare(body!, signal));
  const others = [{ value: IMAGINED, label: 'An imagined cluster' }, ...names.filter(isRemote)];

  return (
    <Modal
      opened
      centered
      size={780}
      title={`Compare the answers to ${tab.name}`}
      onClose={closeClusterDialog}
    >
      <Stack gap="md">
        <Group gap="xs" align="start">
          <Select
            label="On this computer"
            placeholder="Choose a dataset"
            flex={1}
            searchable
            allowDeselect={false}
            data={names.filter((name) => !isRemote(name))}
            value={index}
            onChange={(chosen) => setPair([chosen, other])}
          />
          <Select
            label="Against"
            flex={1}
            searchable
            allowDeselect={false}
            data={others}
            value={other}
            onChange={(chosen) => setPair([index, chosen ?? other])}
          />
          {other === IMAGINED && (
            <>
              <NumberInput
                label="Shards"
                w={80}
                min={1}
                max={1024}
                allowDecimal={false}
                defaultValue={typed.shards}
                onChange={(shards) => setTyped({ ...typed, shards: Number(shards) || 1 })}
              />
              <NumberInput
                label="shard_size"
                placeholder="Default"
                w={100}
                min={1}
                allowDecimal={false}
                onChange={(size) => setTyped({ ...typed, shardSize: Number(size) || undefined })}
              />
            </>
          )}
        </Group>
        {loading && (
          <Center h={160} role="status">
            <Loader size="xs" mr="xs" />
            <Text size="sm" c="dimmed">
              {other === IMAGINED ? 'Spreading the documents over shards…' : 'Running the request on both…'}
            </Text>
          </Center>
        )}
        {error && <Failure>{error.message}</Failure>}
        {value && !loading && !error && (
          <Differences comparison={value} other={splitAddress(other)?.connection || 'Cluster'} />
        )}
      </Stack>
    </Modal>
  );
}
