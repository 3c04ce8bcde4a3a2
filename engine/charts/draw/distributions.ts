import { amountOf, type Dimension, type Key, type Measure, type Row } from '../answer/model.ts';
import { fieldOf, percentileName } from '../answer/wording.ts';
import { measuresTitle, writerOf, type Chart } from '../chart.ts';
import { boundNumber } from '../format/numbers.ts';
import { quartilesOf, rangeOf } from '../panels.ts';
import { project } from './axes.ts';
import { drawFacets, type Painter, type Stage } from './facets.ts';
import { boxBetween, inkSeries, laneOf, lineSeries, ribbonShapes, type Shape } from './marks.ts';
import { mostFacets, mostSlots } from './multiples.ts';
import type { Drawing, Page } from './page.ts';
import { plotOf, type Facet, type Plot } from './plot.ts';
import { extentOf, type Extent } from './scale.ts';
import { drawSeries } from './series.ts';
import { blend } from './theme.ts';
import { valueText } from './tooltip.ts';
import { middleOf } from './track.ts';

/** Turns a metric's several values into rows, along a new innermost dimension. */
function unfold(
  chart: Chart,
  title: string,
  scale: Dimension['scale'],
  labelOf: (part: number) => string,
): Chart {
  const { frame, measures } = chart;
  const keys = measures.map(({ part }): Key => {
    const at = Number(part);
    return { id: String(at), label: labelOf(at), value: at, span: [at, at], bucket: {} };
  });
  const rows = frame.rows.flatMap((parent) =>
    keys.map((key, at): Row => ({
      index: parent.index * keys.length + at,
      parent,
      keys: [...parent.keys, key],
      result: {},
    })),
  );
  const values = frame.rows.flatMap(({ index }) => measures.map((measure) => measure.values[index]));
  const measure: Measure = { ...measures[0], title: measuresTitle(measures), part: undefined, values };
  const dimensions = [...frame.dimensions, { node: measures[0].node!, title, scale }];
  return {
    ...chart,
    measures: [measure],
    frame: { ...frame, parent: frame, node: undefined, dimensions, rows, measures: [measure] },
  };
}

/** Each percentile's value against its per cent, with a line for each group. */
export function drawCurve(page: Page): Drawing {
  page.chart = { ...unfold(page.chart, 'percentile', 'number', percentileName), type: 'line' };
  return drawSeries(page, { along: page.chart.frame.dimensions.length - 1, labelled: true });
}

/** The share of values under each limit, as bars on a track to 100%. */
export function drawAttainment(page: Page): Drawing {
  const { chart, theme } = page;
  const limit = (at: number) => `≤ ${boundNumber(at)}`;
  const field = fieldOf(chart.measures[0].node!) ?? 'limit';
  const grouped = chart.frame.dimensions.length > 0;
  page.chart = { ...(grouped ? chart : unfold(chart, field, 'ordered', limit)), type: 'row' };
  const shades = chart.measures.map((_, at) =>
    blend(theme.ramp, 0.9 - (0.6 * at) / Math.max(chart.measures.length - 1, 1)),
  );
  return drawSeries(page, { goal: 100, colors: grouped && shades.length > 1 ? shades : undefined });
}

/** What bands and boxes share: one scale for all of a metric's values, and a tooltip that lists them. */
function spreadPainter({ chart }: Page, plot: Plot, horizontal: boolean, marks: Painter['marks']): Painter {
  const { measures, settings } = chart;
  return {
    horizontal,
    marks,
    values: ({ series }) => {
      const [least, most] = extentOf(
        series.flatMap(({ values }) => values.filter((value) => !settings.log || (value ?? 0) > 0)),
      );
      const extent: Extent = !settings.log && least > 0 && least < most / 2 ? [0, most] : [least, most];
      return [{ title: measuresTitle(measures), extent, writer: writerOf(chart, measures[0]), whole: false }];
    },
    tooltip: ({ label, series }, slot) => ({
      heading: [label, plot.slots[slot].label].filter(Boolean).join(' › '),
      lines: series
        .toReversed()
        .map(({ measure, rows }) => ({ label: measure.title, value: valueText(chart, measure, rows[slot]) })),
    }),
  };
}

function shortName({ part = '' }: Measure): string {
  const names: Record<string, string | undefined> = { 50: 'Median', q2: 'Median', avg: 'Average' };
  return names[part] ?? (Number.isNaN(Number(part)) ? part : `p${part}`);
}

const BOXPLOT_ORDER = ['min', 'lower', 'q1', 'q2', 'q3', 'upper', 'max'];

/** From the least to the most. */
function ascending({ frame, measures, panel }: Chart): readonly Measure[] {
  if (!panel.subject) return rangeOf(frame, measures[0]) ?? measures;
  return measures.toSorted(
    (a, b) => BOXPLOT_ORDER.indexOf(a.part ?? '') - BOXPLOT_ORDER.indexOf(b.part ?? ''),
  );
}

