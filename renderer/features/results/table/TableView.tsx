import { NativeSelect, Switch } from '@mantine/core';
import { useMemo, useState } from 'react';
import type { Step } from '../../../../engine/charts/answer/model.ts';
import { bucketAt } from '../../../../engine/charts/picks/pick.ts';
import { canPivot } from '../../../../engine/charts/table/pivot.ts';
import { tableTitle } from '../../../../engine/charts/table/table.ts';
import type { Exploring } from '../chart/ChartCard.tsx';
import { PickMenu, type Picked } from '../chart/PickMenu.tsx';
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

export function TableView({
  tables: { frame, table, sort, setSort },
  fields,
  onPick,
}: { tables: Tables } & Exploring) {
  const made = useMemo(() => table(), [table]);
  const [picked, setPicked] = useState<Picked>();

  function offer(steps: Step[], button: HTMLElement) {
    const bucket = bucketAt(steps, frame.zone, fields);
    const { left, bottom } = button.getBoundingClientRect();
    setPicked(bucket && { x: left, y: bottom, bucket });
  }

  return (
    <>
      <TableGrid table={made} sort={sort} onSort={setSort} onKey={onPick && offer} />
      {picked && onPick && <PickMenu picked={picked} onPick={onPick} onClose={() => setPicked(undefined)} />}
    </>
  );
}
