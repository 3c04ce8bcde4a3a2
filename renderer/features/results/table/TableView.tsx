import { NativeSelect, Switch } from '@mantine/core';
import { useMemo } from 'react';
import { canPivot } from '../../../../engine/charts/table/pivot.ts';
import { tableTitle } from '../../../../engine/charts/table/table.ts';
import { TableGrid } from './TableGrid.tsx';
import type { Tables } from './useTable.ts';

interface Props {
  tables: Tables;
  pivot: boolean;
  onPivot: (pivot: boolean) => void;
}

export function TableControls({ tables: { frames, frame, choose }, pivot, onPivot }: Props) {
  const choices = frames.map((one) => ({
    value: one.id,
    label: one.node ? `${tableTitle(one)} (${one.node.name})` : tableTitle(one),
  }));
  return (
    <>
      {frames.length > 1 && (
        <NativeSelect
          size="xs"
          ml={4}
          maw={240}
          aria-label="Table"
          data={choices}
          value={frame.id}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        />
      )}
      {canPivot(frame) && (
        <Switch
          ml={8}
          label="Pivot"
          checked={pivot}
          onChange={({ currentTarget }) => onPivot(currentTarget.checked)}
        />
      )}
    </>
  );
}

export function TableView({ tables: { table, sort, setSort } }: { tables: Tables }) {
  const made = useMemo(() => table(), [table]);
  return <TableGrid table={made} sort={sort} onSort={setSort} />;
}
