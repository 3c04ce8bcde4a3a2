import type { Point } from '../axes.ts';
import { extentOf } from '../scale.ts';
import type { Box } from '../text.ts';

export type Place = readonly [lon: number, lat: number];

/** The part of the world that a box shows, in the Mercator projection, in which map tiles are square. */
export interface View {
  readonly box: Box;
  /** Pixels for each degree of longitude. */
  readonly zoom: number;
  readonly west: number;
  readonly east: number;
  readonly south: number;
  readonly north: number;
  readonly pointOf: (place: Place) => Point;
  /** Moves a shape by whole turns to the side of the date line that is in view. */
  readonly nearest: (outline: readonly Place[]) => Place[];
}

const RADIANS = Math.PI / 180;
/** The projection has no poles. */
const LAST_LATITUDE = 85.06;
/** A lone place is shown among this many degrees, so that some coast or border says where it is. */
const AROUND_A_POINT = 14;

function northing(lat: number): number {
  return Math.asinh(Math.tan(Math.min(Math.max(lat, -LAST_LATITUDE), LAST_LATITUDE) * RADIANS)) / RADIANS;
}

const latitudeAt = (y: number) => Math.atan(Math.sinh(y * RADIANS)) / RADIANS;

/** The outline with no jump at the date line: its longitudes may pass 180. */
export function unwrapped(outline: readonly Place[]): Place[] {
  let last = outline[0]?.[0] ?? 0;
  return outline.map(([lon, lat]) => [(last = lon + 360 * Math.round((last - lon) / 360)), lat]);
}

/** The view that holds every place. Places around the Pacific are shown together, across the date line. */
export function viewOf(places: readonly Place[], box: Box): View {
  const usual = extentOf(places.map(([lon]) => lon));
  const pacific = extentOf(places.map(([lon]) => (lon + 360) % 360));
  const [from, to] = pacific[1] - pacific[0] < Math.min(usual[1] - usual[0], 150) ? pacific : usual;
  const [low, high] = extentOf(places.map(([, lat]) => northing(lat)));
  const least = to === from && high === low ? AROUND_A_POINT : 1e-4;
  const zoom = Math.min(
    (box.width * 0.84) / Math.max(to - from, least),
    (box.height * 0.8) / Math.max(high - low, least),
  );
  const [lon, y] = [(from + to) / 2, (low + high) / 2];
  const [halfWidth, halfHeight] = [box.width / zoom / 2, box.height / zoom / 2];
  return {
    box,
    zoom,
    west: lon - halfWidth,
    east: lon + halfWidth,
    south: latitudeAt(y - halfHeight),
    north: latitudeAt(y + halfHeight),
    pointOf: (place) => [
      box.x + (place[0] - lon + halfWidth) * zoom,
      box.y + (y + halfHeight - northing(place[1])) * zoom,
    ],
    nearest: (outline) => {
      const [west, east] = extentOf(outline.map((place) => place[0]));
      const turns = 360 * Math.round((lon - (west + east) / 2) / 360);
      return outline.map((place) => [place[0] + turns, place[1]]);
    },
  };
}
