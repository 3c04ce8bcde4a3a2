import type { NumberWriter } from '../format/numbers.ts';
import { keyTitle } from '../chart.ts';
import { gridOption, nameAxes, project, trackAxis, valueAxis, type Projection } from './axes.ts';
import type { Drawing, Page } from './page.ts';
import type { Facet, Plot } from './plot.ts';
import {
  alignedScales,
  extentOf,
  linearScale,
  logScale,
  tightened,
  type Extent,
  type Scale,
} from './scale.ts';
import type { Box } from './text.ts';
import type { Tick } from './ticks.ts';
import { tooltipHtml, type Tooltip } from './tooltip.ts';
import { labelsBelow, labelsBeside, middleOf, slotAt, trackOf, type Track } from './track.ts';

/** What one axis of values must hold. */
export interface Values {
  readonly title: string;
  readonly extent: Extent;
  readonly writer: NumberWriter;
  /** Whether its ticks must be integers. */
  readonly whole: boolean;
}

/** Where one small multiple's marks go. */
export interface Stage extends Projection {
  /** Ties a series to the stage's first or second axis of values. */
  readonly bind: (axis: number) => { xAxisIndex: number; yAxisIndex: number };
}

/** What a type of chart adds to the axes that all of them share. */
export interface Painter {
  readonly horizontal: boolean;
  /** Pixels to keep free past the end of the axis of values, for labels. */
  readonly headroom?: number;
  readonly values: (facet: Facet) => Values[];
  readonly marks: (facet: Facet, stage: Stage) => object[];
  readonly tooltip: (facet: Facet, slot: number) => Tooltip;
}

const GAP = { x: 20, y: 10 };
const HEADING = 22;
const LEAST_FACET = { width: 220, height: 130 };

export function mostFacets({ width, height }: Box): number {
  const fitting = Math.floor(width / LEAST_FACET.width) * Math.floor(height / LEAST_FACET.height);
  return Math.min(Math.max(fitting, 2), 16);
}

/** The number of columns that brings small multiples nearest to the shape `aspect`, with few cells empty. */
function columnsFor(count: number, { width, height }: Box, aspect: number): number {
  const costs = Array.from({ length: count }, (_, at) => {
    const [columns, rows] = [at + 1, Math.ceil(count / (at + 1))];
    return (
      Math.abs(Math.log(width / columns / (height / rows) / aspect)) +
      (0.9 * (columns * rows - count)) / columns
    );
  });
  return costs.indexOf(Math.min(...costs)) + 1;
}

const facetAspect = (horizontal: boolean, continuous: boolean) => (horizontal ? 0.7 : continuous ? 2.6 : 1.5);

/** How many named slots fit in each of `facets` small multiples, with `lanes` marks side by side in each. */
export function mostSlots(area: Box, horizontal: boolean, facets: number, lanes: number): number {
  const columns = columnsFor(facets, area, facetAspect(horizontal, false));
  if (!horizontal) return (area.width / columns - 70) / (4 * lanes);
  return ((area.height - 70) / Math.ceil(facets / columns) - 24) / Math.max(17, 6 * lanes);
}

function scalesOf(values: readonly Values[], count: number, log: boolean): Scale[] {
  if (log) return values.map(({ extent }) => logScale(extent, count));
  if (values.length === 1)
    return [tightened(linearScale(values[0].extent, count, values[0].whole), values[0].extent)];
  return alignedScales(
    values.map(({ extent }) => extent),
    count,
    values.map(({ whole }) => whole),
  );
}

/** The scales and ticks of each group of small multiples. */
function groupAxes(page: Page, plot: Plot, painter: Painter, count: number) {
  return Array.from(Map.groupBy(plot.facets, ({ group }) => group).values(), (facets) => {
    const each = facets.map(painter.values);
    const values = each[0].map((first, axis) => ({
      ...first,
      extent: extentOf(each.flatMap((one) => one[axis].extent)),
    }));
    const scales = scalesOf(values, count, page.chart.settings.log ?? false);
    const ticks = scales.map(({ ticks: places, step }, axis) =>
      places.map((at): Tick => ({ at, label: values[axis].writer.brief(at, step) })),
    );
    return { scales, ticks };
  });
}

