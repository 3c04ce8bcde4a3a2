import { EmptyState, Text } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { IconPin } from '@tabler/icons-react';
import { useCallback, useMemo, useState } from 'react';
import type { Chart } from '../../../engine/charts/chart.ts';
import type { Tile } from '../../../engine/charts/settings.ts';
import { Pane } from '../../ui/Pane.tsx';
import { describeFilters } from '../filters/describe.ts';
import { QueryBar } from '../filters/QueryBar.tsx';
import { requestOf } from '../request/parse.ts';
import { ExportMenu } from '../results/export/ExportMenu.tsx';
import type { Subject } from '../results/export/pictures.ts';
import { useShow } from '../results/shown.ts';
import type { Tab } from '../tabs/tab.ts';
import classes from './Dashboard.module.css';
import { tilesOf } from './dashboard.ts';
import { depthOf, layOut, ROW_HEIGHT } from './grid.ts';
import { changeTiles } from './store.ts';
import { TileCard } from './TileCard.tsx';
import { INSET, TileFrame } from './TileFrame.tsx';

/** Around the grid, in pixels. Each tile keeps as much again free within its own box. */
const MARGIN = 5;

/** The room that a picture's title and caption take. */
const HEADING = 60;

function subjectOf(
  name: string,
  caption: string,
  tiles: readonly Tile[],
  charts: ReadonlyMap<string, Chart | undefined>,
): Subject {
  const sheet = (width: number, height?: number) => {
    const natural = depthOf(layOut(tiles, width)) + HEADING;
    const boxes = layOut(tiles, width, (ROW_HEIGHT * (height ?? natural)) / (natural - HEADING));
    const placed = tiles.map(({ id }, at) => {
      const chart = charts.get(id);
      if (!chart) throw new Error('One of the dashboard’s charts has no answer. Wait for it, or remove it.');
      return { chart, box: boxes[at] };
    });
    return { width, height: height ?? natural, charts: placed, title: name, caption };
  };
  return { name, sheet };
}

/** Pinned charts on a grid, under one search and one time range. */
export function DashboardPage({ tab }: { tab: Tab }) {
  const { id, name, dataset, text } = tab;
  const tiles = tilesOf(tab);
  const shared = useMemo(() => requestOf(text), [text]);
  const { ref, width } = useElementSize();
  const [charts, setCharts] = useState<ReadonlyMap<string, Chart | undefined>>(new Map());
  const report = useCallback(
    (tile: string, chart?: Chart) => setCharts((known) => new Map(known).set(tile, chart)),
    [],
  );
  const caption = [dataset, ...describeFilters(shared)].join(' · ');
  const picture = useMemo(
    () => (tiles.length > 0 ? subjectOf(name, caption, tiles, charts) : undefined),
    [name, caption, tiles, charts],
  );
  useShow({ picture, caption });

  const boxes = layOut(tiles, width - 2 * MARGIN);
  const header = (
    <>
      <Text component="h2" size="md" fw={600} truncate flex={1}>
        {name}
      </Text>
      <ExportMenu />
    </>
  );
  return (
    <>
      <QueryBar tab={tab} request={shared} disabled={false} />
      <Pane label="Dashboard" header={header}>
        <div ref={ref} className={classes.scroller}>
          {tiles.length === 0 && (
            <EmptyState
              mt={120}
              icon={<IconPin />}
              title="No chart is pinned"
              description={`Open a request on ${dataset}, and choose the pin beside a chart’s title.`}
            />
          )}
          <div className={classes.grid} style={{ height: depthOf(boxes), margin: MARGIN }}>
            {width > 0 &&
              tiles.map((tile, at) => (
                <TileFrame
                  key={tile.id}
                  tiles={tiles}
                  boxes={boxes}
                  at={at}
                  onChange={(changed) => changeTiles(id, () => changed)}
                >
                  <TileCard
                    tab={tab}
                    tile={tile}
                    shared={shared}
                    width={boxes[at].width - 2 * INSET}
                    height={boxes[at].height - 2 * INSET}
                    onChart={report}
                  />
                </TileFrame>
              ))}
          </div>
        </div>
      </Pane>
    </>
  );
}
