import type { Box } from '../../../engine/charts/draw/text.ts';
import type { Tile } from '../../../engine/charts/settings.ts';

export const COLUMNS = 12;
export const ROW_HEIGHT = 40;

const LEAST = { columns: 3, rows: 4 };
const MOST_ROWS = 30;

type Size = Pick<Tile, 'columns' | 'rows'>;

export function sizeWithin({ columns, rows }: Size): Size {
  return {
    columns: Math.min(Math.max(Math.round(columns), LEAST.columns), COLUMNS),
    rows: Math.min(Math.max(Math.round(rows), LEAST.rows), MOST_ROWS),
  };
}

/** Places each tile, in order, as high as it fits and then as far left. */
export function layOut(tiles: readonly Size[], width: number, rowHeight = ROW_HEIGHT): Box[] {
  const depths = Array.from({ length: COLUMNS }, () => 0);
  const [across, down] = [width / COLUMNS, rowHeight].map(
    (length) => (count: number) => Math.round(count * length),
  );
  return tiles.map(sizeWithin).map(({ columns, rows }) => {
    const tops = depths
      .slice(0, COLUMNS - columns + 1)
      .map((_, at) => Math.max(...depths.slice(at, at + columns)));
    const top = Math.min(...tops);
    const left = tops.indexOf(top);
    depths.fill(top + rows, left, left + columns);
    return {
      x: across(left),
      y: down(top),
      width: across(left + columns) - across(left),
      height: down(top + rows) - down(top),
    };
  });
}

export const depthOf = (boxes: readonly Box[]) => Math.max(0, ...boxes.map(({ y, height }) => y + height));

export function moved<Item>(items: readonly Item[], from: number, to: number): Item[] {
  return items.toSpliced(from, 1).toSpliced(Math.max(to, 0), 0, items[from]);
}