/** A line for the middle value, in bands that grow paler with their distance from it. */
export function drawBands(page: Page): Drawing {
  const measures = ascending(page.chart);
  page.chart = { ...page.chart, measures };
  const { theme } = page;
  const plot = plotOf(page.chart, { series: 0, facets: mostFacets(page.area), slots: () => Infinity });
  const named = measures.findIndex((measure) => ['Median', 'Average'].includes(shortName(measure)));
  const middle = named >= 0 ? named : Math.floor((measures.length - 1) / 2);
  const reach = Math.max(middle, measures.length - 1 - middle);
  // Bands as far above the middle as below it share a shade and an entry in the legend.
  const bands = Array.from({ length: reach }, (_, at) => {
    const [low, high] = [Math.max(middle - at - 1, 0), Math.min(middle + at + 1, measures.length - 1)];
    const color = blend(
      [theme.palette[0], theme.background],
      reach === 1 ? 0.75 : 0.5 + (0.34 * at) / (reach - 1),
    );
    return {
      id: `band ${at}`,
      label: `${shortName(measures[low])} – ${shortName(measures[high])}`,
      color,
      low,
      high,
    };
  });
  const line = { id: 'middle', label: shortName(measures[middle]), color: theme.ramp[4], line: true };
  page.note(plot.notes);
  page.legend([line, ...bands]);
  const marks = ({ series }: Facet, stage: Stage) => {
    const ribbons = bands.toReversed().map(({ id, color, low, high }) => {
      const reaches = series[low].values.map((least, slot): Extent | null => {
        const most = series[high].values[slot];
        return least === null || most === null ? null : [least, most];
      });
      const ink = { name: id, color, axis: 0 };
      return inkSeries(ink, ribbonShapes(stage, ink, reaches));
    });
    const { values, rows } = series[middle];
    const refOf = (slot: number) => rows[slot] && page.rowTarget(rows[slot]);
    return [...ribbons, lineSeries(stage, { name: line.id, color: line.color, axis: 0 }, values, refOf)];
  };
  return drawFacets(page, plot, spreadPainter(page, plot, false, marks));
}

/** A box from the lower quartile to the upper, with whiskers to the outermost values that the answer has. */
export function drawBoxes(page: Page): Drawing {
  const { chart, area } = page;
  const measures = ascending(chart);
  const lone: Dimension = { node: measures[0].node!, title: '', scale: 'category' };
  const only = { ...chart.frame.rows[0], keys: [{ id: '', label: 'All', value: null, bucket: {} }] };
  const frame =
    chart.frame.dimensions.length > 0 ? chart.frame : { ...chart.frame, dimensions: [lone], rows: [only] };
  page.chart = { ...chart, frame, measures };
  const horizontal = frame !== chart.frame || chart.types.indexOf('row') < chart.types.indexOf('bar');
  const plot = plotOf(page.chart, {
    series: 0,
    facets: mostFacets(area),
    slots: (_, facets) => mostSlots(area, horizontal, facets, 3),
  });
  const fenced = measures.filter(({ part }) => part === 'lower' || part === 'upper');
  const whiskers = fenced.length === 2 ? fenced : [measures[0], measures[measures.length - 1]];
  const five = [whiskers[0], ...(quartilesOf(measures) ?? []), whiskers[1]];
  const reach =
    fenced.length === 2
      ? '1.5 times the box, and dots mark the extremes beyond'
      : whiskers.map(shortName).join(' and ');
  page.note([
    `Boxes span the quartiles, around the median. Whiskers reach ${fenced.length === 2 ? 'up to ' : ''}${reach}.`,
    ...plot.notes,
  ]);
  const marks = ({ series }: Facet, stage: Stage) => {
    const shapes = series[0].rows.flatMap((row, slot) =>
      row ? boxShapes(page, stage, slot, row, five) : [],
    );
    return [inkSeries({ name: 'boxes', color: page.theme.palette[0], axis: 0 }, shapes)];
  };
  return drawFacets(page, plot, spreadPainter(page, plot, horizontal, marks));
}

function boxShapes(page: Page, stage: Stage, slot: number, row: Row, five: readonly Measure[]): Shape[] {
  const { theme, chart } = page;
  const amounts = five.map((measure) => amountOf(measure, row)).filter((amount) => amount !== null);
  if (amounts.length < 5) return [];
  const [low, q1, median, q3, high] = amounts;
  const lane = laneOf(stage, stage.track.spans[slot], 0, 1);
  const [middle, half] = [middleOf(lane), (lane[1] - lane[0]) * 0.4];
  const [stroke] = theme.palette;
  const line = (from: Extent, to: Extent, color = stroke, lineWidth = 1.25) => {
    const [[x1, y1], [x2, y2]] = [project(stage, ...from), project(stage, ...to)];
    return { type: 'line', shape: { x1, y1, x2, y2 }, style: { stroke: color, lineWidth } };
  };
  const beyond = chart.measures
    .map((measure) => amountOf(measure, row) ?? median)
    .filter((value) => value < low || value > high);
  const children = [
    line([middle, low], [middle, high]),
    ...[low, high].map((end) => line([middle - half / 2, end], [middle + half / 2, end])),
    {
      type: 'rect',
      shape: { ...boxBetween(project(stage, middle - half, q1), project(stage, middle + half, q3)), r: 2 },
      style: { fill: blend([stroke, theme.background], 0.72), stroke, lineWidth: 1.25 },
    },
    line([middle - half, median], [middle + half, median], theme.ramp[4], 2.5),
    ...beyond.map((value) => {
      const [cx, cy] = project(stage, middle, value);
      return { type: 'circle', shape: { cx, cy, r: 3 }, style: { fill: stroke } };
    }),
  ];
  return [{ element: { type: 'group', children }, ref: page.rowTarget(row) }];
}
