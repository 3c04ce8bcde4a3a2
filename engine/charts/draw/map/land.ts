import { feature } from 'topojson-client';
import type { Point } from '../axes.ts';
import type { Shape } from '../marks.ts';
import type { Page } from '../page.ts';
import { extentOf, multiples, roundStep } from '../scale.ts';
import { rectangle, type Box } from '../text.ts';
import { unwrapped, type Place, type View } from './view.ts';

type Topology = Parameters<typeof feature>[0];
type Countries = Extract<Topology['objects'][string], { type: 'GeometryCollection' }>;

/** From this many pixels for a degree, the coarse outlines look angular. */
const DETAILED = 9;

const outlines = new Map<boolean, Promise<Place[][]>>();

async function loadOutlines(detailed: boolean): Promise<Place[][]> {
  const atlas = await (detailed ? import('./atlas-detailed.ts') : import('./atlas.ts'));
  const topology = atlas.default as unknown as Topology;
  return feature(topology, topology.objects.countries as Countries).features.flatMap(
    ({ geometry, properties }) => {
      // Mercator would give it a quarter of the map.
      if (Object.values(properties ?? {}).includes('Antarctica')) return [];
      const polygons =
        geometry.type === 'Polygon'
          ? [geometry.coordinates]
          : geometry.type === 'MultiPolygon'
            ? geometry.coordinates
            : [];
      return polygons.map(([ring]) => unwrapped(ring.map(([lon, lat]) => [lon, lat])));
    },
  );
}

/** The sides of the box that a point is beyond, as bits. */
function sidesBeyond({ x, y, width, height }: Box, [across, down]: Point): number {
  return (
    (across < x ? 1 : 0) | (across > x + width ? 2 : 0) | (down < y ? 4 : 0) | (down > y + height ? 8 : 0)
  );
}

/** An SVG path without the points that cannot be seen: too near the last, or among others beyond one side. */
function pathOf(box: Box, points: readonly Point[]): string {
  const sides = points.map((point) => sidesBeyond(box, point));
  if (sides.reduce((all, one) => all & one) !== 0) return '';
  let last = 0;
  const kept = points.filter(([x, y], at) => {
    const hidden = at > 0 && (sides[last] & sides[at] & sides[at + 1]) !== 0;
    const near = at > 0 && Math.abs(x - points[last][0]) + Math.abs(y - points[last][1]) < 1;
    if (!hidden && !near) last = at;
    return last === at;
  });
  return kept.length < 3 ? '' : `M${kept.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}Z`;
}

/** Puts the sea and the degrees along two edges on the page, and returns the countries. */
export async function drawLand(page: Page, view: View): Promise<Shape> {
  const { box } = view;
  const detailed = view.zoom >= DETAILED;
  if (!outlines.has(detailed)) outlines.set(detailed, loadOutlines(detailed));
  const paths = (await outlines.get(detailed)!).flatMap((ring) => {
    const [west, east] = extentOf(ring.map(([lon]) => lon));
    const turns = [-360, 0, 360].filter((turn) => west + turn < view.east && east + turn > view.west);
    return turns.map((turn) =>
      pathOf(
        box,
        ring.map(([lon, lat]) => view.pointOf([lon + turn, lat])),
      ),
    );
  });
  const style = { fill: page.theme.land, stroke: page.theme.panel, lineWidth: 0.8, lineJoin: 'round' };
  page.graphics.push(rectangle(box, page.theme.panel, 6));
  drawDegrees(page, view);
  const clipPath = { type: 'rect', shape: { ...box, r: 6 } };
  return { element: { type: 'path', shape: { d: paths.join('') }, style, clipPath, silent: true } };
}

function drawDegrees({ text, graphics }: Page, { box, west, east, south, north, pointOf }: View): void {
  const degrees = (from: number, to: number, count: number) => {
    const rough = (to - from) / count;
    const step = rough > 20 ? 30 * Math.ceil(rough / 30) : roundStep(rough);
    return multiples(Math.ceil(from / step), Math.floor(to / step), step);
  };
  const name = (value: number, [below, above]: string) =>
    `${Number(Math.abs(value).toFixed(7))}°${value % 180 === 0 ? '' : value < 0 ? below : above}`;
  for (const lon of degrees(west, east, box.width / 130)) {
    const [x] = pointOf([lon, 0]);
    const label = name(lon - 360 * Math.round(lon / 360), 'WE');
    if (x > box.x + 60 && x < box.x + box.width - 30)
      graphics.push(text.place(label, x, box.y + box.height - 10, { size: 10, align: 'center' }));
  }
  for (const lat of degrees(south, north, box.height / 100)) {
    const [, y] = pointOf([0, lat]);
    if (y > box.y + 10 && y < box.y + box.height - 24)
      graphics.push(text.place(name(lat, 'SN'), box.x + 6, y, { size: 10 }));
  }
}
