import { Button, Code, Group, SegmentedControl, Select, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { FieldIcon } from '../../ui/FieldIcon.tsx';
import { attempt } from '../../ui/notices.ts';
import { formatBytes } from '../../ui/numbers.ts';
import { refreshDatasets } from '../datasets/store.ts';
import { Card, Rows, type Column } from './Card.tsx';
import { addField, type Inside } from './routes.ts';

interface Props {
  dataset: string;
  inside: Inside;
  onAdded: () => void;
}

const HEIGHT = 470;
/** A file may have thousands of columns. */
const MOST_ROWS = 500;
const COLUMNS: Column[] = [
  { name: 'Field' },
  { name: 'Type', width: 110 },
  { name: 'On disk', width: 80, figure: true },
];
/** Those that need no further option. */
const TYPES = [
  'keyword',
  'text',
  'long',
  'double',
  'date',
  'date_nanos',
  'boolean',
  'ip',
  'geo_point',
  'flattened',
];

function rowsOf({ fields, disk }: Inside) {
  const bytes = new Map(Object.entries(disk.fields));
  const mapped = fields.map(({ name, type }) => {
    const amount = bytes.get(name) ?? 0;
    const label = (
      <Group gap={6} wrap="nowrap" title={name}>
        <FieldIcon type={type} />
        <Text inherit truncate>
          {name}
        </Text>
      </Group>
    );
    return { cells: [label, type, formatBytes(amount)], amount };
  });
  const kept = [
    ['What _source adds', disk.source],
    ['Ids and bookkeeping', disk.other],
    ['Worked out on first use', disk.derived],
  ] as const;
  const own = kept.map(([name, amount]) => ({
    cells: [
      <Text key={name} inherit c="dimmed">
        {name}
      </Text>,
      '',
      formatBytes(amount),
    ],
    amount,
  }));
  return [...mapped.toSorted((a, b) => b.amount - a.amount).slice(0, MOST_ROWS), ...own];
}

export function Fields({ dataset, inside, onAdded }: Props) {
  const [view, setView] = useState('Fields');
  const views = (
    <SegmentedControl
      aria-label="View of the mapping"
      data={['Fields', 'JSON']}
      value={view}
      onChange={setView}
    />
  );
  return (
    <Card title="Mapping" action={views}>
      {view === 'Fields' ? (
        <Rows columns={COLUMNS} rows={rowsOf(inside)} height={HEIGHT} />
      ) : (
        <Code block bg="none" mah={HEIGHT} tabIndex={0}>
          {stringifyJson(inside.mappings, 2)}
        </Code>
      )}
      <NewField dataset={dataset} inside={inside} onAdded={onAdded} />
    </Card>
  );
}

function NewField({ dataset, inside, onAdded }: Props) {
  const [name, setName] = useState('');
  const [type, setType] = useState('keyword');
  const taken = inside.fields.some((field) => field.name === name.trim());

  async function add() {
    await addField(dataset, name.trim(), type);
    setName('');
    onAdded();
    await refreshDatasets();
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        attempt('Adding the field', add);
      }}
    >
      <Group gap={6} p={8} align="start" style={{ borderTop: '1px solid var(--line)' }}>
        <TextInput
          aria-label="Name of a new field"
          placeholder="A new field, for documents written from now on"
          flex={1}
          error={taken && 'The index has this field.'}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <Select
          aria-label="Type of the new field"
          w={120}
          allowDeselect={false}
          data={TYPES}
          value={type}
          onChange={(chosen) => setType(chosen ?? type)}
        />
        <Button type="submit" variant="default" disabled={taken || name.trim() === ''}>
          Add
        </Button>
      </Group>
    </form>
  );
}
