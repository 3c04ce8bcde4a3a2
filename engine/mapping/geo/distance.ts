import { badRequest } from '../../protocol/errors.ts';

/** In metres, of the WGS 84 ellipsoid. */
export const EARTH_MEAN_RADIUS = 6_371_008.7714;

const RADIANS = Math.PI / 180;

const UNITS: readonly (readonly [metres: number, ...names: string[]])[] = [
  [0.001, 'mm', 'millimeters'],
  [0.01, 'cm', 'centimeters'],
  [1, 'm', 'meters'],
  [1000, 'km', 'kilometers'],
  [0.0254, 'in', 'inch'],
  [0.3048, 'ft', 'feet'],
  [0.9144, 'yd', 'yards'],
  [1609.344, 'mi', 'miles'],
  [1852, 'NM', 'nmi', 'nauticalmiles'],
];

export function metresPer(unit: string): number {
  const found = UNITS.find((entry) => entry.includes(unit));
  if (found) return found[0];
  throw badRequest(
    `unknown distance unit [${unit}]; use one of [${UNITS.map(([, name]) => name).join(', ')}]`,
  );
}

/** `12km`, or a number of `defaultUnit`, in metres. */
export function parseDistance(distance: string | number, defaultUnit = 'm'): number {
  if (typeof distance === 'number') return distance * metresPer(defaultUnit);
  const match = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)\s*([A-Za-z]*)$/.exec(distance.trim());
  if (!match) throw badRequest(`failed to parse distance [${distance}]; expected one such as [12km]`);
  return Number(match[1]) * metresPer(match[2] || defaultUnit);
}

/** Metres along a great circle, by the haversine formula. */
export function arcDistance(lat1: number, lon1: number, lat2: number, lon2: number): number {
  const northward = Math.sin(((lat2 - lat1) * RADIANS) / 2);
  const eastward = Math.sin(((lon2 - lon1) * RADIANS) / 2);
  const haversine = northward ** 2 + Math.cos(lat1 * RADIANS) * Math.cos(lat2 * RADIANS) * eastward ** 2;
  return 2 * EARTH_MEAN_RADIUS * Math.asin(Math.min(1, Math.sqrt(haversine)));
}

/** Metres on a flat map scaled at the mean latitude: cheaper, and close over short distances. */
export function planeDistance(lat1: number, lon1: number, lat2: number, lon2: number): number {
  const x = (lon2 - lon1) * RADIANS * Math.cos(((lat1 + lat2) / 2) * RADIANS);
  const y = (lat2 - lat1) * RADIANS;
  return Math.sqrt(x * x + y * y) * EARTH_MEAN_RADIUS;
}
