import type { NumberWriter } from '../format/numbers.ts';
import type { Page } from './page.ts';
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
import { labelsBelow, labelsBeside, type Track, type TrackLabels } from './track.ts';

/** What one axis of values must hold. */
export interface Values {
  readonly title: string;
  readonly extent: Extent;
  readonly writer: NumberWriter;
  /** Whether its ticks must be integers. */
  readonly whole: boolean;
}

/** What a type of chart asks of its axes. */
export interface Needs {
  readonly horizontal: boolean;
  /** Pixels to keep free past the end of the axis of values, for labels. */
  readonly headroom?: number;
  readonly values: (facet: Facet) => Values[];
}

/** One small multiple's place, and its axes of values. */
export interface Multiple {
  readonly box: Box;
  /** Where its heading starts. */
  readonly top: number;
  readonly scales: readonly Scale[];
  readonly ticks: readonly (readonly Tick[])[];
  /** Labels that every column would repeat stand once, at the left. */
  readonly labelsLeft: boolean;
}

const GAP = { x: 20, y: 10 };
const HEADING = 22;
/** The depth of one line of labels under an axis. */
const ONE_LINE = 24;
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
function groupAxes(page: Page, plot: Plot, needs: Needs, count: number) {
  return Array.from(Map.groupBy(plot.facets, ({ group }) => group).values(), (facets) => {
    const each = facets.map(needs.values);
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

/** Shares the page among a plot's small multiples, with room for the labels of their axes. */
export function layOutMultiples(
  page: Page,
  plot: Plot,
  track: Track,
  needs: Needs,
): { multiples: Multiple[]; labels: TrackLabels } {
  const { area, text } = page;
  const { axis, slots, facets } = plot;
  const { horizontal, headroom = 8 } = needs;
  const columns = columnsFor(facets.length, area, facetAspect(horizontal, track.continuous));
  const rows = Math.ceil(facets.length / columns);
  const steps = horizontal
    ? Math.max(area.width / columns / 120, 2)
    : Math.max((area.height / rows - 40) / 46, 3);
  const groups = groupAxes(page, plot, needs, Math.min(Math.floor(steps), 7));
  const [near, far] = [0, 1].map(
    (side) => text.widest(groups.flatMap(({ ticks }) => ticks[side]?.map(({ label }) => label) ?? [])) + 10,
  );

  const above = (facets[0].label ? HEADING : 0) + (horizontal ? 0 : headroom);
  const heightOver = (below: number) =>
    Math.max((area.height - GAP.y * (rows - 1)) / rows - above - below, 10);
  const beside =
    horizontal &&
    labelsBeside(page, axis, slots, track, heightOver(ONE_LINE), Math.min(area.width * 0.32, 300));
  const left = beside ? beside.depth : near;
  const right = horizontal ? Math.max(headroom, near / 2 - 10) : Math.max(far, 12);
  const repeats = !horizontal && groups.length > 1;
  const pitch = (area.width - (repeats ? 0 : left) + GAP.x) / columns;
  const width = Math.max(pitch - GAP.x - right - (repeats ? left : 0), 10);
  const labels = beside || labelsBelow(page, axis, slots, track, width);
  const below = horizontal ? ONE_LINE : labels.depth;
  const height = heightOver(below);

  const multiples = facets.map(({ group }, at) => {
    const top = area.y + Math.floor(at / columns) * (above + height + below + GAP.y);
    const box = { x: area.x + left + (at % columns) * pitch, y: top + above, width, height };
    return { box, top, ...groups[group], labelsLeft: repeats || at % columns === 0 };
  });
  return { multiples, labels };
}
