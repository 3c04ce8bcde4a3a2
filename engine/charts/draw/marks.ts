import { pixelsOf, project, type Point } from './axes.ts';
import type { Stage } from './facets.ts';
import { extentOf, type Extent } from './scale.ts';
import type { Box } from './text.ts';
import { middleOf } from './track.ts';

/** A series' name in the legend, its colour, and its axis of values. */
export interface Ink {
  readonly name: string;
  readonly color: string;
  readonly axis: number;
}

/** A shape that is already in pixels, and the `ref` of what it stands for. */
export interface Shape {
  readonly element: object;
  readonly ref?: number;
}

/** The values that a mark reaches from and to, in each slot. Null is a gap. */
export type Reaches = readonly (Extent | null)[];

const FOCUS = { focus: 'series', blurScope: 'global' };

/** A series of shapes that we have placed ourselves. */
export function shapeSeries(shapes: readonly Shape[], options: object = {}): object {
  return {
    type: 'custom',
    coordinateSystem: 'none',
    data: shapes.map(({ ref }) => ({ value: 0, ref })),
    renderItem: ({ dataIndex }: { dataIndex: number }) => shapes[dataIndex].element,
    progressive: 0,
    ...options,
  };
}

export function boxBetween([x1, y1]: Point, [x2, y2]: Point): Box {
  return { x: Math.min(x1, x2), y: Math.min(y1, y2), width: Math.abs(x2 - x1), height: Math.abs(y2 - y1) };
}

/** The part of a slot that bar number `place` of `places` takes. Bars of a histogram touch, but for a hairline. */
export function laneOf(stage: Stage, [from, to]: Extent, place: number, places: number): Extent {
  const pixel = (stage.track.extent[1] - stage.track.extent[0]) / pixelsOf(stage, stage.track.extent);
  const room = (to - from) / pixel;
  const thickest = stage.horizontal ? 36 : 88;
  const taken = stage.track.continuous
    ? room * (places > 1 ? 0.86 : 1)
    : Math.min(room * 0.74, thickest * places);
  const lane = Math.max(taken / places, 1);
  const start = (room - lane * places) / 2 + place * lane;
  const hairline = lane >= 5 && (stage.track.continuous || places > 1) ? 0.5 : 0;
  return [from + (start + hairline) * pixel, from + (start + lane - hairline) * pixel];
}

/** The slots in runs with no gap: each has a value, and starts where the one before it ends. */
function runsOf({ track }: Stage, present: (slot: number) => boolean): number[][] {
  const runs: number[][] = [];
  track.spans.forEach(([from, to], slot) => {
    if (!present(slot)) return;
    const joins =
      slot > 0 && present(slot - 1) && (from === to || from - track.spans[slot - 1][1] < (to - from) / 2);
    if (joins) runs[runs.length - 1].push(slot);
    else runs.push([slot]);
  });
  return runs;
}

const pathOf = (points: readonly Point[]) =>
  `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}Z`;

function filled(paths: readonly string[], fill: string, opacity: number): Shape[] {
  const element = { type: 'path', shape: { d: paths.join('') }, style: { fill, opacity }, silent: true };
  return paths.length > 0 ? [{ element }] : [];
}

/** Bars too thin to draw one by one, as one shape. Each column of pixels reaches the end of its longest bar. */
export function skylineShapes(
  stage: Stage,
  { color, axis }: Ink,
  reaches: Reaches,
  opacity: number,
): Shape[] {
  const columns = new Map<number, Extent>();
  reaches.forEach((reach, slot) => {
    if (!reach) return;
    const [from, to] = stage.track.spans[slot];
    const [[left, base], [right, end]] = [
      project(stage, from, reach[0], axis),
      project(stage, to, reach[1], axis),
    ];
    for (let x = Math.round(left); x < Math.max(Math.round(right), Math.round(left) + 1); x++) {
      columns.set(x, extentOf([base, end, ...(columns.get(x) ?? [])]));
    }
  });
  const paths = Array.from(
    columns,
    ([x, [top, bottom]]) => `M${x} ${top.toFixed(1)}h1V${bottom.toFixed(1)}h-1Z`,
  );
  return filled(paths, color, opacity);
}

/** A filled area through the middle of each slot, which breaks at gaps. */
export function ribbonShapes(stage: Stage, { color, axis }: Ink, reaches: Reaches, opacity = 1): Shape[] {
  const outlines = runsOf(stage, (slot) => reaches[slot] !== null).map((run) => {
    const edge = (end: number) =>
      run.flatMap((slot) => {
        const span = stage.track.spans[slot];
        const positions = run.length === 1 ? laneOf(stage, span, 0, 1) : [middleOf(span)];
        return positions.map((position) => project(stage, position, reaches[slot]![end], axis));
      });
    return pathOf([...edge(1), ...edge(0).reverse()]);
  });
  return filled(outlines, color, opacity);
}

/** A line that breaks at gaps. Points are marked where there is room, and where no line would show them. */
export function lineSeries(
  stage: Stage,
  { name, color, axis }: Ink,
  values: readonly (number | null)[],
  refOf: (slot: number) => number | undefined,
  joined = true,
): object {
  const roomy = pixelsOf(stage, stage.track.extent) / values.length >= 18;
  const data = runsOf(stage, (slot) => values[slot] !== null).flatMap((run) => {
    const points = run.map((slot) => {
      const value = [middleOf(stage.track.spans[slot]), values[slot]];
      if (stage.horizontal) value.reverse();
      return roomy || run.length === 1 ? { value, ref: refOf(slot), symbol: 'circle' } : value;
    });
    return [...points, [null, null]];
  });
  return {
    type: 'line',
    name,
    ...stage.bind(axis),
    data,
    z: 4,
    clip: false,
    symbol: 'none',
    symbolSize: joined ? 6 : 11,
    itemStyle: { color },
    lineStyle: { color, width: !joined ? 0 : values.length > 400 ? 1.25 : 2, join: 'round' },
    emphasis: FOCUS,
    tooltip: { show: false },
  };
}

export const inkSeries = ({ name, color }: Ink, shapes: readonly Shape[]) =>
  shapeSeries(shapes, { name, itemStyle: { color }, tooltip: { show: false } });
