import { badRequest } from '../../protocol/errors.ts';
import { flag } from '../../protocol/options.ts';
import { defineFieldType } from '../field.ts';
import { decodeLatitude, decodeLongitude, encodeLatitude, encodeLongitude } from '../geo/encoding.ts';
import { parseGeoPoint } from '../geo/point.ts';
import { parsedOptions } from './shared-options.ts';

/** A point is the pair of its latitude and longitude. Searches see them on Lucene's 32-bit grid. */
export const geoPoint = defineFieldType({
  options: parsedOptions.extend({ ignore_z_value: flag().default(true) }),
  codec: () => ({
    storage: 'number',
    whole: false,
    isOneValue: (source) => !Array.isArray(source) || typeof source[0] === 'number',
    parse(source) {
      const { lat, lon } = parseGeoPoint(source);
      return [lat, lon];
    },
    adjust: ([lat, lon]) => [decodeLatitude(encodeLatitude(lat)), decodeLongitude(encodeLongitude(lon))],
    spellingOf: (source) => (Array.isArray(source) ? 'array' : typeof source === 'string' ? 'text' : ''),
    spell: ([lat, lon], spelling) =>
      spelling === '' ? { lat, lon } : spelling === 'text' ? `${lat},${lon}` : [lon, lat],
    bound() {
      throw badRequest('a [geo_point] cannot be compared with a value; use a geo query');
    },
    printer: () => undefined,
  }),
});
