import { Button, Center, EmptyState } from '@mantine/core';
import { IconPlugConnectedX } from '@tabler/icons-react';
import { loadKinds } from '../client/useKinds.ts';
import { useLoaded } from '../client/useLoaded.ts';
import { restoreDashboards } from '../features/dashboards/store.ts';
import { refreshDatasets } from '../features/datasets/store.ts';
import { trimHistory } from '../features/library/shelves.ts';
import { restoreTabs } from '../features/tabs/autosave.ts';
import { Frame } from './Frame.tsx';

const start = () =>
  Promise.all([loadKinds(), refreshDatasets(), restoreTabs(), restoreDashboards(), trimHistory()]);

export function App() {
  const { loading, error } = useLoaded('start', start);
  if (loading) return null;
  if (!error) return <Frame />;
  return (
    <Center component="main" h="100dvh">
      <EmptyState icon={<IconPlugConnectedX />} title="Aggscope could not start" description={error.message}>
        <EmptyState.Actions>
          <Button onClick={() => location.reload()}>Try again</Button>
        </EmptyState.Actions>
      </EmptyState>
    </Center>
  );
}
