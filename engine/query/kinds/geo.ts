import { z } from 'zod';
import { decode } from '../../columns/column.ts';
import { arcDistance, EARTH_MEAN_RADIUS, parseDistance } from '../../mapping/geo/distance.ts';
import {
  decodeLatitude,
  decodeLongitude,
  encodeLatitude,
  encodeLongitude,
} from '../../mapping/geo/encoding.ts';
import { normalizeGeoPoint, parseGeoPoint, readGeoPoint, type GeoPoint } from '../../mapping/geo/point.ts';
import { geohashBounds, type CellBounds } from '../../protocol/cells.ts';
import { badRequest } from '../../protocol/errors.ts';
import type { Json, JsonObject } from '../../protocol/json.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { anyJson, number } from '../../protocol/options.ts';
import { checkpoint } from '../../threads/cancel.ts';
import { advanced } from '../../values/open.ts';
import { matchNumberRange, matchWhere } from '../column-matchers.ts';
import { onColumn } from '../field-values.ts';
import { ignoreUnmappedOption } from '../inner-scores.ts';
import { requireSearchable } from '../leaves.ts';
import { matchEvery, nothing } from '../matchers.ts';
import { anyCase, commonOptions, defineQuery, onlyEntry, type Query, type QueryContext } from '../query.ts';

/** A part of the globe, which lies between two latitudes. */
export interface Region {
  readonly south: number;
  readonly north: number;
  holds(lat: number, lon: number): boolean;
}

type ReadPoint = (value: Json) => GeoPoint;

export const geoOptions = () =>
  commonOptions().extend({
    validation_method: anyCase(['strict', 'coerce', 'ignore_malformed'])
      .default('strict')
      .meta({ description: 'What to do with a point that is off the globe.', ...advanced }),
    ignore_unmapped: ignoreUnmappedOption(),
  });

/** The one key that is no option names the field. */
export function inRegion<Shape>(
  options: z.output<ReturnType<typeof geoOptions>>,
  context: QueryContext,
  regionOf: (shape: Shape, readPoint: ReadPoint) => Region,
): Query {
  const { boost: _boost, _name, validation_method, ignore_unmapped, ...fields } = options;
  const [name, shape] = onlyEntry(fields, 'field', context.path);
  const region = regionOf(
    shape as Shape,
    validation_method === 'strict' ? parseGeoPoint : (value) => normalizeGeoPoint(readGeoPoint(value)),
  );
  const field = context.field(name);
  if (!field && (ignore_unmapped || context.index.mapping.field(name))) return nothing;
  if (field?.family !== 'geo') throw badRequest(`[${name}] is not a [geo_point] field`);
  requireSearchable(field);
  return onColumn(field, (column) => {
    const { codes, minors } = column;
    const [south, north] = [region.south, region.north].map((lat) => ({
      value: [lat, 0] as const,
      inclusive: true,
    }));
    const matchers = [
      matchNumberRange({ ...column, minors: undefined }, south, north),
      matchWhere(column, (position) =>
        region.holds(decode(column, codes[position]), minors ? minors[position] : 0),
      ),
    ];
    return matchEvery(matchers);
  });
}

function circle({ lat, lon }: GeoPoint, metres: number): Region {
  const degrees = (metres / EARTH_MEAN_RADIUS) * (180 / Math.PI) + 1e-6;
  return {
    south: lat - degrees,
    north: lat + degrees,
    holds: (otherLat, otherLon) => arcDistance(lat, lon, otherLat, otherLon) <= metres,
  };
}

export const geoDistance = defineQuery({
  summary: 'Matches points within a distance of one.',
  fields: ['geo'],
  example: { distance: '200km', location: { lat: 51.5, lon: -0.1 } },
  options: () =>
    geoOptions()
      .extend({
        distance: z.union([z.number(), z.string()]).describe('The radius, such as 12km.'),
        distance_type: anyCase(['arc', 'plane'])
          .optional()
          .meta({ description: 'Has no effect: distances are along the globe.', ...advanced }),
      })
      .catchall(anyJson()),
  compile({ distance, distance_type: _type, ...options }, context) {
    const metres = parseDistance(distance);
    if (!(metres > 0)) throw badRequest('[distance] must be more than 0');
    return inRegion(options, context, (centre: Json, readPoint) => circle(readPoint(centre), metres));
  },
});

