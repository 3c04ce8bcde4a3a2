import { keyTitle } from '../chart.ts';
import { gridOption, nameAxes, project, trackAxis, valueAxis, type Projection } from './axes.ts';
import { layOutMultiples, type Needs } from './multiples.ts';
import type { Drawing, Page } from './page.ts';
import type { Facet, Plot } from './plot.ts';
import { tooltipHtml, type Tooltip } from './tooltip.ts';
import { middleOf, slotAt, trackOf, type Track } from './track.ts';

/** Where one small multiple's marks go. */
export interface Stage extends Projection {
  /** Ties a series to the stage's first or second axis of values. */
  readonly bind: (axis: number) => { xAxisIndex: number; yAxisIndex: number };
}

/** What a type of chart adds to the axes that all of them share. */
export interface Painter extends Needs {
  readonly marks: (facet: Facet, stage: Stage) => object[];
  readonly tooltip: (facet: Facet, slot: number) => Tooltip;
}

/** Draws a plot: its small multiples side by side, each with its axes and the painter's marks. */
export function drawFacets(page: Page, plot: Plot, painter: Painter): Drawing {
  const { horizontal } = painter;
  const { axis, slots, facets } = plot;
  const track = trackOf(axis, slots);
  const [first, second] = painter.values(facets[0]);
  const shared = facets.every(({ group }) => group === 0);
  const titles = [keyTitle(page.chart, axis), page.chart.settings.valueTitle || (shared ? first.title : '')];
  const [below, left] = horizontal ? titles.toReversed() : titles;
  const placeNames = nameAxes(page, below, left, second?.title);
  const { multiples, labels } = layOutMultiples(page, plot, track, painter);
  const boxes = multiples.map(({ box }) => box);
  placeNames(boxes);

  const keyAxes: object[] = [];
  const valueAxes: object[] = [];
  const series = multiples.flatMap(({ box, top, scales, ticks, labelsLeft }, gridIndex) => {
    const base = valueAxes.length;
    keyAxes.push({
      ...trackAxis(page, track, labels, !horizontal || labelsLeft),
      gridIndex,
      inverse: horizontal,
    });
    for (const [side, scale] of scales.entries()) {
      valueAxes.push({
        ...valueAxis(page, scale, ticks[side], side === 0, horizontal || labelsLeft),
        gridIndex,
      });
    }
    const bind = (side: number) =>
      horizontal
        ? { xAxisIndex: base + side, yAxisIndex: gridIndex }
        : { xAxisIndex: gridIndex, yAxisIndex: base + side };
    const stage = { box, horizontal, track, scales, bind };
    decorate(page, plot, facets[gridIndex], stage, top);
    return [probe(stage, gridIndex), ...painter.marks(facets[gridIndex], stage)];
  });
  const [xAxis, yAxis] = horizontal ? [valueAxes, keyAxes] : [keyAxes, valueAxes];
  const tooltip = slotTooltip(page, track, horizontal, (facet, slot) => painter.tooltip(facets[facet], slot));
  return page.finish({ grid: boxes.map(gridOption), xAxis, yAxis, series }, tooltip);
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
