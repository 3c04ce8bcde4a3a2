import { COUNT, countOf, isContinuous, type Measure } from '../answer/model.ts';
import { measuresTitle, writerOf, type Chart } from '../chart.ts';
import { plural, withAffixes } from '../format/numbers.ts';
import { pixelsOf, project } from './axes.ts';
import { calloutsOf, drawCallouts, type Callout } from './callouts.ts';
import { columnsFor, drawFacets, facetAspect, mostFacets, type Stage, type Values } from './facets.ts';
import {
  boxBetween,
  inkSeries,
  laneOf,
  lineSeries,
  ribbonShapes,
  type Ink,
  type Reaches,
  type Shape,
} from './marks.ts';
import type { Drawing, LegendEntry, Page } from './page.ts';
import { plotOf, type Facet, type Plot, type Series } from './plot.ts';
import { extentOf, type Extent } from './scale.ts';
import { blend } from './theme.ts';
import { valueText, type Tooltip } from './tooltip.ts';
import { middleOf } from './track.ts';

type Mark = 'bar' | 'line' | 'area' | 'dot';

/** A series with its mark, and with its values stacked or turned into shares. */
interface Layer extends Series {
  readonly mark: Mark;
  readonly ink: Ink;
  readonly reaches: Reaches;
}

export interface SeriesStyle {
  /** Colours for the measures, in place of the palette. */
  readonly colors?: readonly string[];
  /** Draws each bar within a track that reaches this value. */
  readonly goal?: number;
  /** Which dimension runs along the axis, and whether all the others make small multiples. */
  readonly along?: number;
  readonly unsplit?: boolean;
}

/** Bars thinner than this many pixels are drawn as one outline. */
const DENSE = 3;
const PERCENT = withAffixes('', '%');

/** Bars, lines and areas: grouped, stacked or as shares, on one axis or two. */
export function drawSeries(page: Page, style: SeriesStyle = {}): Drawing {
  const { chart, theme, area } = page;
  const horizontal = chart.type === 'row';
  const plot = plotOf(chart, {
    series: style.unsplit ? 0 : theme.palette.length,
    facets: mostFacets(area),
    secondAxis: !horizontal,
    along: style.along,
    slots: (series, facets) => {
      const columns = columnsFor(facets, area, facetAspect(horizontal, false));
      const lanes = chart.stacking === 'grouped' ? series : 1;
      if (!horizontal) return (area.width / columns - 70) / (4 * lanes);
      return ((area.height - 70) / Math.ceil(facets / columns) - 24) / Math.max(17, 6 * lanes);
    },
  });
  const legend = legendOf(page, plot, style);
  const layers = new Map(plot.facets.map((facet) => [facet, layersOf(chart, plot, facet, legend)]));
  const layersIn = (facet: Facet) => layers.get(facet) ?? [];
  const all = [...layers.values()].flat();
  const hidden = chart.settings.log
    ? all.flatMap(({ values }) => values).filter((value) => value !== null && value <= 0).length
    : 0;
  page.note([
    ...plot.notes,
    ...(hidden > 0 ? [`A log scale cannot show ${plural(hidden, 'value')} of zero or less.`] : []),
  ]);
  const lined = new Set(all.filter(({ mark }) => mark === 'line').map(({ ink }) => ink.name));
  const named = plot.split !== undefined || plot.facets.some(({ series }) => series.length > 1);
  page.legend(named ? legend.map((entry) => ({ ...entry, line: lined.has(entry.id) })) : []);

  const callouts = calloutsOf(chart.frame);
  return drawFacets(page, plot, {
    horizontal,
    headroom: horizontal ? 44 + (callouts.length > 0 ? 50 : 0) : callouts.length > 0 ? 30 : 14,
    values: (facet) => valuesOf(chart, layersIn(facet), style),
    marks: (facet, stage) => marksOf(page, stage, layersIn(facet), callouts, style),
    tooltip: (facet, slot) => tooltipOf(chart, plot, facet, layersIn(facet), slot),
  });
}