export const boxOptions = () => {
  const [corner, side] = [anyJson().optional(), number().optional()];
  const corners = { top_left: corner, bottom_right: corner, top_right: corner, bottom_left: corner };
  return z.strictObject({
    ...corners,
    top: side,
    left: side,
    bottom: side,
    right: side,
    wkt: z.string().optional(),
  });
};

type Box = z.output<ReturnType<typeof boxOptions>>;

function sidesOf(box: Box): Partial<Record<'top' | 'left' | 'bottom' | 'right', number>> {
  const sides = { ...box };
  if (box.wkt !== undefined) {
    const numbers = /^\s*bbox\s*\(([^()]*)\)\s*$/i.exec(box.wkt)?.[1].split(',').map(Number);
    if (numbers?.length !== 4) throw badRequest('[wkt] is written as BBOX (west, east, north, south)');
    [sides.left, sides.right, sides.top, sides.bottom] = numbers;
  }
  for (const level of ['top', 'bottom'] as const) {
    for (const side of ['left', 'right'] as const) {
      const corner = box[`${level}_${side}`];
      if (corner === undefined) continue;
      // A geohash stands for its whole cell.
      const cell = typeof corner === 'string' ? geohashBounds(corner) : undefined;
      sides[level] = cell?.[level === 'top' ? 'north' : 'south'] ?? readGeoPoint(corner).lat;
      sides[side] = cell?.[side === 'left' ? 'west' : 'east'] ?? readGeoPoint(corner).lon;
    }
  }
  return sides;
}

export function boundsOf(box: Box): CellBounds {
  const { top, left, bottom, right } = sidesOf(box);
  if (top === undefined || left === undefined || bottom === undefined || right === undefined) {
    throw badRequest('a box needs two opposite corners, its four sides, or [wkt]');
  }
  if (top < bottom) throw badRequest(`the top of the box, [${top}], is below its bottom, [${bottom}]`);
  return { north: top, west: left, south: bottom, east: right };
}

/** The sides are put on the grid of the stored points, so that a point on an edge is inside. */
function rectangle(box: Box, readPoint: ReadPoint): Region {
  const { north: top, west: left, south: bottom, east: right } = boundsOf(box);
  const corners = [readPoint([left, top]), readPoint([right, bottom])];
  const [north, south] = corners.map(({ lat }) => decodeLatitude(encodeLatitude(lat)));
  const [west, east] = corners.map(({ lon }) => decodeLongitude(encodeLongitude(lon)));
  const isAround = right - left >= 360;
  const spans = (lon: number) =>
    isAround || (west <= east ? lon >= west && lon <= east : lon >= west || lon <= east);
  return { south, north, holds: (lat, lon) => lat >= south && lat <= north && spans(lon) };
}

export const geoBoundingBox = defineQuery({
  summary: 'Matches points in a box, which may cross the date line.',
  fields: ['geo'],
  example: { location: { top_left: { lat: 60, lon: -10 }, bottom_right: { lat: 40, lon: 20 } } },
  options: () => geoOptions().catchall(boxOptions()),
  compile: (options, context) => inRegion(options, context, rectangle),
});

/** A point is inside when a line due east from it crosses an odd number of edges. */
function polygon({ points }: JsonObject, readPoint: ReadPoint): Region {
  const corners = (points as Json[]).map(readPoint);
  checkLimit('termsInQuery', corners.length);
  if (new Set(corners.map(({ lat, lon }) => `${lat} ${lon}`)).size < 3)
    throw badRequest('a polygon needs three different [points]');
  const latitudes = corners.map(({ lat }) => lat).sort((a, b) => a - b);
  return {
    south: latitudes[0],
    north: latitudes[latitudes.length - 1],
    holds(lat, lon) {
      checkpoint();
      let isInside = false;
      let from = corners[corners.length - 1];
      for (const to of corners) {
        const straddles = from.lat > lat !== to.lat > lat;
        if (straddles && lon < from.lon + ((to.lon - from.lon) * (lat - from.lat)) / (to.lat - from.lat))
          isInside = !isInside;
        from = to;
      }
      return isInside;
    },
  };
}

export const geoPolygon = defineQuery({
  summary: 'Matches points in a polygon.',
  fields: ['geo'],
  example: { location: { points: ['60,-10', '60,20', '40,5'] } },
  options: () => geoOptions().catchall(z.strictObject({ points: z.array(anyJson()) })),
  compile: (options, context) => inRegion(options, context, polygon),
});
