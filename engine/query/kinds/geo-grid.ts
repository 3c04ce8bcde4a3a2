import { z } from 'zod';
import { lazyLibrary } from '../../mapping/library.ts';
import {
  geohash,
  geohashBounds,
  MAX_GEOHASH_PRECISION,
  parseTileKey,
  tileCellBounds,
  tileX,
  tileY,
} from '../../protocol/cells.ts';
import { badRequest } from '../../protocol/errors.ts';
import { defineQuery, onlyEntry } from '../query.ts';
import { geoOptions, inRegion, type Region } from './geo.ts';

/** Degrees by which a cell's latitudes are widened, since the grid's own arithmetic decides a point on an edge. */
const SLACK = 1e-6;
const KILOMETRES_IN_A_DEGREE = 111;

const loadH3 = lazyLibrary<typeof import('h3-js')>('h3-js');

function geohashCell(key: string): Region | undefined {
  const bounds = key.length <= MAX_GEOHASH_PRECISION ? geohashBounds(key) : undefined;
  const holds = (lat: number, lon: number) => geohash(lat, lon, key.length) === key;
  return bounds && { south: bounds.south - SLACK, north: bounds.north + SLACK, holds };
}

function tileCell(key: string): Region | undefined {
  const tile = parseTileKey(key);
  if (!tile) return undefined;
  const { x, y, zoom } = tile;
  const { south, north } = tileCellBounds(x, y, zoom);
  return {
    south: y === 2 ** zoom - 1 ? -90 : south - SLACK,
    north: y === 0 ? 90 : north + SLACK,
    holds: (lat, lon) => tileX(lon, zoom) === x && tileY(lat, zoom) === y,
  };
}

function hexCell(key: string): Region | undefined {
  const h3 = loadH3();
  if (!h3.isValidCell(key)) return undefined;
  const [cell, resolution] = [key.toLowerCase(), h3.getResolution(key)];
  const [middle] = h3.cellToLatLng(key);
  // No corner is twice the average edge from the middle.
  const reach = (2 * h3.getHexagonEdgeLengthAvg(resolution, 'km')) / KILOMETRES_IN_A_DEGREE;
  return {
    south: middle - reach,
    north: middle + reach,
    holds: (lat, lon) => h3.latLngToCell(lat, lon, resolution) === cell,
  };
}

const GRIDS = { geohash: geohashCell, geotile: tileCell, geohex: hexCell };

export const geoGrid = defineQuery({
  summary: 'Matches the points that a grid aggregation puts in one cell.',
  fields: ['geo'],
  example: { location: { geotile: '4/8/5' } },
  options: () => {
    const key = z.string().optional();
    return geoOptions().catchall(z.strictObject({ geohash: key, geotile: key, geohex: key }));
  },
  compile: (options, context) =>
    inRegion(options, context, (cell: Record<string, string>) => {
      const [grid] = onlyEntry(cell, 'grid', context.path);
      const region = GRIDS[grid as keyof typeof GRIDS](cell[grid]);
      if (!region) throw badRequest(`[${cell[grid]}] is not a [${grid}] cell`);
      return region;
    }),
});
