import { useEffect } from 'react';
import { create } from 'zustand';
import type { Chart } from '../../../engine/charts/chart.ts';
import type { Table } from '../../../engine/charts/table/table.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';

/** The answer on the screen, as the commands that export it need it. */
export interface Shown {
  readonly request: JsonObject;
  readonly charts: readonly Chart[];
  /** As chosen, pivoted and sorted. */
  readonly table: () => Table;
  readonly caption?: string;
}

export const useShown = create<{ shown?: Shown }>(() => ({}));

export function useShow({ request, charts, table, caption }: Shown): void {
  useEffect(() => {
    useShown.setState({ shown: { request, charts, table, caption } });
    return () => useShown.setState({ shown: undefined });
  }, [request, charts, table, caption]);
}
