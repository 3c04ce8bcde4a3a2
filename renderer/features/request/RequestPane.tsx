import { Button, Group, Menu, SegmentedControl, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconBookmark,
  IconDots,
  IconHistory,
  IconWand,
} from '@tabler/icons-react';
import { lazy, Suspense, useMemo } from 'react';
import { perform } from '../../commands/command.ts';
import { CommandItem } from '../../commands/MenuBar.tsx';
import { Contained } from '../../ui/Contained.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Pane } from '../../ui/Pane.tsx';
import type { Answer } from '../answer/useAnswer.ts';
import { Builder } from '../builder/Builder.tsx';
import { fixFor, type Fix } from '../editor/fixes.ts';
import { copyCommands, saveRequestFile } from '../exchange/commands.ts';
import { saveRequest, showHistory } from '../library/commands.ts';
import { editRequest, redo, undo } from '../tabs/store.ts';
import type { Tab } from '../tabs/tab.ts';
import { formatRequest } from './commands.ts';

const Editor = lazy(async () => {
  const loaded = await import('../editor/Editor.tsx');
  loaded.prepareEditor();
  return { default: loaded.Editor };
});

export function RequestPane({ tab, answer }: { tab: Tab; answer: Answer }) {
  const [view, setView] = useLocalStorage({
    key: 'request-view',
    defaultValue: 'Builder',
    getInitialValueInEffect: false,
  });
  const fix = useMemo(() => fixFor(tab.text), [tab.text]);
  const header = (
    <>
      <SegmentedControl
        aria-label="View of the request"
        data={['Builder', 'JSON']}
        value={view}
        onChange={setView}
      />
      <Tools canUndo={tab.past.length > 0} canRedo={tab.future.length > 0} />
    </>
  );
  return (
    <Pane label="Request" header={header}>
      {view === 'JSON' ? (
        <Suspense>
          <Editor text={tab.text} error={answer.error} fix={fix} />
        </Suspense>
      ) : (
        <Contained input={tab.text}>
          <Builder tab={tab} answer={answer} onShowJson={() => setView('JSON')} />
        </Contained>
      )}
      {fix && <Offer fix={fix} />}
    </Pane>
  );
}

function Tools({ canUndo, canRedo }: { canUndo: boolean; canRedo: boolean }) {
  return (
    <Group gap={0} ml="auto" wrap="nowrap">
      <IconButton icon={IconArrowBackUp} label="Undo" disabled={!canUndo} onClick={undo} />
      <IconButton icon={IconArrowForwardUp} label="Redo" disabled={!canRedo} onClick={redo} />
      <IconButton icon={IconHistory} label="History" onClick={() => perform(showHistory)} />
      <IconButton icon={IconBookmark} label="Save request" onClick={() => perform(saveRequest)} />
      <Menu position="bottom-end">
        <Menu.Target>
          <IconButton icon={IconDots} label="More for the request" />
        </Menu.Target>
        <Menu.Dropdown>
          {[formatRequest, ...copyCommands, saveRequestFile].map((command) => (
            <CommandItem key={command.id} command={command} />
          ))}
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}

function Offer({ fix }: { fix: Fix }) {
  return (
    <Group role="status" gap="xs" px={12} py={8} wrap="nowrap" bg="var(--mantine-color-brand-light)">
      <Text size="xs" flex={1}>
        {fix.summary}
      </Text>
      <Button size="compact-xs" leftSection={<IconWand size={13} />} onClick={() => editRequest(fix.apply)}>
        {fix.action}
      </Button>
    </Group>
  );
}
