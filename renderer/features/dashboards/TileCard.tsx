import { Center, Loader, Menu, Text } from '@mantine/core';
import { IconDots, IconExternalLink, IconTrash } from '@tabler/icons-react';
import { useEffect } from 'react';
import type { Chart } from '../../../engine/charts/chart.ts';
import type { Pick } from '../../../engine/charts/picks/pick.ts';
import type { Tile } from '../../../engine/charts/settings.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { scopeOfPick, withBrush } from '../answer/picks.ts';
import { useFields } from '../datasets/store.ts';
import { showDocuments } from '../documents/store.ts';
import { ChartCard } from '../results/chart/ChartCard.tsx';
import { ChartControls } from '../results/chart/ChartControls.tsx';
import { editRequest, openTab } from '../tabs/store.ts';
import type { Tab } from '../tabs/tab.ts';
import classes from './Dashboard.module.css';
import { withTilePick } from './dashboard.ts';
import { changeTiles } from './store.ts';
import { useTileChart } from './useTileChart.ts';

interface Props {
  tab: Tab;
  tile: Tile;
  shared: JsonObject;
  width: number;
  height: number;
  /** Reports its chart, or none while it has no current answer. */
  onChart: (tile: string, chart?: Chart) => void;
}

export function TileCard({ tab: { id, dataset, text }, tile, shared, onChart, ...size }: Props) {
  const { chart, request = {}, error, loading } = useTileChart(dataset, tile, shared);
  const fields = useFields(dataset);
  const settled = error || loading ? undefined : chart;
  useEffect(() => onChart(tile.id, settled), [onChart, tile.id, settled]);
  const replace = (...others: Tile[]) =>
    changeTiles(id, (tiles) => tiles.flatMap((one) => (one.id === tile.id ? others : [one])));

  function pick(picked: Pick) {
    if (picked.action === 'documents')
      return showDocuments({ dataset, label: picked.label, scope: scopeOfPick(request, picked) });
    const next = withTilePick(text, tile, picked);
    replace(next.tile);
    editRequest(() => next.text);
  }

  const menu = (
    <TileMenu tile={tile} dataset={dataset} name={chart?.title ?? 'Untitled'} onRemove={() => replace()} />
  );
  if (!chart || error) {
    return (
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
    );
  }
  return (
    <div className={classes.content} aria-busy={loading}>
      <ChartCard
        chart={chart}
        {...size}
        controls={0}
        fields={fields}
        onPick={pick}
        onBrush={(brush) => editRequest((current) => withBrush(current, brush))}
      >
        <ChartControls chart={chart} onChange={(settings) => replace({ ...tile, settings })} />
        {menu}
      </ChartCard>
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
