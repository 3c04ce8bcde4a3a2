import type { Chart } from '../chart.ts';
import type { ChartType } from '../settings.ts';
import { drawAttainment, drawBands, drawBoxes, drawCurve } from './distributions.ts';
import { drawDocuments } from './documents.ts';
import { drawHeatmap, drawMatrix } from './heatmap.ts';
import { Page, type Drawing, type Look } from './page.ts';
import { drawnRows } from './plot.ts';
import { drawSeries } from './series.ts';
import { drawSignificance } from './significance.ts';
import { drawTiles } from './tiles.ts';
import { drawPie, drawSunburst, drawTreemap } from './wholes.ts';

const DRAWERS: Record<ChartType, (page: Page) => Drawing | Promise<Drawing>> = {
  bar: drawSeries,
  row: drawSeries,
  line: drawSeries,
  area: drawSeries,
  heatmap: drawHeatmap,
  pie: drawPie,
  treemap: drawTreemap,
  sunburst: drawSunburst,
  curve: drawCurve,
  bands: drawBands,
  box: drawBoxes,
  attainment: drawAttainment,
  significance: drawSignificance,
  matrix: drawMatrix,
  map: async (page) => (await import('./map/map.ts')).drawMap(page),
  tiles: drawTiles,
  documents: drawDocuments,
};

/** In fewer pixels than this under the title, labels would run into each other. */
const LEAST_HEIGHT = 110;

/** Makes a chart's ECharts option for one size and theme. */
export async function drawChart(chart: Chart, look: Look): Promise<Drawing> {
  const page = new Page(chart, look);
  const { rows } = drawnRows(chart);
  if (rows.length === 0)
    return page.blank(chart.frame.holds === 'buckets' ? 'The answer has no buckets.' : 'No documents match.');
  if (page.area.height < LEAST_HEIGHT && chart.type !== 'tiles')
    return page.blank('There is no room to draw this.');
  const valued = chart.measures.some(({ values }) =>
    rows.some(({ index }) => (values[index] ?? null) !== null),
  );
  return valued || chart.type === 'tiles'
    ? DRAWERS[chart.type](page)
    : page.blank('No document has a value for this.');
}
