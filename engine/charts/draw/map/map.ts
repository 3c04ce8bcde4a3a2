import { amountOf, countOf } from '../../answer/model.ts';
import { boundsOf, type Point } from '../axes.ts';
import { shapeSeries, type Shape } from '../marks.ts';
import type { Drawing, Page } from '../page.ts';
import { cut, drawnRows, firstOnly } from '../plot.ts';
import { extentOf } from '../scale.ts';
import { shadingOf } from '../shading.ts';
import type { Box } from '../text.ts';
import { featuresOf, type Feature } from './features.ts';
import { labelPlaces, type NamedDot } from './labels.ts';
import { drawLand } from './land.ts';
import { viewOf, type View } from './view.ts';

const MOST_FEATURES = 10_000;
/** A cell narrower than this many pixels is drawn as a dot. */
const LEAST_CELL = 9;

/** Cells shaded by a measure, or each bucket's centre, box or line in its own colour. */
export async function drawMap(page: Page): Promise<Drawing> {
  const { rows, notes } = drawnRows(page.chart);
  const all = await featuresOf(page.chart, rows);
  if (all.length === 0) return page.blank('No document has a place.');
  const features = cut(notes, all, MOST_FEATURES, 'places');
  const shaded = features[0].form === 'cell';
  page.note([...notes, ...(shaded ? firstOnly(page.chart.measures) : [])]);
  const paint = shaded ? cellPainter(page, features) : bucketPainter(page, features);
  const view = viewOf(
    features.flatMap(({ outline }) => outline),
    page.area,
  );
  const land = await drawLand(page, view);
  return page.finish({ series: [shapeSeries([land]), shapeSeries(paint(view), { z: 3 })] });
}

const middleOf = ({ x, y, width, height }: Box): Point => [x + width / 2, y + height / 2];

function dot({ theme }: Page, [cx, cy]: Point, r: number, fill: string): object {
  return {
    type: 'circle',
    shape: { cx, cy, r },
    style: { fill, stroke: theme.background, lineWidth: r > 3 ? 1 : 0, opacity: 0.9 },
  };
}

function cellPainter(page: Page, features: readonly Feature[]): (view: View) => Shape[] {
  const [measure] = page.chart.measures;
  const cells = features.flatMap((feature) => {
    const value = amountOf(measure, feature.row);
    return value === null ? [] : [{ ...feature, value }];
  });
  const { colorOf } = shadingOf(
    page,
    measure,
    cells.map(({ value }) => value),
    0.28,
  );
  const largest = extentOf(cells.map(({ value }) => Math.abs(value)))[1] || 1;
  const widest = Math.min(Math.max(160 / Math.sqrt(cells.length), 3), 16);
  // Small dots go on top of large ones.
  return (view) =>
    cells
      .toSorted((a, b) => b.value - a.value)
      .map(({ row, outline, centre, value }) => {
        const points = view.nearest(outline).map(view.pointOf);
        const bounds = boundsOf(points);
        const style = { fill: colorOf(value), stroke: page.theme.background, lineWidth: 0.6, opacity: 0.88 };
        const radius = Math.max(
          widest * (measure.additive ? Math.sqrt(Math.abs(value) / largest) : 0.5),
          2.5,
        );
        const at = centre ? view.pointOf(view.nearest([centre])[0]) : middleOf(bounds);
        const element =
          bounds.width < LEAST_CELL
            ? dot(page, at, radius, style.fill)
            : { type: 'polygon', shape: { points }, style };
        return { element, ref: page.rowTarget(row) };
      });
}

function bucketPainter(page: Page, features: readonly Feature[]): (view: View) => Shape[] {
  const { theme, look, chart } = page;
  const keys = features.flatMap(({ row }) => row.keys.slice(0, 1));
  const few = keys.length > 0 && keys.length <= theme.palette.length;
  const colors = few ? look.colors.assign(keys, theme) : [];
  const count = countOf(chart.frame);
  const largest = extentOf(features.map(({ row }) => amountOf(count, row)))[1];
  return (view) => {
    const places: NamedDot[] = [];
    const shapes = features.map(({ row, form, outline }, at) => {
      const color = colors[at] ?? theme.palette[0];
      const points = view.nearest(outline).map(view.pointOf);
      const bounds = boundsOf(points);
      const tiny = form === 'point' || bounds.width + bounds.height < 6;
      const radius =
        tiny && keys.length > 1 && largest
          ? 4 + 10 * Math.sqrt((amountOf(count, row) ?? 0) / largest)
          : tiny
            ? 7
            : 4;
      const end = tiny ? middleOf(bounds) : points[form === 'line' ? points.length - 1 : 1];
      const line = {
        type: 'polyline',
        shape: { points },
        style: { stroke: color, fill: 'none', lineWidth: 2, lineJoin: 'round' },
      };
      const box = {
        type: 'polygon',
        shape: { points },
        style: { stroke: color, fill: color, fillOpacity: 0.14, lineWidth: 1.5 },
      };
      const children = tiny
        ? [dot(page, end, radius, color)]
        : form === 'line'
          ? [line, dot(page, end, radius, color)]
          : [box];
      places.push({ label: row.keys.map((key) => key.label).join(' › '), at: end, radius });
      return { element: { type: 'group', children }, ref: page.rowTarget(row) };
    });
    labelPlaces(page, view.box, places);
    return shapes;
  };
}
