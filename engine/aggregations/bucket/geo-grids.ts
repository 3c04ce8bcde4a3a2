import { z } from 'zod';
import { parseDistance } from '../../mapping/geo/distance.ts';
import { lazyLibrary } from '../../mapping/library.ts';
import * as cells from '../../protocol/cells.ts';
import { integer } from '../../protocol/options.ts';
import { defineAggregation } from '../framework/kind.ts';
import { POINTS } from '../metric/geo-bounds.ts';
import { gridCollector, gridOptions, type Grid } from './geo-grids/grid.ts';

const h3 = lazyLibrary<typeof import('h3-js')>('h3-js');

const MAX_HEX_RESOLUTION = 15;
const METRES_PER_DEGREE = 111_320;
const ABOUT = { role: 'bucket', shape: 'geo-buckets', fields: POINTS } as const;

/** The coarsest precision whose cells are no more than `metres` across. */
function precisionWithin(metres: number): number {
  for (let precision = 1; precision < cells.MAX_GEOHASH_PRECISION; precision++) {
    const { north, south, east, west } = cells.geohashCellBounds(0, 0, precision);
    if (Math.hypot(north - south, east - west) * METRES_PER_DEGREE <= metres) return precision;
  }
  return cells.MAX_GEOHASH_PRECISION;
}

export const geohashGrid = defineAggregation({
  ...ABOUT,
  summary: 'A bucket for each geohash cell that holds points.',
  example: { field: 'location', precision: 3 },
  options: () =>
    gridOptions().extend({
      precision: z
        .union([
          integer(1, cells.MAX_GEOHASH_PRECISION),
          z.string().regex(/[a-z]$/i, 'expected 1 to 12, or a distance'),
        ])
        .default(5)
        .describe('The length of a geohash, from 1 to 12, or a distance such as 10km.'),
    }),
  collector(options, context) {
    const precision =
      typeof options.precision === 'number'
        ? options.precision
        : precisionWithin(parseDistance(options.precision));
    const grid: Grid = {
      locate(lat, lon, cell) {
        cell[0] = cells.geohashX(lon, precision);
        cell[1] = cells.geohashY(lat, precision);
      },
      key: (x, y) => cells.geohashKey(x, y, precision),
      bounds: (x, y) => cells.geohashCellBounds(x, y, precision),
    };
    return gridCollector(grid, options, context);
  },
});

export const geotileGrid = defineAggregation({
  ...ABOUT,
  summary: 'A bucket for each map tile that holds points.',
  example: { field: 'location', precision: 5 },
  options: () =>
    gridOptions().extend({
      precision: integer(0, cells.MAX_TILE_ZOOM).default(7).describe('The zoom, from 0 to 29.'),
    }),
  collector({ precision: zoom, ...options }, context) {
    const grid: Grid = {
      locate(lat, lon, cell) {
        cell[0] = cells.tileX(lon, zoom);
        cell[1] = cells.tileY(lat, zoom);
      },
      key: (x, y) => cells.tileKey(x, y, zoom),
      bounds: (x, y) => cells.tileCellBounds(x, y, zoom),
    };
    return gridCollector(grid, options, context);
  },
});

/** The box around a hexagon. Its west is beyond its east if it crosses the date line. */
function hexagonBounds(key: string, precision: number): cells.CellBounds {
  const corners = h3().cellToBoundary(key);
  const [lats, lons] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const poles = [-90, 90].filter((lat) => h3().latLngToCell(lat, 0, precision) === key);
  const [south, north] = [Math.min(...lats, ...poles), Math.max(...lats, ...poles)];
  if (poles.length > 0) return { south, north, west: -180, east: 180 };
  const [west, east] = [Math.min(...lons), Math.max(...lons)];
  if (east - west <= 180) return { south, north, west, east };
  const [eastern, western] = [lons.filter((lon) => lon > 0), lons.filter((lon) => lon < 0)];
  return { south, north, west: Math.min(...eastern), east: Math.max(...western) };
}

export const geohexGrid = defineAggregation({
  ...ABOUT,
  summary: 'A bucket for each H3 hexagon that holds points.',
  example: { field: 'location', precision: 2 },
  options: () =>
    gridOptions().extend({
      precision: integer(0, MAX_HEX_RESOLUTION).default(6).describe('The resolution, from 0 to 15.'),
    }),
  collector({ precision, ...options }, context) {
    const key = (lower: number, upper: number) => h3().splitLongToH3Index(lower, upper);
    const grid: Grid = {
      locate: (lat, lon, cell) => cell.set(h3().h3IndexToSplitLong(h3().latLngToCell(lat, lon, precision))),
      key,
      bounds: (lower, upper) => hexagonBounds(key(lower, upper), precision),
    };
    return gridCollector(grid, options, context);
  },
});
