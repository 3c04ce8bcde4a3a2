import { useMemo } from 'react';
import { readFrames } from '../../../engine/charts/answer/frames.ts';
import { chartOf } from '../../../engine/charts/chart.ts';
import { panelsOf } from '../../../engine/charts/panels.ts';
import type { Tile } from '../../../engine/charts/settings.ts';
import { isRemote } from '../../../engine/protocol/clusters.ts';
import { stringifyJson, type JsonObject } from '../../../engine/protocol/json.ts';
import { search } from '../../client/routes.ts';
import { useKinds } from '../../client/useKinds.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { useDatasets } from '../datasets/store.ts';
import { describeFilters } from '../filters/describe.ts';
import { useTabs } from '../tabs/store.ts';
import { requestOfTile } from './dashboard.ts';

/** Runs a tile's request under the shared query, and makes its chart. */
export function useTileChart(dataset: string, tile: Tile, shared: JsonObject) {
  const { aggregations: kinds } = useKinds();
  const runs = useTabs((state) => state.runs);
  const version = useDatasets((state) => state.version);
  const { request, own } = useMemo(() => requestOfTile(tile, shared), [tile, shared]);
  const { value, error, loading } = useLoaded(
    `${runs}/${version}/${dataset}/${stringifyJson(request)}`,
    async (signal) => {
      const response = await search(dataset, request, signal);
      const panels = panelsOf(readFrames({ request, response, kinds, fromCluster: isRemote(dataset) }));
      // With no documents, a metric may have no values to make a chart of its own.
      return { request, own, panel: panels.find(({ id }) => id === tile.panel) ?? panels[0] };
    },
  );
  const { settings } = tile;
  const chart = useMemo(() => {
    if (!value) return undefined;
    const plain = chartOf(value.panel, settings);
    return { ...plain, context: [...plain.context, ...describeFilters(value.own)] };
  }, [value, settings]);
  return { chart, request: value?.request, error, loading };
}
