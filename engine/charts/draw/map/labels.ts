import type { Point } from '../axes.ts';
import type { Page } from '../page.ts';
import { overlap, type Box } from '../text.ts';

const MOST_LABELS = 60;
const HEIGHT = 14;
const GAP = 4;

/** A dot on the map, and its bucket's name. */
export interface NamedDot {
  readonly label: string;
  readonly at: Point;
  readonly radius: number;
}

/** Where a label may stand: right of its dot, left, above or below. */
function spotsAround({ at: [x, y], radius }: NamedDot, width: number): Box[] {
  return [
    [x + radius + GAP, y - HEIGHT / 2],
    [x - radius - GAP - width, y - HEIGHT / 2],
    [x - width / 2, y - radius - GAP - HEIGHT],
    [x - width / 2, y + radius + GAP],
  ].map(([left, top]) => ({ x: left, y: top, width, height: HEIGHT }));
}

const within = (inner: Box, outer: Box) =>
  inner.x > outer.x &&
  inner.y > outer.y &&
  inner.x + inner.width < outer.x + outer.width &&
  inner.y + inner.height < outer.y + outer.height;

/** Names the first places. A label stays on the map and off the other labels, and off their dots if it can. */
export function labelPlaces({ text, theme, graphics }: Page, map: Box, places: readonly NamedDot[]): void {
  const style = { bold: true, color: theme.text, halo: theme.panel };
  const named = places.slice(0, MOST_LABELS).filter(({ label }) => label);
  const dots = named.map(({ at: [x, y], radius }) => ({
    x: x - radius,
    y: y - radius,
    width: 2 * radius,
    height: 2 * radius,
  }));
  const taken: Box[] = [];
  for (const place of named) {
    const short = text.fit(place.label, 140, style);
    const free = spotsAround(place, text.width(short, style)).filter(
      (spot) => within(spot, map) && !taken.some((other) => overlap(other, spot)),
    );
    const best = free.find((spot) => !dots.some((dot) => overlap(dot, spot))) ?? free.at(0);
    if (!best) continue;
    taken.push(best);
    graphics.push(text.place(short, best.x, best.y + HEIGHT / 2, style));
  }
}
