import { fullNumber } from '../format/numbers.ts';
import { cellText } from '../table/cells.ts';
import { flatTable } from '../table/table.ts';
import type { Drawing, Page } from './page.ts';
import { rectangle } from './text.ts';

const ROW_HEIGHT = 28;
const COLUMN = { padding: 10, widest: 260 };
const NOTE_ROOM = 24;

/** As many of the documents and their fields as fit. */
export function drawDocuments(page: Page): Drawing {
  const { text, theme, area, graphics } = page;
  const table = flatTable(page.chart.frame);
  const rows = table.rows.slice(0, Math.max(Math.floor((area.height - NOTE_ROOM) / ROW_HEIGHT) - 1, 1));
  const heading = { bold: true, color: theme.text };
  const all = table.columns.slice(0, Math.floor(area.width / (3 * COLUMN.padding))).map((column, at) => {
    const cells = rows.map((row) => cellText(row[at], column));
    const needed = Math.max(text.width(column.title, heading), text.widest(cells));
    return {
      column,
      cells,
      width: Math.min(Math.ceil(needed), COLUMN.widest, area.width - 2 * COLUMN.padding),
    };
  });
  let used = 0;
  const columns = all.filter(({ width }) => (used += width + 2 * COLUMN.padding) <= area.width);
  const slack =
    (area.width - columns.reduce((sum, { width }) => sum + width + 2 * COLUMN.padding, 0)) / columns.length;
  const cut = (shown: number, total: number, what: string) =>
    shown < total ? [`Showing ${shown} of ${fullNumber(total)} ${what}.`] : [];
  page.note([
    ...cut(rows.length, table.rows.length, 'rows'),
    ...cut(columns.length, table.columns.length, 'columns'),
  ]);

  graphics.push(rectangle({ ...area, height: ROW_HEIGHT }, theme.panel, 4));
  graphics.push(
    ...rows.map((_, at) => rectangle({ ...area, y: area.y + (at + 2) * ROW_HEIGHT, height: 1 }, theme.grid)),
  );
  let left = area.x + COLUMN.padding;
  for (const { column, cells, width } of columns) {
    const align = column.holds === 'number' ? 'right' : 'left';
    [column.title, ...cells].forEach((cell, at) => {
      const style = { bold: at === 0, color: theme.text, align } as const;
      graphics.push(
        text.place(
          text.fit(cell, width, style),
          left + (align === 'right' ? width : 0),
          area.y + (at + 0.5) * ROW_HEIGHT,
          style,
        ),
      );
    });
    left += width + 2 * COLUMN.padding + slack;
  }
  return page.finish({});
}
