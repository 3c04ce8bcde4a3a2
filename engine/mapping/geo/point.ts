import { geohashBounds } from '../../protocol/cells.ts';
import { badRequest } from '../../protocol/errors.ts';
import { isJsonObject, stringifyJson, type Json, type JsonObject } from '../../protocol/json.ts';
import { DECIMAL } from '../decimal.ts';

/** In degrees. */
export interface GeoPoint {
  readonly lat: number;
  readonly lon: number;
}

const WKT_POINT = /^\s*point\s*(?:z\s*)?\(([^()]*)\)\s*$/i;

function degrees(value: Json | undefined): number {
  if (typeof value === 'string') return DECIMAL.test(value.trim()) ? Number(value) : NaN;
  return typeof value === 'number' ? value : NaN;
}

/** Longitude, latitude and perhaps a height, which is dropped. */
function fromCoordinates(coordinates: readonly Json[]): GeoPoint | undefined {
  const [lon, lat, height = 0] = coordinates.map(degrees);
  return coordinates.length < 2 || coordinates.length > 3 || Number.isNaN(height) ? undefined : { lat, lon };
}

/** A geohash stands for the south-west corner of its cell. */
function fromGeohash(text: string): GeoPoint | undefined {
  const cell = geohashBounds(text);
  return cell && { lat: cell.south, lon: cell.west };
}

function fromText(text: string): GeoPoint | undefined {
  if (text.includes(',')) {
    const [lat, lon, ...height] = text.split(',');
    return fromCoordinates([lon, lat, ...height]);
  }
  const wkt = WKT_POINT.exec(text);
  return wkt ? fromCoordinates(wkt[1].trim().split(/\s+/)) : fromGeohash(text);
}

function fromObject(object: JsonObject): GeoPoint | undefined {
  const { lat, lon, z, geohash, type, coordinates } = object;
  const keys = Object.keys(object).length;
  if (keys === 1 && typeof geohash === 'string') return fromGeohash(geohash);
  if (
    keys === 2 &&
    typeof type === 'string' &&
    type.toLowerCase() === 'point' &&
    Array.isArray(coordinates)
  ) {
    return fromCoordinates(coordinates);
  }
  return keys === (z === undefined ? 2 : 3) ? { lat: degrees(lat), lon: degrees(lon) } : undefined;
}

/** Reads a point in any of its forms, without checking that it lies on the globe. */
export function readGeoPoint(value: Json): GeoPoint {
  let point: GeoPoint | undefined;
  if (typeof value === 'string') point = fromText(value);
  else if (Array.isArray(value)) point = fromCoordinates(value);
  else if (isJsonObject(value)) point = fromObject(value);
  if (point && Number.isFinite(point.lat) && Number.isFinite(point.lon)) return point;
  throw badRequest(
    `${stringifyJson(value).slice(0, 80)} is not a geo_point; expected {"lat": 1, "lon": 2}, "lat,lon", ` +
      '[lon, lat], a geohash, "POINT (lon lat)" or a GeoJSON point',
  );
}

/** An object, `"lat,lon"`, `[lon, lat]`, a geohash, WKT or GeoJSON. Anything else, or off the globe, is a 400. */
export function parseGeoPoint(value: Json): GeoPoint {
  const point = readGeoPoint(value);
  if (Math.abs(point.lat) > 90)
    throw badRequest(`illegal latitude value [${point.lat}]; it runs from -90 to 90`);
  if (Math.abs(point.lon) > 180) {
    throw badRequest(`illegal longitude value [${point.lon}]; it runs from -180 to 180`);
  }
  return point;
}

/** The same place within the usual ranges: latitudes continue over a pole, and longitudes wrap. */
export function normalizeGeoPoint(point: GeoPoint): GeoPoint {
  const wrap = (angle: number) =>
    Math.abs(angle) <= 180 ? angle : angle - 360 * Math.ceil((angle - 180) / 360);
  const lat = wrap(point.lat);
  if (Math.abs(lat) <= 90) return { lat, lon: wrap(point.lon) };
  return { lat: Math.sign(lat) * 180 - lat, lon: wrap(point.lon + 180) };
}
