import { SegmentedControl } from '@mantine/core';
import { useMemo } from 'react';
import { readFrames } from '../../../engine/charts/answer/frames.ts';
import { chartsOf } from '../../../engine/charts/chart.ts';
import { panelsOf } from '../../../engine/charts/panels.ts';
import type { Brush, Pick } from '../../../engine/charts/picks/pick.ts';
import type { ChartSettings, PanelSettings } from '../../../engine/charts/settings.ts';
import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import { getOwn, type JsonObject } from '../../../engine/protocol/json.ts';
import type { Kinds } from '../../../engine/protocol/kinds.ts';
import { Pane } from '../../ui/Pane.tsx';
import { ChartsView } from './chart/ChartsView.tsx';
import { ExportMenu } from './export/ExportMenu.tsx';
import { subjectOf } from './export/pictures.ts';
import { JsonView } from './JsonView.tsx';
import classes from './Results.module.css';
import { useShow } from './shown.ts';
import { TableControls, TableView } from './table/TableView.tsx';
import { useTable } from './table/useTable.ts';

interface Props {
  /** In today's syntax. */
  request: JsonObject;
  response: JsonObject;
  kinds: Kinds;
  /** Whether the request has changed since this answer. */
  stale: boolean;
  settings: ChartSettings;
  onSettingsChange: (settings: ChartSettings) => void;
  /** The dataset and its filters, for exports. Each time axis names its own zone. */
  caption?: string;
  /** With them, a click on a term of a text field filters on the whole value. */
  fields?: readonly DatasetField[];
  /** Whether a cluster answered, so that distinct counts and percentiles are estimates. */
  fromCluster?: boolean;
  onPick?: (pick: Pick) => void;
  onBrush?: (brush: Brush) => void;
}

const VIEWS = [
  { value: 'chart', label: 'Chart' },
  { value: 'table', label: 'Table' },
  { value: 'json', label: 'JSON' },
] as const;

/** An answer as charts, as a table or as JSON. */
export function Results(props: Props) {
  const { request, response, kinds, fromCluster, settings, onSettingsChange, caption, stale } = props;
  const { view = 'chart', panels: choices, pivot = false } = settings;
  const frames = useMemo(
    () => readFrames({ request, response, kinds: kinds.aggregations, fromCluster }),
    [request, response, kinds, fromCluster],
  );
  const panels = useMemo(() => panelsOf(frames), [frames]);
  const charts = useMemo(() => chartsOf(panels, (id) => getOwn(choices ?? {}, id)), [panels, choices]);
  const tables = useTable(frames, pivot);
  const picture = useMemo(() => subjectOf(charts, caption), [charts, caption]);
  useShow({ picture, table: tables.table, caption });

  const changePanel = (id: string, changed: PanelSettings) =>
    onSettingsChange({ ...settings, panels: { ...choices, [id]: changed } });
  const header = (
    <>
      <SegmentedControl
        aria-label="View"
        data={[...VIEWS]}
        value={view}
        onChange={(chosen) => onSettingsChange({ ...settings, view: chosen })}
      />
      {view === 'table' && (
        <TableControls
          tables={tables}
          pivot={pivot}
          onPivot={(on) => onSettingsChange({ ...settings, pivot: on })}
        />
      )}
      <ExportMenu />
    </>
  );
  return (
    <Pane label="Results" header={header}>
      <div className={classes.view} data-stale={stale || undefined} aria-busy={stale}>
        {view === 'chart' && (
          <ChartsView
            charts={charts}
            request={request}
            fields={props.fields}
            onChange={changePanel}
            onPick={props.onPick}
            onBrush={props.onBrush}
          />
        )}
        {view === 'table' && <TableView tables={tables} fields={props.fields} onPick={props.onPick} />}
        {view === 'json' && <JsonView value={response} />}
      </div>
    </Pane>
  );
}