function legendOf(
  { chart, theme, look }: Page,
  { split, seriesKeys }: Plot,
  style: SeriesStyle,
): LegendEntry[] {
  if (!split) {
    const colors = style.colors ?? theme.palette;
    return chart.measures.map(({ id, title }, at) => ({
      id: `#${id}`,
      label: title,
      color: colors[at % colors.length],
    }));
  }
  // Intervals have an order, which shades show better than hues.
  const shades = seriesKeys.map((key, at) =>
    key.otherThan ? theme.other : blend(theme.ramp, 0.25 + (0.75 * at) / Math.max(seriesKeys.length - 1, 1)),
  );
  const colors = isContinuous(split) ? shades : look.colors.assign(seriesKeys, theme);
  return seriesKeys.map((key, at) => ({
    id: key.id,
    label: key.label,
    color: colors[at],
    step: { dimension: split, key },
  }));
}

function markOf({ type }: Chart, { axis }: Plot, { series }: Facet, one: Series): Mark {
  if (type === 'line') return 'line';
  const derived = (measure: Measure) => measure.node?.role === 'parent-pipeline';
  const over =
    one.axis > 0 ||
    (isContinuous(axis) && derived(one.measure) && !series.every(({ measure }) => derived(measure)));
  if (over) return isContinuous(axis) ? 'line' : 'dot';
  return type === 'area' ? 'area' : 'bar';
}

function layersOf(chart: Chart, plot: Plot, facet: Facet, legend: readonly LegendEntry[]): Layer[] {
  const { stacking, settings } = chart;
  const totals = plot.slots.map((_, slot) =>
    facet.series.reduce((sum, { values }) => sum + Math.abs(values[slot] ?? 0), 0),
  );
  const stacks = { above: plot.slots.map(() => 0), below: plot.slots.map(() => 0) };
  return facet.series.map((series) => {
    const mark = markOf(chart, plot, facet, series);
    const name = series.key?.id ?? `#${series.measure.id}`;
    const reaches = series.values.map((amount, slot): Extent | null => {
      // A band of a stack thins to nothing where its term is absent, or the bands above it would tear.
      const value = amount ?? (mark === 'area' && stacking !== 'grouped' && totals[slot] > 0 ? 0 : null);
      if (value === null || (settings.log && value <= 0)) return null;
      if (stacking === 'grouped') return [0, value];
      if (stacking === 'share' && totals[slot] === 0) return null;
      const stack = value < 0 ? stacks.below : stacks.above;
      return [stack[slot], (stack[slot] += stacking === 'share' ? (100 * value) / totals[slot] : value)];
    });
    const color = legend.find(({ id }) => id === name)?.color ?? '';
    return { ...series, mark, reaches, ink: { name, color, axis: series.axis } };
  });
}

