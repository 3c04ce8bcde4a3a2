import { amountOf, type Measure } from '../answer/model.ts';
import { tilesAcross, writerOf } from '../chart.ts';
import { plural } from '../format/numbers.ts';
import type { Drawing, Page } from './page.ts';
import { rectangle, type Box } from './text.ts';
import { valueText } from './tooltip.ts';

const TILE = { widest: 340, lowest: 64, tallest: 120, gap: 10, padding: 14 };

/** A tile for each value that stands alone. */
export function drawTiles(page: Page): Drawing {
  const { measures } = page.chart;
  const across = tilesAcross(page.area.width);
  const down = Math.max(Math.floor((page.area.height + TILE.gap) / (TILE.lowest + TILE.gap)), 1);
  const shown = measures.slice(0, across * down);
  if (shown.length < measures.length)
    page.note([`Not shown: ${plural(measures.length - shown.length, 'more value')}.`]);
  const { area } = page;
  const rows = Math.ceil(shown.length / across);
  const columns = Math.ceil(shown.length / rows);
  const width = Math.min((area.width + TILE.gap) / columns - TILE.gap, TILE.widest);
  const height = Math.min((area.height + TILE.gap) / rows - TILE.gap, TILE.tallest);
  const room = width - 2 * TILE.padding;
  const values = shown.map((measure) => tileValue(page, measure, room));
  const largest = Math.min(Math.floor(height * 0.34), 34);
  const widest = page.text.widest(values, { size: largest, bold: true });
  const size = Math.max(Math.min(largest, Math.floor((largest * room) / widest)), 15);
  shown.forEach((measure, at) => {
    const x = area.x + (at % columns) * (width + TILE.gap);
    const y = area.y + Math.floor(at / columns) * (height + TILE.gap);
    drawTile(page, { x, y, width, height }, measure, values[at], size);
  });
  return page.finish({});
}

function tileValue({ chart, text }: Page, measure: Measure, room: number): string {
  const [row] = chart.frame.rows;
  const full = valueText(chart, measure, row);
  const amount = amountOf(measure, row);
  return amount === null || text.width(full, { size: 15, bold: true }) <= room
    ? full
    : writerOf(chart, measure).brief(amount);
}

function drawTile(
  { chart, text, theme, graphics }: Page,
  box: Box,
  measure: Measure,
  value: string,
  size: number,
): void {
  const x = box.x + TILE.padding;
  const room = box.width - 2 * TILE.padding;
  const middle = box.y + box.height / 2;
  const keys = chart.frame.measures.find(({ node, part }) => node === measure.node && part === 'keys')
    ?.values[0];
  const title = keys ? `${measure.title}: ${String(keys)}` : measure.title;
  const style = { size, bold: true, color: theme.text };
  graphics.push(
    rectangle(box, theme.panel, 8),
    text.place(text.fit(title, room), x, middle - size / 2 - 3),
    text.place(text.fit(value, room, style), x, middle + 11, style),
  );
}
