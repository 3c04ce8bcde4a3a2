import { Center, Loader, Menu, Text } from '@mantine/core';
import {
  IconArrowsDiagonal2,
  IconDots,
  IconExternalLink,
  IconGripHorizontal,
  IconTrash,
} from '@tabler/icons-react';
import { useEffect, useState } from 'react';
import type { Chart } from '../../../engine/charts/chart.ts';
import type { Box } from '../../../engine/charts/draw/text.ts';
import type { Pick } from '../../../engine/charts/picks/pick.ts';
import type { Tile } from '../../../engine/charts/settings.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { scopeOfPick, withBrush } from '../answer/picks.ts';
import { useFields } from '../datasets/store.ts';
import { showDocuments } from '../documents/store.ts';
import { ChartCard } from '../results/chart/ChartCard.tsx';
import { ChartControls, CONTROLS_WIDTH } from '../results/chart/ChartControls.tsx';
import { editRequest, openTab } from '../tabs/store.ts';
import type { Tab } from '../tabs/tab.ts';
import classes from './Dashboard.module.css';
import { withTilePick } from './dashboard.ts';
import { ROW_HEIGHT, sizeWithin } from './grid.ts';
import { Handle, type Offset } from './Handle.tsx';
import { changeTiles } from './store.ts';
import { useTileChart } from './useTileChart.ts';

interface Props {
  tab: Tab;
  tile: Tile;
  shared: JsonObject;
  /** Every tile's place, and which is this one's. */
  boxes: readonly Box[];
  at: number;
  onChart: (tile: string, chart?: Chart) => void;
  onMove: (to: number) => void;
}

/** Between a tile's box and its chart: the gap to its neighbours, and its border. */
const INSET = 6;
const STILL: Offset = { x: 0, y: 0 };

export function TileCard({ tab: { id, dataset, text }, tile, shared, boxes, at, onChart, onMove }: Props) {
  const { chart, request, error, loading } = useTileChart(dataset, tile, shared);
  const fields = useFields(dataset);
  const [shift, setShift] = useState(STILL);
  const [growth, setGrowth] = useState(STILL);
  const settled = error || loading ? undefined : chart;
  useEffect(() => onChart(tile.id, settled), [onChart, tile.id, settled]);

  const box = boxes[at];
  const change = (changed: Tile) => changeTiles(id, (tiles) => tiles.with(at, changed));
  const resize = (columns: number, rows: number) =>
    change({ ...tile, ...sizeWithin({ columns: tile.columns + columns, rows: tile.rows + rows }) });

  function drop({ x, y }: Offset) {
    const distances = boxes.map((other) =>
      Math.hypot(other.x + other.width / 2 - (box.x + box.width / 2 + x), other.y - box.y - y),
    );
    onMove(distances.indexOf(Math.min(...distances)));
  }

  function pick(picked: Pick) {
    if (picked.action === 'documents')
      return showDocuments({ dataset, label: picked.label, scope: scopeOfPick(request ?? {}, picked) });
    const next = withTilePick(text, tile, picked);
    change(next.tile);
    editRequest(() => next.text);
  }

  const menu = (
    <TileMenu
      tile={tile}
      dataset={dataset}
      name={chart?.title ?? 'Untitled'}
      onRemove={() => changeTiles(id, (tiles) => tiles.toSpliced(at, 1))}
    />
  );
  const place = {
    left: box.x + shift.x,
    top: box.y + shift.y,
    width: box.width + growth.x,
    height: box.height + growth.y,
  };
  return (
    <div className={classes.place} style={place} data-held={shift !== STILL || growth !== STILL || undefined}>
      <div className={classes.tile} aria-busy={loading}>
        {chart && !error ? (
          <ChartCard
            chart={chart}
            width={box.width - 2 * INSET}
            height={box.height - 2 * INSET}
            controls={CONTROLS_WIDTH}
            fields={fields}
            onPick={pick}
            onBrush={(brush) => editRequest((current) => withBrush(current, brush))}
          >
            <ChartControls chart={chart} onChange={(settings) => change({ ...tile, settings })} />
            {menu}
          </ChartCard>
        ) : (
          <Center h="100%" p="lg">
            {error ? (
              <Text role="alert" size="sm" c="dimmed">
                {error.message}
              </Text>
            ) : (
              <Loader size="sm" role="status" aria-label="Running" />
            )}
            <div className={classes.corner}>{menu}</div>
          </Center>
        )}
        <Handle
          className={classes.grip}
          label="Move"
          icon={IconGripHorizontal}
          onDrag={(offset) => setShift(offset ?? STILL)}
          onDrop={drop}
          onStep={({ x, y }) => onMove(at + x + y)}
        />
        <Handle
          className={classes.sizer}
          label="Resize"
          icon={IconArrowsDiagonal2}
          onDrag={(offset) => setGrowth(offset ?? STILL)}
          onDrop={({ x, y }) => resize((x * tile.columns) / box.width, y / ROW_HEIGHT)}
          onStep={({ x, y }) => resize(x, y)}
        />
      </div>
    </div>
  );
}

function TileMenu({
  tile,
  dataset,
  name,
  onRemove,
}: {
  tile: Tile;
  dataset: string;
  name: string;
  onRemove: () => void;
}) {
  const open = () =>
    openTab({ name, dataset, text: tile.text, settings: { panels: { [tile.panel]: tile.settings } } });
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <IconButton icon={IconDots} label="More for this chart" />
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<IconExternalLink size={15} />} onClick={open}>
          Open its request
        </Menu.Item>
        <Menu.Item leftSection={<IconTrash size={15} />} onClick={onRemove}>
          Remove
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