/** Draws a plot: its small multiples side by side, each with its axes and the painter's marks. */
export function drawFacets(page: Page, plot: Plot, painter: Painter): Drawing {
  const { horizontal } = painter;
  const { axis, slots, facets } = plot;
  const track = trackOf(axis, slots);
  const shared = facets.every(({ group }) => group === 0);
  const [first, second] = painter.values(facets[0]);
  const titles = [keyTitle(page.chart, axis), page.chart.settings.valueTitle || (shared ? first.title : '')];
  const placeNames = nameAxes(page, titles[horizontal ? 1 : 0], titles[horizontal ? 0 : 1], second?.title);

  const { area, text } = page;
  const columns = columnsFor(facets.length, area, facetAspect(horizontal, track.continuous));
  const rows = Math.ceil(facets.length / columns);
  const rough = horizontal ? (0.75 * area.width) / columns / 90 : (area.height / rows - 40) / 46;
  const groups = groupAxes(page, plot, painter, Math.min(Math.max(Math.floor(rough), horizontal ? 2 : 3), 7));
  const tickDepth = (side: number) =>
    text.widest(groups.flatMap(({ ticks }) => ticks[side]?.map(({ label }) => label) ?? [])) + 10;
  const top =
    (facets.length > 1 || facets[0].label ? HEADING : 0) +
    (horizontal ? 0 : Math.max(painter.headroom ?? 0, 8));
  const heightAbove = (bottom: number) =>
    Math.max((area.height - GAP.y * (rows - 1)) / rows - top - bottom, 10);
  const beside =
    horizontal && labelsBeside(page, axis, slots, track, heightAbove(24), Math.min(area.width * 0.32, 300));
  // Labels that every column would repeat stand once, at the left.
  const gutter = beside ? beside.depth : tickDepth(0);
  const repeats = !horizontal && !shared;
  const right = horizontal
    ? Math.max(painter.headroom ?? 0, tickDepth(0) / 2 - 10)
    : second
      ? tickDepth(1)
      : 12;
  const pitch = (area.width - (repeats ? 0 : gutter) + GAP.x) / columns;
  const width = Math.max(pitch - GAP.x - right - (repeats ? gutter : 0), 10);
  const labels = beside || labelsBelow(page, axis, slots, track, width);
  const bottom = horizontal ? 24 : labels.depth;
  const height = heightAbove(bottom);

  const option = {
    grid: [] as object[],
    xAxis: [] as object[],
    yAxis: [] as object[],
    series: [] as object[],
  };
  facets.forEach((facet, at) => {
    const column = at % columns;
    const y = area.y + Math.floor(at / columns) * (top + height + bottom + GAP.y);
    const box = { x: area.x + gutter + column * pitch, y: y + top, width, height };
    const { scales, ticks } = groups[facet.group];
    const [keyAxes, valueAxes] = horizontal ? [option.yAxis, option.xAxis] : [option.xAxis, option.yAxis];
    const base = valueAxes.length;
    option.grid.push(gridOption(box));
    keyAxes.push({
      ...trackAxis(page, track, labels, !horizontal || column === 0),
      gridIndex: at,
      inverse: horizontal,
    });
    const labelled = horizontal || repeats || column === 0;
    valueAxes.push(
      ...scales.map((scale, side) => ({
        ...valueAxis(page, scale, ticks[side], side === 0, labelled),
        gridIndex: at,
      })),
    );
    const bind = (side: number) =>
      horizontal ? { xAxisIndex: base + side, yAxisIndex: at } : { xAxisIndex: at, yAxisIndex: base + side };
    const stage = { box, horizontal, track, scales, bind };
    option.series.push(probe(stage, at), ...painter.marks(facet, stage));
    decorate(page, plot, facet, stage, y);
  });
  placeNames({
    x: area.x + gutter,
    y: area.y + top,
    width: area.width - gutter - right,
    height: area.height - top - bottom,
  });
  return page.finish(
    option,
    slotTooltip(page, track, horizontal, (facet, slot) => painter.tooltip(facets[facet], slot)),
  );
}

/** Adds a small multiple's heading, its base line, and the ruler by which clicks find its buckets. */
function decorate(
  page: Page,
  { axis, slots }: Plot,
  { label, steps }: Facet,
  stage: Stage,
  top: number,
): void {
  const { box, track, scales, horizontal } = stage;
  const style = { bold: true, color: page.theme.text };
  if (label)
    page.graphics.push(page.text.place(page.text.fit(label, box.width, style), box.x, top + 10, style));
  const base = Math.min(Math.max(scales[0].min, 0), scales[0].max);
  const [[x1, y1], [x2, y2]] = track.extent.map((position) => project(stage, position, base));
  page.graphics.push({
    type: 'line',
    silent: true,
    z: 3,
    shape: { x1, y1, x2, y2 },
    style: { stroke: page.theme.axis },
  });
  const [from, to] = track.extent;
  const keyAt = (x: number, y: number) => {
    const share = horizontal ? (y - box.y) / box.height : (x - box.x) / box.width;
    return slots[slotAt(track, from + share * (to - from))];
  };
  page.rulers.push({ box, dimension: axis, steps, keyAt });
}

/** An invisible series with a point in each slot, so that the tooltip finds slots where no mark is. */
function probe({ track, scales, horizontal, bind }: Stage, facet: number): object {
  const { min } = scales[0];
  const data = track.spans.map((span) => (horizontal ? [min, middleOf(span)] : [middleOf(span), min]));
  return {
    type: 'line',
    id: `probe ${facet}`,
    ...bind(0),
    data,
    symbol: 'none',
    silent: true,
    lineStyle: { opacity: 0 },
  };
}

function slotTooltip(
  page: Page,
  track: Track,
  horizontal: boolean,
  describe: (facet: number, slot: number) => Tooltip,
): object {
  const formatter = (points: { seriesId: string; dataIndex: number }[]) => {
    const found = points.find(({ seriesId }) => seriesId.startsWith('probe '));
    return found ? tooltipHtml(describe(Number(found.seriesId.split(' ')[1]), found.dataIndex)) : '';
  };
  const axisPointer = {
    axis: horizontal ? 'y' : 'x',
    type: track.continuous ? 'line' : 'none',
    snap: true,
    triggerEmphasis: false,
    lineStyle: { color: page.theme.muted, type: 'solid', opacity: 0.5 },
  };
  return { trigger: 'axis', axisPointer, formatter };
}
