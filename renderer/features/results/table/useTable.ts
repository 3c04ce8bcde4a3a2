import { useCallback, useState } from 'react';
import type { Frame } from '../../../../engine/charts/answer/model.ts';
import { sortTable, type Sort } from '../../../../engine/charts/table/cells.ts';
import { canPivot, pivotTable } from '../../../../engine/charts/table/pivot.ts';
import { flatTable, tabledFrames, type Table } from '../../../../engine/charts/table/table.ts';

export interface Tables {
  readonly frames: readonly Frame[];
  readonly frame: Frame;
  readonly choose: (id: string) => void;
  readonly sort?: Sort;
  readonly setSort: (sort?: Sort) => void;
  /** Made only when it is shown or exported, so that a chart does not wait for it. */
  readonly table: () => Table;
}

/** Which of an answer's tables is shown, and in what order. */
export function useTable(all: readonly Frame[], pivot: boolean): Tables {
  const [id, choose] = useState<string>();
  const [sort, setSort] = useState<Sort>();
  const frames = tabledFrames(all);
  const frame = frames.find((one) => one.id === id) ?? frames[0];
  const table = useCallback(
    () => sortTable(pivot && canPivot(frame) ? pivotTable(frame) : flatTable(frame), sort),
    [frame, pivot, sort],
  );
  return { frames, frame, choose, sort, setSort, table };
}
