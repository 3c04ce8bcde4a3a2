import { isContinuous, type Dimension, type Key } from '../answer/model.ts';
import type { Page } from './page.ts';
import { extentOf, type Extent } from './scale.ts';
import { LINE_HEIGHT } from './text.ts';
import { numberTicks, timeTicks, type Tick } from './ticks.ts';

/** The axis of buckets. A term takes one unit of it, and an interval its true length. */
export interface Track {
  readonly continuous: boolean;
  readonly spans: readonly Extent[];
  readonly extent: Extent;
}

export interface TrackLabels {
  readonly ticks: readonly Tick[];
  /** How many pixels they take across the axis. */
  readonly depth: number;
  readonly slanted: boolean;
}

export const SLANT_DEGREES = 40;
const SLANTED_LABEL = 110;

export const middleOf = ([from, to]: Extent) => from + (to - from) / 2;

/** The one axis of numbers that no bucket aggregation makes. */
const isPercentiles = ({ node }: Dimension) => node.shape === 'percentiles';

export function trackOf(dimension: Dimension, slots: readonly Key[]): Track {
  const continuous = isContinuous(dimension);
  const spans = slots.map(({ span }, at): Extent => (continuous && span ? span : [at, at + 1]));
  const [from, to] = continuous && isPercentiles(dimension) ? [0, 100] : extentOf(spans.flat());
  // A lone interval would fill the chart like a wall.
  const margin = to === from ? 1 : continuous && spans.length === 1 ? to - from : 0;
  return { continuous, spans, extent: [from - margin, to + margin] };
}

/** The index of the slot that holds a position, or else of the nearest. */
export function slotAt({ spans }: Track, position: number): number {
  const distances = spans.map(([from, to]) => Math.max(from - position, position - to));
  return distances.indexOf(extentOf(distances)[0]);
}

/** A tick at each percentile that has room, the highest first, since the tail is what is asked about. */
function percentileTicks({ text }: Page, { spans }: Track, length: number): Tick[] {
  let free = Infinity;
  return spans.toReversed().flatMap(([at]) => {
    const [x, half] = [(at * length) / 100, text.width(String(at)) / 2 + 3];
    if (x + half > free) return [];
    free = x - half;
    return [{ at, label: String(at) }];
  });
}

function roundTicks(
  page: Page,
  dimension: Dimension,
  track: Track,
  length: number,
  upright: boolean,
): Tick[] {
  const width = track.spans[0][1] - track.spans[0][0];
  const even = dimension.node.options.interval !== undefined;
  if (isPercentiles(dimension)) return percentileTicks(page, track, length);
  for (let count = Math.max(length / (upright ? 36 : 64), 1); ; count *= 0.75) {
    const ticks =
      dimension.scale === 'time'
        ? timeTicks(track.extent, count, width, page.chart.frame.zone)
        : numberTicks(track.extent, count, even ? width : 0);
    const widest = page.text.widest(ticks.flatMap(({ label }) => label.split('\n')));
    const gap =
      ticks.length > 1
        ? ((ticks[1].at - ticks[0].at) / (track.extent[1] - track.extent[0])) * length
        : Infinity;
    if (upright || count < 1 || widest + 12 <= gap) return ticks;
  }
}

/** Every `stride`th label, where there is no room for them all. */
function thinned(slots: readonly Key[], stride: number, write: (label: string) => string): Tick[] {
  return slots.flatMap(({ label }, at) => (at % stride === 0 ? [{ at: at + 0.5, label: write(label) }] : []));
}

/** Labels for an axis of `length` pixels that runs along the bottom: level, on two lines, or slanted. */
export function labelsBelow(
  page: Page,
  dimension: Dimension,
  slots: readonly Key[],
  track: Track,
  length: number,
): TrackLabels {
  const { text } = page;
  const level = (ticks: Tick[]) => {
    const lines = ticks.some(({ label }) => label.includes('\n')) ? 2 : 1;
    return { ticks, depth: lines * LINE_HEIGHT + 8, slanted: false };
  };
  if (track.continuous) return level(roundTicks(page, dimension, track, length, false));
  const room = length / slots.length - 8;
  if (room >= 8) {
    const wrapped = thinned(slots, 1, (label) => text.wrap(label, room, 2).join('\n'));
    if (room >= SLANTED_LABEL || !wrapped.some(({ label }) => label.includes('…'))) return level(wrapped);
  }
  const longest = Math.min(SLANTED_LABEL, page.area.height / 3);
  // The first labels lean out to the left, over the room that the other axis leaves them.
  const reach = (at: number) =>
    (40 + (at * length) / slots.length) / Math.cos((SLANT_DEGREES * Math.PI) / 180);
  const ticks = thinned(slots, Math.ceil((26 * slots.length) / length), (label) => label).map(
    ({ at, label }) => ({
      at,
      label: text.fit(label, Math.min(longest, reach(at))),
    }),
  );
  const depth = text.widest(ticks.map(({ label }) => label)) * Math.sin((SLANT_DEGREES * Math.PI) / 180) + 20;
  return { ticks, depth, slanted: true };
}

/** Labels at most `room` pixels wide, for an axis of `length` pixels that runs down the side. */
export function labelsBeside(
  page: Page,
  dimension: Dimension,
  slots: readonly Key[],
  track: Track,
  length: number,
  room: number,
): TrackLabels {
  const ticks = track.continuous
    ? roundTicks(page, dimension, track, length, true).map(({ at, label }) => ({
        at,
        label: label.replace('\n', ' '),
      }))
    : thinned(slots, Math.ceil((13 * slots.length) / length), (label) => page.text.fit(label, room));
  return { ticks, depth: page.text.widest(ticks.map(({ label }) => label)) + 10, slanted: false };
}
