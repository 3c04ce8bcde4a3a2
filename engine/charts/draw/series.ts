import { COUNT, countOf, isContinuous } from '../answer/model.ts';
import { measuresTitle, writerOf, type Chart } from '../chart.ts';
import { fullNumber, PERCENT, plural } from '../format/numbers.ts';
import { pixelsOf, project } from './axes.ts';
import { barShapes, goalShapes, valueLabels } from './bars.ts';
import { calloutsOf, drawCallouts, type Callout } from './callouts.ts';
import { drawFacets, type Stage } from './facets.ts';
import { isDerived, layersOf, markOf, nameOf, type Layer } from './layers.ts';
import { inkSeries, laneOf, lineSeries, ribbonShapes, skylineShapes } from './marks.ts';
import { mostFacets, mostSlots, type Values } from './multiples.ts';
import type { Drawing, LegendEntry, Page } from './page.ts';
import { plotOf, type Facet, type Plot } from './plot.ts';
import { extentOf, type Extent } from './scale.ts';
import type { Box } from './text.ts';
import { blend } from './theme.ts';
import { valueText, type Tooltip } from './tooltip.ts';
import { middleOf } from './track.ts';

export interface SeriesStyle {
  /** Colours for the measures, in place of the palette. */
  readonly colors?: readonly string[];
  /** Draws each bar within a track that reaches this value. */
  readonly goal?: number;
  /** Whether a lone line's points carry their values. */
  readonly labelled?: boolean;
  /** Which dimension runs along the axis, and whether all the others make small multiples. */
  readonly along?: number;
  readonly unsplit?: boolean;
}

/** Bars thinner than this many pixels are drawn as one shape. */
const DENSE = 3;
/** A histogram of more bars than this is read for its shape, and carries no values. */
const FEW = 12;

/** Bars, lines and areas: grouped, stacked or as shares, on one axis or two. */
export function drawSeries(page: Page, style: SeriesStyle = {}): Drawing {
  const { chart, theme, area } = page;
  const horizontal = chart.type === 'row';
  const plot = plotOf(chart, {
    series: style.unsplit ? 0 : theme.palette.length,
    facets: mostFacets(area),
    secondAxis: !horizontal,
    along: style.along,
    slots: (series, facets) => mostSlots(area, horizontal, facets, chart.stacking === 'grouped' ? series : 1),
  });
  const legend = legendOf(page, plot, style);
  const colors = new Map(legend.map(({ id, color }) => [id, color]));
  const layers = new Map(plot.facets.map((facet) => [facet, layersOf(chart, plot, facet, colors)]));
  const layersIn = (facet: Facet) => layers.get(facet) ?? [];
  page.note([...plot.notes, ...notesOf(page, plot, [...layers.values()].flat())]);
  page.legend(plot.split || plot.facets.some(({ series }) => series.length > 1) ? legend : []);

  const callouts = calloutsOf(chart.frame);
  const [plain, marked] = horizontal ? [44, 94] : [14, 30];
  return drawFacets(page, plot, {
    horizontal,
    headroom: callouts.length > 0 ? marked : plain,
    values: (facet) => valuesOf(chart, layersIn(facet), style),
    marks: (facet, stage) => marksOf(page, stage, layersIn(facet), callouts, style),
    tooltip: (facet, slot) => tooltipOf(chart, plot, facet, layersIn(facet), slot),
  });
}

function notesOf({ chart, area }: Page, { slots }: Plot, layers: readonly Layer[]): string[] {
  const unlogged = chart.settings.log
    ? layers.flatMap(({ values }) => values.filter((value) => value !== null && value <= 0))
    : [];
  const crowded = slots.length > area.width && layers.some(({ mark }) => mark === 'bar');
  return [
    ...(unlogged.length > 0
      ? [`A log scale cannot show ${plural(unlogged.length, 'value')} of zero or less.`]
      : []),
    ...(crowded
      ? [`There are ${fullNumber(slots.length)} bars, so each column of pixels shows the longest in it.`]
      : []),
  ];
}

function legendOf({ chart, theme, look }: Page, plot: Plot, style: SeriesStyle): LegendEntry[] {
  const { split, seriesKeys, facets } = plot;
  if (!split) {
    const marks = new Map(
      facets.flatMap((facet) => facet.series.map((one) => [one.measure, markOf(chart, plot, facet, one)])),
    );
    const overlaid = new Set(marks.values()).size > 1;
    const colors = style.colors ?? theme.palette;
    return chart.measures.map((measure, at) => {
      // Pale bars let the lines over them be seen.
      const color = blend(
        [colors[at % colors.length], theme.background],
        overlaid && marks.get(measure) === 'bar' ? 0.5 : 0,
      );
      return { id: nameOf({ measure }), label: measure.title, color, line: marks.get(measure) === 'line' };
    });
  }
  // Intervals have an order, which shades show better than hues.
  const shade = (at: number) => blend(theme.ramp, 0.25 + (0.75 * at) / Math.max(seriesKeys.length - 1, 1));
  const colors = isContinuous(split)
    ? seriesKeys.map((key, at) => (key.otherThan ? theme.other : shade(at)))
    : look.colors.assign(seriesKeys, theme);
  const line = chart.type === 'line';
  return seriesKeys.map((key, at) => ({
    id: key.id,
    label: key.label,
    color: colors[at],
    line,
    step: { dimension: split, key },
  }));
}

