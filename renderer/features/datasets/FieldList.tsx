import { Popover, Text, TextInput, UnstyledButton } from '@mantine/core';
import { IconPlus, IconSearch } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useState } from 'react';
import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { FieldIcon } from '../../ui/FieldIcon.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { attempt } from '../../ui/notices.ts';
import { activeTab } from '../tabs/store.ts';
import { addField, FIELD_DRAG_TYPE } from './addField.ts';
import { FieldProfile } from './FieldProfile.tsx';
import classes from './Sidebar.module.css';
import { describeDataset, useDatasets } from './store.ts';

const ROW_HEIGHT = 28;

export const FieldList = memo(function FieldList({ dataset }: { dataset: string }) {
  const version = useDatasets((state) => state.version);
  const { value, error } = useLoaded(`${version}/${dataset}`, () => describeDataset(dataset));
  const [wanted, setWanted] = useState('');
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const needle = wanted.trim().toLowerCase();
  const all = error ? [] : (value?.fields ?? []);
  const fields = all.filter(({ name, type }) => name.toLowerCase().includes(needle) || type === needle);
  const list = useVirtualizer({
    count: fields.length,
    getScrollElement: () => scroller,
    estimateSize: () => ROW_HEIGHT,
    overscan: 20,
  });
  return (
    <>
      <div className={classes.heading}>
        <h2>Fields</h2>
        <Text span inherit pr={6}>
          {needle ? `${fields.length} of ${all.length}` : all.length}
        </Text>
      </div>
      <TextInput
        type="search"
        mx={8}
        mb={6}
        aria-label="Find a field"
        placeholder="Find a field"
        leftSection={<IconSearch size={14} />}
        value={wanted}
        onChange={({ target }) => setWanted(target.value)}
      />
      <div className={classes.fields} ref={setScroller}>
        <ul aria-label="Fields" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => (
            <FieldRow key={fields[index].name} field={fields[index]} top={start} />
          ))}
        </ul>
        {(error || (value && fields.length === 0)) && (
          <Text size="xs" c="dimmed" p={8}>
            {error?.message ??
              (needle ? 'No field has that name or type.' : 'This dataset has no fields yet.')}
          </Text>
        )}
      </div>
    </>
  );
});

function FieldRow({ field, top }: { field: DatasetField; top: number }) {
  const [opened, setOpened] = useState(false);
  const { name, type } = field;
  return (
    <li className={classes.row} style={{ top }}>
      <Popover
        opened={opened}
        onChange={setOpened}
        position="right-start"
        offset={12}
        width={320}
        trapFocus
        returnFocus
      >
        <Popover.Target>
          <UnstyledButton
            className={classes.open}
            title={name}
            draggable
            onDragStart={({ dataTransfer }) => dataTransfer.setData(FIELD_DRAG_TYPE, name)}
            onClick={() => setOpened(!opened)}
          >
            <FieldIcon type={type} />
            <span className={classes.name}>{name}</span>
            <span className={classes.note}>{type}</span>
          </UnstyledButton>
        </Popover.Target>
        <Popover.Dropdown p={0}>
          <FieldProfile field={field} onDone={() => setOpened(false)} />
        </Popover.Dropdown>
      </Popover>
      {field.aggregatesAs && (
        <IconButton
          icon={IconPlus}
          size={24}
          className={classes.action}
          label={`Add ${name} to the request`}
          onClick={() => attempt(`Adding ${name}`, () => addField(activeTab()!, field))}
        />
      )}
    </li>
  );
}
