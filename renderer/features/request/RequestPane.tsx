import { Group, SegmentedControl, Textarea } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { IconArrowBackUp, IconArrowForwardUp } from '@tabler/icons-react';
import { IconButton } from '../../ui/IconButton.tsx';
import { Pane } from '../../ui/Pane.tsx';
import { editRequest, redo, undo } from '../tabs/store.ts';
import type { Tab } from '../tabs/tab.ts';

export function RequestPane({ tab }: { tab: Tab }) {
  const [view, setView] = useLocalStorage({ key: 'request-view', defaultValue: 'JSON' });
  const header = (
    <>
      <SegmentedControl
        aria-label="View of the request"
        data={['Builder', 'JSON']}
        value={view}
        onChange={setView}
      />
      <Group gap={0} ml="auto" wrap="nowrap">
        <IconButton icon={IconArrowBackUp} label="Undo" disabled={tab.past.length === 0} onClick={undo} />
        <IconButton
          icon={IconArrowForwardUp}
          label="Redo"
          disabled={tab.future.length === 0}
          onClick={redo}
        />
      </Group>
    </>
  );
  return (
    <Pane label="Request" header={header}>
      <Textarea
        autosize
        value={tab.text}
        onChange={({ target }) => editRequest(() => target.value, 'typing')}
      />
    </Pane>
  );
}
