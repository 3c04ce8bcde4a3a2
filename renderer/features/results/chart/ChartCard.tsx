import { Center, Text } from '@mantine/core';
import { lazy, Suspense, useMemo, useState, type ReactNode } from 'react';
import type { Chart } from '../../../../engine/charts/chart.ts';
import type { Brush, Pick } from '../../../../engine/charts/picks/pick.ts';
import { flatTable } from '../../../../engine/charts/table/table.ts';
import { sortTable, type Sort } from '../../../../engine/charts/table/cells.ts';
import type { DatasetField } from '../../../../engine/protocol/datasets.ts';
import { TableGrid } from '../table/TableGrid.tsx';
import classes from './Chart.module.css';

/** ECharts loads beside the window and its first search, and holds up neither. */
const loading = import('./ChartCanvas.tsx').then((module) => ({ default: module.ChartCanvas }));
const ChartCanvas = lazy(() => loading);

/** What clicks and drags on a chart do. */
export interface Exploring {
  fields?: readonly DatasetField[];

  onPick?: (pick: Pick) => void;
  onBrush?: (brush: Brush) => void;
}

export interface ChartProps extends Exploring {
  chart: Chart;
  width: number;
  height: number;
  /** How many pixels the buttons beside the title take. */
  controls: number;
}

/** One chart, with `children` as the buttons beside its title. */
export function ChartCard({ children, ...props }: ChartProps & { children: ReactNode }) {
  const { chart } = props;
  return (
    <figure className={classes.card} aria-label={chart.title} data-chart-type={chart.type}>
      <Suspense>
        {chart.type === 'documents' ? <Documents chart={chart} /> : <ChartCanvas {...props} />}
      </Suspense>
      <div className={classes.controls} data-controls>
        {children}
      </div>
    </figure>
  );
}

function Documents({ chart }: { chart: Chart }) {
  const [sort, setSort] = useState<Sort>();
  const table = useMemo(() => sortTable(flatTable(chart.frame), sort), [chart.frame, sort]);
  return (
    <div className={classes.documents}>
      <Center h={46} px="md" flex="none" style={{ justifyContent: 'start' }}>
        <Text fz={15} fw={600} truncate>
          {chart.title}
        </Text>
      </Center>
      <TableGrid table={table} sort={sort} onSort={setSort} />
    </div>
  );
}
