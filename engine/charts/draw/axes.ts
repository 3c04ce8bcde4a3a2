import type { Page } from './page.ts';
import { extentOf, shareOf, type Extent, type Scale } from './scale.ts';
import { LINE_HEIGHT, type Box } from './text.ts';
import type { Tick } from './ticks.ts';
import { SLANT_DEGREES, type Track, type TrackLabels } from './track.ts';

/** Turns a place on the axis of buckets and a value into pixels. */
export interface Projection {
  readonly box: Box;
  readonly horizontal: boolean;
  readonly track: Track;
  readonly scales: readonly Scale[];
}

export type Point = [x: number, y: number];

const trackShare = ({ extent: [from, to] }: Track, position: number) => (position - from) / (to - from);

export function project(
  { box, horizontal, track, scales }: Projection,
  position: number,
  value: number,
  axis = 0,
): Point {
  const along = trackShare(track, position);
  const up = shareOf(scales[axis], value);
  if (horizontal) return [box.x + up * box.width, box.y + along * box.height];
  return [box.x + along * box.width, box.y + (1 - up) * box.height];
}

/** How many pixels a stretch of the axis of buckets takes. */
export function pixelsOf({ box, horizontal, track }: Projection, [from, to]: Extent): number {
  return (trackShare(track, to) - trackShare(track, from)) * (horizontal ? box.height : box.width);
}

/** The least box that holds the points. */
export function boundsOf(points: readonly Point[]): Box {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => extentOf(points.map((point) => point[axis])));
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function gridOption({ x, y, width, height }: Box) {
  return { left: x, top: y, width, height, outerBoundsMode: 'none' };
}

/** ECharts would put its own ticks in UTC, and at its own idea of round. These are exactly `ticks`. */
function axisOption(page: Page, [min, max]: Extent, ticks: readonly Tick[]) {
  const labels = new Map(ticks.map(({ at, label }) => [at, label]));
  const customValues = [...labels.keys()];
  return {
    type: 'value',
    min,
    max,
    containShape: false,
    axisLine: { show: false, onZero: false, lineStyle: { color: page.theme.axis } },
    axisTick: { show: false, customValues, length: 4, lineStyle: { color: page.theme.axis } },
    splitLine: { show: false, lineStyle: { color: page.theme.grid } },
    axisLabel: {
      customValues,
      formatter: (at: number) => labels.get(at) ?? '',
      color: page.theme.muted,
      fontFamily: page.look.font,
      fontSize: 12,
      lineHeight: LINE_HEIGHT,
      textMargin: 0,
      showMinLabel: true,
      showMaxLabel: true,
    },
  };
}

export function trackAxis(page: Page, track: Track, { ticks, slanted }: TrackLabels, labelled = true) {
  const axis = axisOption(page, track.extent, ticks);
  const color = track.continuous ? page.theme.muted : page.theme.text;
  return {
    ...axis,
    axisTick: { ...axis.axisTick, show: track.continuous },
    axisLabel: { ...axis.axisLabel, show: labelled, color, rotate: slanted ? SLANT_DEGREES : 0 },
  };
}

export function valueAxis(page: Page, scale: Scale, ticks: readonly Tick[], ruled: boolean, labelled = true) {
  const axis = axisOption(page, [scale.min, scale.max], ticks);
  return {
    ...axis,
    type: scale.step === undefined ? 'log' : 'value',
    splitLine: { ...axis.splitLine, show: ruled },
    axisLabel: { ...axis.axisLabel, show: labelled },
    axisPointer: { show: false },
  };
}

/** Names the axes at the edges of the page, and takes their room from it. */
export function nameAxes(
  page: Page,
  below: string,
  left: string,
  right = '',
): (plots: readonly Box[]) => void {
  const { text } = page;
  const bottom = below ? page.takeBottom(20) + 12 : 0;
  const { x, width } = page.area;
  const [before, after] = [left ? 22 : 0, right ? 22 : 0];
  page.area = { ...page.area, x: x + before, width: width - before - after };
  return (plots) => {
    const around = boundsOf(
      plots.flatMap((box): Point[] => [
        [box.x, box.y],
        [box.x + box.width, box.y + box.height],
      ]),
    );
    const style = { align: 'center', color: page.theme.muted } as const;
    if (below)
      page.graphics.push(
        text.place(text.fit(below, around.width), around.x + around.width / 2, bottom, style),
      );
    for (const [name, at] of [
      [left, x + 6],
      [right, x + width - 6],
    ] as const) {
      if (name)
        page.graphics.push(
          text.place(text.fit(name, around.height + 20), at, around.y + around.height / 2, {
            ...style,
            upright: true,
          }),
        );
    }
  };
}
