import type { Chart } from '../chart.ts';
import { Page, type Drawing, type Look } from './page.ts';
import { drawSeries } from './series.ts';
import { drawTiles } from './tiles.ts';

export async function drawChart(chart: Chart, look: Look): Promise<Drawing> {
  const page = new Page(chart, look);
  if (chart.frame.rows.length === 0) return page.blank('No documents match.');
  return chart.frame.dimensions.length === 0 ? drawTiles(page) : drawSeries(page);
}
