import { Button, Modal, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { plural, fullNumber } from '../../../engine/charts/format/numbers.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { attempt } from '../../ui/notices.ts';
import { formatBytes, formatShare } from '../../ui/numbers.ts';
import { Analyser } from './Analyser.tsx';
import { Card, Rows, type Column } from './Card.tsx';
import { Fields } from './Fields.tsx';
import classes from './Inspector.module.css';
import { LastSearch } from './LastSearch.tsx';
import { clearCache, getInside, merge, type Inside } from './routes.ts';
import { inspect, useInspected } from './store.ts';

export function Inspector() {
  const { dataset } = useInspected();
  return dataset !== undefined && <InsidePage key={dataset} dataset={dataset} />;
}

const RELOAD_MILLIS = 2000;

function InsidePage({ dataset }: { dataset: string }) {
  const [loads, setLoads] = useState(0);
  const reload = () => setLoads((count) => count + 1);
  const { value: inside, error, loading } = useLoaded(String(loads), () => getInside(dataset));
  useInterval(() => loading || reload(), RELOAD_MILLIS, { autoInvoke: true });
  return (
    <Modal
      opened={Boolean(inside ?? error)}
      size={1160}
      title={`Inside ${dataset}`}
      onClose={() => inspect(undefined)}
    >
      {error && (
        <Text size="sm" c="var(--mantine-color-error)" role="alert" mb="sm">
          {error.message}
        </Text>
      )}
      {inside && (
        <Stack gap={12}>
          <Figures {...inside}>
            <Work label="Clear" action="Clearing the cache" run={() => clearCache(dataset).then(reload)} />
          </Figures>
          <div className={classes.columns}>
            <Fields dataset={dataset} inside={inside} onAdded={reload} />
            <Stack gap={12}>
              <Card
                title="Segments"
                action={<Work label="Merge" action="Merging" run={() => merge(dataset).then(reload)} />}
              >
                <Segments {...inside} />
              </Card>
              <LastSearch dataset={dataset} />
              <Analyser dataset={dataset} inside={inside} />
            </Stack>
          </div>
        </Stack>
      )}
    </Modal>
  );
}

/** A button that spins while its work runs. */
function Work({ label, action, run }: { label: string; action: string; run: () => Promise<unknown> }) {
  const [busy, setBusy] = useState(false);
  function start() {
    setBusy(true);
    attempt(action, () => run().finally(() => setBusy(false)));
  }
  return (
    <Button variant="default" size="compact-xs" h={24} px={10} loading={busy} onClick={start}>
      {label}
    </Button>
  );
}

/** `children` is the cache's button. */
function Figures({ stats, segments, children }: Inside & { children: ReactNode }) {
  const { docs, store, search, query_cache: cache } = stats;
  const lookups = cache.hit_count + cache.miss_count;
  const hits =
    lookups === 0
      ? 'Not used yet'
      : `${formatShare(cache.hit_count / lookups)} hits, ${plural(cache.evictions, 'eviction')}`;
  const figures = [
    ['Documents', fullNumber(docs.count), `${fullNumber(docs.deleted)} deleted, until a merge`],
    ['On disk', formatBytes(store.size_in_bytes), `In ${plural(segments.length, 'segment')}`],
    ['Open scrolls', fullNumber(search.open_contexts), 'Each holds on to its segments'],
    ['Cache, of all datasets', formatBytes(cache.memory_size_in_bytes), hits, children],
  ] as const;
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }} spacing={12}>
      {figures.map(([label, value, note, button]) => (
        <Paper key={label} role="group" aria-label={label} bg="var(--chrome)" px="sm" py="xs" pos="relative">
          <Text size="xs" c="dimmed">
            {label}
          </Text>
          <Text size="xl" fw={600}>
            {value}
          </Text>
          <Text size="xs" c="dimmed">
            {note}
          </Text>
          <div style={{ position: 'absolute', top: 8, right: 8 }}>{button}</div>
        </Paper>
      ))}
    </SimpleGrid>
  );
}

const SEGMENT_COLUMNS: Column[] = [
  { name: 'Name' },
  { name: 'Shard', width: 56, figure: true },
  { name: 'Documents', width: 96, figure: true },
  { name: 'Deleted', width: 72, figure: true },
  { name: 'Size', width: 80, figure: true },
];

function Segments({ segments }: Inside) {
  const rows = segments.map(
    ({ name, shard, num_docs: live, deleted_docs: deleted, size_in_bytes: bytes }) => ({
      cells: [
        name,
        shard,
        fullNumber(live),
        formatShare(deleted / (live + deleted || 1)),
        formatBytes(bytes),
      ],
      amount: bytes,
    }),
  );
  return <Rows columns={SEGMENT_COLUMNS} rows={rows} height={164} />;
}
