import { useEffect } from 'react';
import { create } from 'zustand';
import type { Table } from '../../../engine/charts/table/table.ts';
import type { Subject } from './export/pictures.ts';

/** The answer or the dashboard on the screen, as the commands that export it need it. */
export interface Shown {
  readonly picture?: Subject;
  /** As chosen, pivoted and sorted. */
  readonly table?: () => Table;
  readonly caption?: string;
}

export const useShown = create<Shown>(() => ({}));

export function useShow({ picture, table, caption }: Shown): void {
  useEffect(() => {
    useShown.setState({ picture, table, caption }, true);
    return () => useShown.setState({}, true);
  }, [picture, table, caption]);
}
