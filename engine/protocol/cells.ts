/** The cells of the geohash and map tile grids. A cell is a column `x` and a row `y` at some precision. */

export interface CellBounds {
  readonly south: number;
  readonly north: number;
  readonly west: number;
  readonly east: number;
}

export const MAX_GEOHASH_PRECISION = 12;
export const MAX_TILE_ZOOM = 29;

const BASE_32 = '0123456789bcdefghjkmnpqrstuvwxyz';

/** Which of `count` equal parts holds `share`, a number from 0 to 1. */
const part = (share: number, count: number) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));

/** A geohash's five bits a character alternate between the axes, longitude first. */
const columnBits = (precision: number) => (5 * precision + 1) >> 1;
const rowBits = (precision: number) => (5 * precision) >> 1;

/** Counted from the west; under 2^30. */
export function geohashX(lon: number, precision: number): number {
  return part((lon + 180) / 360, 1 << columnBits(precision));
}

/** Counted from the south; under 2^30. */
export function geohashY(lat: number, precision: number): number {
  return part((lat + 90) / 180, 1 << rowBits(precision));
}

export function geohashKey(x: number, y: number, precision: number): string {
  let xBits = columnBits(precision);
  let yBits = rowBits(precision);
  let key = '';
  for (let bit = 0, digit = 0; bit < 5 * precision; bit++) {
    digit = (digit << 1) | ((bit % 2 === 0 ? x >> --xBits : y >> --yBits) & 1);
    if (bit % 5 === 4) key += BASE_32[digit & 31];
  }
  return key;
}

export function geohash(lat: number, lon: number, precision = MAX_GEOHASH_PRECISION): string {
  return geohashKey(geohashX(lon, precision), geohashY(lat, precision), precision);
}

export function geohashCellBounds(x: number, y: number, precision: number): CellBounds {
  const width = 360 / 2 ** columnBits(precision);
  const height = 180 / 2 ** rowBits(precision);
  return {
    south: y * height - 90,
    north: (y + 1) * height - 90,
    west: x * width - 180,
    east: (x + 1) * width - 180,
  };
}

/** Undefined for text that is no geohash. Characters after the twelfth are ignored. */
export function geohashBounds(key: string): CellBounds | undefined {
  if (!/^[\db-hjkmnp-z]+$/.test(key)) return undefined;
  const precision = Math.min(key.length, MAX_GEOHASH_PRECISION);
  let x = 0;
  let y = 0;
  for (let bit = 0; bit < 5 * precision; bit++) {
    const value = (BASE_32.indexOf(key[Math.floor(bit / 5)]) >> (4 - (bit % 5))) & 1;
    if (bit % 2 === 0) x = (x << 1) | value;
    else y = (y << 1) | value;
  }
  return geohashCellBounds(x, y, precision);
}

/** Counted from the west. */
export function tileX(lon: number, zoom: number): number {
  return part((lon + 180) / 360, 1 << zoom);
}

/** Counted from the north, in the Web Mercator projection. The polar caps fall in the outermost rows. */
export function tileY(lat: number, zoom: number): number {
  const sine = Math.sin((lat * Math.PI) / 180);
  return part(0.5 - Math.log((1 + sine) / (1 - sine)) / (4 * Math.PI), 1 << zoom);
}

export function tileKey(x: number, y: number, zoom: number): string {
  return `${zoom}/${x}/${y}`;
}

/** Reads `zoom/x/y`, if it names a tile. */
export function parseTileKey(key: string): { x: number; y: number; zoom: number } | undefined {
  if (!/^\d+\/\d+\/\d+$/.test(key)) return undefined;
  const [zoom, x, y] = key.split('/').map(Number);
  return zoom <= MAX_TILE_ZOOM && Math.max(x, y) < 2 ** zoom ? { x, y, zoom } : undefined;
}

export function tileCellBounds(x: number, y: number, zoom: number): CellBounds {
  const lon = (column: number) => (column / 2 ** zoom) * 360 - 180;
  const lat = (row: number) => (Math.atan(Math.sinh(Math.PI * (1 - (2 * row) / 2 ** zoom))) * 180) / Math.PI;
  return { south: lat(y + 1), north: lat(y), west: lon(x), east: lon(x + 1) };
}

export function tileBounds(key: string): CellBounds | undefined {
  const tile = parseTileKey(key);
  return tile && tileCellBounds(tile.x, tile.y, tile.zoom);
}
