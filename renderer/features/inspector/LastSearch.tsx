import { Group, Text } from '@mantine/core';
import { IconRefresh } from '@tabler/icons-react';
import { useState } from 'react';
import { call, route } from '../../client/http.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { isDashboard } from '../dashboards/dashboard.ts';
import { parseRequest } from '../request/parse.ts';
import { activeTab, useTabs } from '../tabs/store.ts';
import { Card, Rows, type Column } from './Card.tsx';
import { phasesOf, type Profile } from './phases.ts';

const COLUMNS: Column[] = [
  { name: 'Phase', width: 110 },
  { name: 'Name' },
  { name: 'Time', width: 90, figure: true },
];

/** Timing every search would slow them all, so the last one is run again, with `profile`. */
export function LastSearch({ dataset }: { dataset: string }) {
  const [runs, setRuns] = useState(0);
  const tabs = useTabs((state) => state.tabs);
  const tab = [...tabs, activeTab()].findLast((one) => one?.dataset === dataset && !isDashboard(one));
  const request = tab && parseRequest(tab.text).request;
  const { value, error, loading } = useLoaded(request && String(runs), (signal) =>
    call<{ took: number; profile: Profile }>('POST', route`/${dataset}/_search`, {
      body: { ...request, profile: true },
      signal,
    }),
  );
  const again = value && (
    <Group gap={6} wrap="nowrap" miw={0}>
      <Text size="xs" c="dimmed" truncate>
        {tab?.name} took {value.took} ms
      </Text>
      <IconButton
        icon={IconRefresh}
        label="Time it again"
        loading={loading}
        onClick={() => setRuns(runs + 1)}
      />
    </Group>
  );
  const rows =
    value &&
    phasesOf(value.profile).map(({ phase, name, millis }) => ({
      cells: [phase, name, `${millis.toFixed(2)} ms`],
      amount: 1e6 * millis,
    }));

  return (
    <Card title="Last search" action={again}>
      {rows && !error ? (
        <Rows columns={COLUMNS} rows={rows} height={164} />
      ) : (
        <Text size="xs" c="dimmed" p={12}>
          {error?.message ??
            (loading ? 'Timing…' : 'Open a request on this dataset to see where its time goes.')}
        </Text>
      )}
    </Card>
  );
}
