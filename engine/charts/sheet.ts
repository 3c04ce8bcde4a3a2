import { naturalHeight, type Chart } from './chart.ts';
import type { Box } from './draw/text.ts';

export interface PlacedChart {
  readonly chart: Chart;
  readonly box: Box;
}

/** One chart or several, with what a reader elsewhere must be told of them. */
export interface Sheet {
  readonly width: number;
  readonly height: number;
  readonly charts: readonly PlacedChart[];
  /** A heading over several charts. */
  readonly title?: string;
  readonly caption?: string;
}

/** The width from which two charts stand side by side. */
const TWO_COLUMNS = 1100;

/** Lays charts out in one column or two. Without a height, each row takes what it needs. */
export function arrange(charts: readonly Chart[], width: number, height?: number): Sheet {
  const isWide = ({ type }: Chart) => width < TWO_COLUMNS || type === 'tiles' || type === 'documents';
  const rows: Chart[][] = [];
  for (const chart of charts) {
    const last = rows.at(-1);
    if (last?.length === 1 && !isWide(last[0]) && !isWide(chart)) last.push(chart);
    else rows.push([chart]);
  }
  const heights = rows.map((row) =>
    Math.max(...row.map((chart) => naturalHeight(chart, width / row.length))),
  );
  const natural = heights.reduce((sum, one) => sum + one, 0);
  // Tiles gain nothing from more room, so the other rows share what is left.
  const isFixed = ([{ type }]: Chart[]) => type === 'tiles' && rows.length > 1 && (height ?? 0) > natural / 2;
  const fixed = heights.reduce((sum, one, at) => sum + (isFixed(rows[at]) ? one : 0), 0);
  const stretch = Math.max(((height ?? natural) - fixed) / (natural - fixed), 0.1);
  let y = 0;
  const placed = rows.flatMap((row, at) => {
    const size = {
      width: Math.floor(width / row.length),
      height: Math.floor(heights[at] * (isFixed(row) ? 1 : stretch)),
    };
    const top = y;
    y += size.height;
    return row.map((chart, column) => ({ chart, box: { x: column * size.width, y: top, ...size } }));
  });
  return { width, height: height ?? y, charts: placed };
}
