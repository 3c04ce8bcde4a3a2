import { Drawer, EmptyState, SegmentedControl, Text, TextInput, UnstyledButton } from '@mantine/core';
import { IconSearch, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import { useLoaded } from '../../client/useLoaded.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { attempt } from '../../ui/notices.ts';
import { openTab } from '../tabs/store.ts';
import { workOf } from '../tabs/tab.ts';
import { browse, closeLibrary, useLibrary } from './commands.ts';
import classes from './Library.module.css';
import { outline } from './outline.ts';
import { SaveDialog } from './SaveDialog.tsx';
import { entriesOf, SHELVES, type Entry, type Shelf } from './shelves.ts';

const SHOWN = 100;
const when = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' });

const EMPTY: Record<Shelf, string> = {
  saved: 'Save a request to keep it, with its chart, after its tab is closed.',
  history: 'Each request that you run is kept here.',
};

export function Library() {
  const { shelf, saving } = useLibrary();
  if (saving) return <SaveDialog work={saving} />;
  if (!shelf) return null;
  return (
    <Drawer opened position="right" size={460} title="Requests" onClose={closeLibrary}>
      <SegmentedControl<Shelf>
        fullWidth
        mb="xs"
        data={[
          { value: 'saved', label: 'Saved' },
          { value: 'history', label: 'History' },
        ]}
        value={shelf}
        onChange={browse}
      />
      <Entries key={shelf} shelf={shelf} />
    </Drawer>
  );
}

function Entries({ shelf }: { shelf: Shelf }) {
  const [wanted, setWanted] = useState('');
  const [removed, setRemoved] = useState(0);
  const { value: entries, error } = useLoaded(String(removed), () => entriesOf(shelf));
  const words = wanted.toLowerCase().split(/\s+/);
  const found = entries?.filter(({ name, dataset, text }) =>
    words.every((word) => `${name} ${dataset} ${text}`.toLowerCase().includes(word)),
  );
  const remove = (id: string) =>
    attempt('Deleting', () => SHELVES[shelf].remove(id).then(() => setRemoved((count) => count + 1)));
  return (
    <>
      <TextInput
        data-autofocus
        type="search"
        aria-label="Find a request"
        placeholder="Find by name, dataset or any word in the request"
        leftSection={<IconSearch size={14} />}
        value={wanted}
        error={error?.message}
        onChange={({ target }) => setWanted(target.value)}
      />
      <ul className={classes.entries}>
        {found?.slice(0, SHOWN).map((entry) => (
          <EntryRow key={entry.id} entry={entry} onRemove={() => remove(entry.id)} />
        ))}
      </ul>
      {found?.length === 0 && (
        <EmptyState
          mt="xl"
          size="sm"
          title={wanted ? 'Nothing matches' : 'Nothing yet'}
          description={!wanted && EMPTY[shelf]}
        />
      )}
      {found && found.length > SHOWN && (
        <Text size="xs" c="dimmed" ta="center">
          Search to reach the {found.length - SHOWN} older ones.
        </Text>
      )}
    </>
  );
}

function EntryRow({ entry, onRemove }: { entry: Entry; onRemove: () => void }) {
  function open() {
    openTab(workOf(entry));
    closeLibrary();
  }

  return (
    <li>
      <UnstyledButton className={classes.entry} onClick={open}>
        <Text span size="sm" fw={500} truncate>
          {entry.name}
        </Text>
        <Text span size="xs" lineClamp={2}>
          {outline(entry.text)}
        </Text>
        <Text span size="xs" c="dimmed" truncate>
          {entry.dataset} · {when.format(entry.at)}
        </Text>
      </UnstyledButton>
      <IconButton
        icon={IconTrash}
        className={classes.remove}
        label={`Delete ${entry.name}`}
        onClick={onRemove}
      />
    </li>
  );
}
