import { Button, NativeSelect, Table, TextInput } from '@mantine/core';
import { useState } from 'react';
import { plural } from '../../../engine/charts/format/numbers.ts';
import { familyOf } from '../../../engine/protocol/fields.ts';
import type { ImportOptions, Preview } from '../../../engine/protocol/imports.ts';
import { FieldIcon } from '../../ui/FieldIcon.tsx';
import { cellText } from '../documents/cells.ts';
import { withName, withType } from './draft.ts';
import classes from './PreviewTable.module.css';

interface Props {
  preview: Preview;
  options: ImportOptions;
  onChange: (options: ImportOptions) => void;
}

/** The usual types. The mapping takes any. */
const TYPES = ['keyword', 'text', 'long', 'double', 'boolean', 'date', 'ip', 'geo_point'];

/** A file may have thousands of columns, so they are drawn this many at a time. */
const COLUMN_STEP = 60;

export function PreviewTable({ preview: { columns, rows }, ...editing }: Props) {
  const [most, setMost] = useState(COLUMN_STEP);
  const shown = columns.slice(0, most);
  return (
    <div className={classes.scroller}>
      <Table
        aria-label="The first rows, as they will be stored"
        className={classes.table}
        stickyHeader
        withColumnBorders
        borderColor="var(--line)"
      >
        <Table.Thead>
          <Table.Tr>
            {shown.map((column) => (
              <ColumnHeader key={`${column.original}\n${column.name}`} column={column} {...editing} />
            ))}
            {columns.length > most && (
              <Table.Td>
                <Button variant="subtle" onClick={() => setMost(most + COLUMN_STEP)}>
                  {plural(columns.length - most, 'more column')}
                </Button>
              </Table.Td>
            )}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, at) => (
            <Table.Tr key={at}>
              {shown.map(({ name, type }) => (
                <Table.Td key={name} data-family={familyOf(type)}>
                  {cellText(row, name)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}

function ColumnHeader({
  column,
  options,
  onChange,
}: Omit<Props, 'preview'> & { column: Preview['columns'][number] }) {
  const rename = (input: HTMLInputElement) => {
    input.value = input.value.trim() || column.name;
    if (input.value !== column.name) onChange(withName(options, column, input.value));
  };
  return (
    <Table.Th>
      <TextInput
        aria-label={`Name of ${column.name}`}
        variant="unstyled"
        classNames={{ input: classes.name }}
        spellCheck={false}
        defaultValue={column.name}
        onBlur={({ currentTarget }) => rename(currentTarget)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && rename(currentTarget)}
      />
      <NativeSelect
        aria-label={`Type of ${column.name}`}
        size="xs"
        variant="unstyled"
        classNames={{ input: classes.type }}
        leftSection={<FieldIcon type={column.type} />}
        data={[...new Set([...TYPES, column.type])]}
        value={column.type}
        onChange={({ currentTarget }) => onChange(withType(options, column.name, currentTarget.value))}
      />
    </Table.Th>
  );
}