function valuesOf(chart: Chart, layers: readonly Layer[], { goal }: SeriesStyle): Values[] {
  return Array.from(Map.groupBy(layers, ({ axis }) => axis).values(), (own) => {
    const measures = [...new Set(own.map(({ measure }) => measure))];
    const [least, most] = extentOf(own.flatMap(({ reaches }) => reaches.map((reach) => reach && reach[1])));
    // A length means nothing unless it starts at zero. A line may start elsewhere, where zero would flatten it.
    const floats = own.every(({ mark }) => mark === 'line') && (least > most / 2 || most < least / 2);
    const fromZero = !chart.settings.log && !floats && measures[0].unit !== 'date';
    const extent: Extent = fromZero ? [Math.min(least, 0), Math.max(most, goal ?? 0)] : [least, most];
    const sources = measures.filter((measure) => !isDerived(measure));
    const title = measuresTitle(sources.length > 0 ? sources : measures);
    if (chart.stacking === 'share')
      return { title: `${title}, as a share`, extent, writer: PERCENT, whole: true };
    return {
      title,
      extent,
      writer: writerOf(chart, measures[0]),
      whole: measures.every(({ unit }) => unit === 'count'),
    };
  });
}

function marksOf(
  page: Page,
  stage: Stage,
  layers: readonly Layer[],
  callouts: readonly Callout[],
  style: SeriesStyle,
): object[] {
  const { chart } = page;
  const { track } = stage;
  const bars = layers.filter(({ mark }) => mark === 'bar');
  const abreast = chart.stacking === 'grouped' ? bars.length : 1;
  const laneFor = (layer: Layer, span: Extent) =>
    layer.mark === 'bar' ? laneOf(stage, span, bars.indexOf(layer) % abreast, abreast) : span;
  const marked = callouts.flatMap(({ row, measure, label }) =>
    layers.flatMap((layer) => {
      const slot = layer.measure === measure ? layer.rows.indexOf(row) : -1;
      const reach = layer.reaches[slot];
      if (!reach) return [];
      const point = project(stage, middleOf(laneFor(layer, track.spans[slot])), reach[1], layer.axis);
      return [{ point, label: `${label} ${writerOf(chart, measure).brief(layer.values[slot] ?? 0)}` }];
    }),
  );
  drawCallouts(page, stage.box, stage.horizontal, marked);
  const dense = track.continuous && pixelsOf(stage, track.extent) / track.spans.length < DENSE * abreast;
  const labelled =
    (!track.continuous || track.spans.length <= FEW) && abreast === layers.length && marked.length === 0;
  return (dense ? layers.toReversed() : layers).flatMap((layer) => {
    const { ink, reaches, mark } = layer;
    if (mark !== 'bar') return lineMarks(page, stage, layer, style.labelled === true && layers.length === 1);
    if (dense) return [inkSeries(ink, skylineShapes(stage, ink, reaches, abreast > 1 ? 0.6 : 1))];
    const lanes = track.spans.map((span) => laneFor(layer, span));
    const goals = style.goal === undefined ? [] : goalShapes(page, stage, lanes, style.goal);
    const labels = labelled ? valueLabels(page, stage, layer, lanes) : [];
    return [inkSeries(ink, [...goals, ...barShapes(page, stage, layer, lanes), ...labels])];
  });
}

function lineMarks(
  page: Page,
  stage: Stage,
  { ink, reaches, rows, mark, measure }: Layer,
  labelled: boolean,
): object[] {
  const { chart, theme } = page;
  if (mark === 'area' && chart.stacking !== 'grouped')
    return [inkSeries(ink, ribbonShapes(stage, ink, reaches, 0.9))];
  const tops = reaches.map((reach) => reach && reach[1]);
  const line = lineSeries(
    stage,
    ink,
    tops,
    (slot) => rows[slot] && page.rowTarget(rows[slot]),
    mark !== 'dot',
  );
  if (mark === 'area') return [inkSeries(ink, ribbonShapes(stage, ink, reaches, 0.18)), line];
  const formatter = ({ value }: { value: number[] }) => writerOf(chart, measure).brief(value[1]);
  const label = {
    show: true,
    formatter,
    position: 'top',
    align: 'right',
    offset: [4, 0],
    color: theme.text,
    fontSize: 11,
  };
  const labelLayout = ({ labelRect }: { labelRect: Box }) => ({
    hideOverlap: true,
    dx: Math.max(stage.box.x - labelRect.x, 0),
  });
  return [labelled ? { ...line, label, labelLayout } : line];
}

function tooltipOf(chart: Chart, plot: Plot, facet: Facet, layers: readonly Layer[], slot: number): Tooltip {
  const present = layers.filter(({ values }) => !plot.split || values[slot] !== null);
  const lines = present.map(({ key, measure, rows, values, reaches, ink }) => {
    const value =
      rows[slot] || values[slot] === null
        ? valueText(chart, measure, rows[slot])
        : writerOf(chart, measure).full(values[slot]);
    const reach = chart.stacking === 'share' && reaches[slot];
    return {
      label: key?.label ?? measure.title,
      value: reach ? `${value} (${PERCENT.brief(reach[1] - reach[0])})` : value,
      color: ink.color,
    };
  });
  const count = countOf(chart.frame);
  const counted = count && !plot.split && !layers.some(({ measure }) => measure.id === COUNT);
  return {
    heading: [facet.label, plot.slots[slot].label].filter(Boolean).join(' › '),
    lines: counted
      ? [...lines, { label: count.title, value: valueText(chart, count, layers[0].rows[slot]) }]
      : lines,
  };
}