function valuesOf(chart: Chart, layers: readonly Layer[], { goal }: SeriesStyle): Values[] {
  return Array.from(Map.groupBy(layers, ({ axis }) => axis).values(), (own) => {
    const measures = [...new Set(own.map(({ measure }) => measure))];
    const [least, most] = extentOf(own.flatMap(({ reaches }) => reaches.map((reach) => reach && reach[1])));
    // A length means nothing unless it starts at zero. A line may start elsewhere, where zero would flatten it.
    const floats = own.every(({ mark }) => mark === 'line') && (least > most / 2 || most < least / 2);
    const fromZero = !chart.settings.log && !floats && measures[0].unit !== 'date';
    const extent: Extent = fromZero ? [Math.min(least, 0), Math.max(most, goal ?? 0)] : [least, most];
    const title = measuresTitle(measures);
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
  const bars = layers.filter(({ mark }) => mark === 'bar');
  const lanes = chart.stacking === 'grouped' ? bars.length : 1;
  const lane = (layer: Layer, slot: number) =>
    laneOf(stage, stage.track.spans[slot], lanes > 1 ? bars.indexOf(layer) : 0, lanes);
  const marked = callouts.flatMap(({ row, measure, label }) =>
    layers.flatMap((layer) => {
      const slot = layer.measure === measure ? layer.rows.indexOf(row) : -1;
      const reach = layer.reaches[slot];
      if (!reach) return [];
      const span = layer.mark === 'bar' ? lane(layer, slot) : stage.track.spans[slot];
      return [
        {
          row,
          point: project(stage, middleOf(span), reach[1], layer.axis),
          label: `${label} ${writerOf(chart, measure).brief(layer.values[slot] ?? 0)}`,
        },
      ];
    }),
  );
  drawCallouts(page, stage.box, stage.horizontal, marked);
  const dense =
    stage.track.continuous && pixelsOf(stage, stage.track.extent) / stage.track.spans.length < DENSE * lanes;
  const labelled =
    !stage.track.continuous && bars.length === layers.length && lanes === bars.length && marked.length === 0;
  return layers.flatMap((layer) => {
    const { ink, reaches, mark } = layer;
    const refOf = (slot: number) => layer.rows[slot] && page.rowTarget(layer.rows[slot]);
    const tops = reaches.map((reach) => reach && reach[1]);
    if (mark === 'line' || mark === 'dot') return [lineSeries(stage, ink, tops, refOf, mark === 'line')];
    if (mark === 'area' && chart.stacking !== 'grouped')
      return [inkSeries(ink, ribbonShapes(stage, ink, reaches, false, 0.9))];
    if (mark === 'area')
      return [
        inkSeries(ink, ribbonShapes(stage, ink, reaches, false, 0.18)),
        lineSeries(stage, ink, tops, refOf),
      ];
    if (dense) return [inkSeries(ink, ribbonShapes(stage, ink, reaches, true, lanes > 1 ? 0.6 : 1))];
    const pale = layers.some((other) => other.mark !== 'bar');
    const shapes = reaches.flatMap((reach, slot) =>
      reach ? [barShape(page, stage, layer, slot, lane(layer, slot), pale, refOf(slot))] : [],
    );
    const tracks =
      style.goal === undefined
        ? []
        : reaches.map((_, slot) => trackShape(page, stage, lane(layer, slot), style.goal ?? 0));
    return [
      inkSeries(ink, [
        ...tracks,
        ...shapes,
        ...(labelled ? valueLabels(page, stage, layer, (slot) => lane(layer, slot)) : []),
      ]),
    ];
  });
}

function barShape(
  { theme }: Page,
  stage: Stage,
  layer: Layer,
  slot: number,
  [from, to]: Extent,
  pale: boolean,
  ref?: number,
): Shape {
  const [low, high] = layer.reaches[slot] ?? [0, 0];
  const { min, max } = stage.scales[layer.axis];
  const box = boxBetween(
    project(stage, from, Math.min(Math.max(low, min), max), layer.axis),
    project(stage, to, high, layer.axis),
  );
  const color = !layer.key && layer.rows[slot]?.keys.at(-1)?.otherThan ? theme.other : layer.ink.color;
  const fill = pale ? blend([color, theme.background], 0.35) : color;
  return {
    element: {
      type: 'rect',
      shape: box,
      style: { fill },
      emphasis: { style: { fill: blend([fill, theme.text], 0.18) } },
    },
    ref,
  };
}

function trackShape({ theme }: Page, stage: Stage, [from, to]: Extent, goal: number): Shape {
  const shape = boxBetween(project(stage, from, 0), project(stage, to, goal));
  return { element: { type: 'rect', shape, style: { fill: theme.grid }, silent: true } };
}

/** Each bar's value at its end, if all of them fit. */
function valueLabels(
  { chart, text }: Page,
  stage: Stage,
  layer: Layer,
  laneAt: (slot: number) => Extent,
): Shape[] {
  const { brief } = writerOf(chart, layer.measure);
  const labels = layer.reaches.flatMap((reach, slot) =>
    reach ? [{ value: reach[1], lane: laneAt(slot), label: brief(reach[1]) }] : [],
  );
  const size = 11;
  const needed = stage.horizontal
    ? size
    : text.widest(
        labels.map(({ label }) => label),
        { size },
      );
  if (labels.some(({ lane }) => pixelsOf(stage, lane) < needed) || layer.measure.unit === 'date') return [];
  return labels.map(({ value, lane, label }) => {
    // A negative bar's label stands on the empty side of the base line, where it cannot meet the axis.
    const [x, y] = project(stage, middleOf(lane), Math.max(value, Math.min(0, stage.scales[0].max)));
    const place = stage.horizontal ? { x: x + 5, y } : { x, y: y - 9 };
    const style = text.style(label, { size, align: stage.horizontal ? 'left' : 'center' });
    return { element: { type: 'text', ...place, style, silent: true } };
  });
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
