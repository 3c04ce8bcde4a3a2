import { parseDuration } from '../../mapping/dates/duration.ts';
import { dateFormat } from '../../mapping/dates/format.ts';
import { parseDateMath } from '../../mapping/dates/math.ts';
import { arcDistance, parseDistance } from '../../mapping/geo/distance.ts';
import { parseGeoPoint, type GeoPoint } from '../../mapping/geo/point.ts';
import type { Moment } from '../runtime/moments.ts';
import { defineClass } from './definition.ts';

/** Each curve is 1 at a distance of 0, and `decay` at a distance of 1. */
export const CURVES = {
  Linear: (distance: number, decay: number) => Math.max(0, 1 - distance * (1 - decay)),
  Exp: (distance: number, decay: number) => decay ** distance,
  Gauss: (distance: number, decay: number) => decay ** (distance * distance),
};

function decayFunctions([shape, curve]: [string, (distance: number, decay: number) => number]) {
  const score = (distance: number, scale: number, offset: number, decay: number) =>
    curve(Math.max(0, Math.abs(distance) - offset) / scale, decay);
  return Object.entries({
    [`double decayNumeric${shape}(double, double, double, double, double)`]: (
      origin: number,
      scale: number,
      offset: number,
      decay: number,
      value: number,
    ) => score(value - origin, scale, offset, decay),
    [`double decayGeo${shape}(String, String, String, double, GeoPoint)`]: (
      origin: string,
      scale: string,
      offset: string,
      decay: number,
      value: GeoPoint,
    ) => {
      const { lat, lon } = parseGeoPoint(origin);
      return score(
        arcDistance(lat, lon, value.lat, value.lon),
        parseDistance(scale),
        parseDistance(offset),
        decay,
      );
    },
    [`double decayDate${shape}(String, String, String, double, ZonedDateTime)`]: (
      origin: string,
      scale: string,
      offset: string,
      decay: number,
      value: Moment,
    ) => {
      const millis = parseDateMath(origin, { format: dateFormat(), now: Date.now() });
      return score(value.millis - millis, parseDuration(scale), parseDuration(offset), decay);
    },
  });
}

/** The functions of a `script_score`. */
export const SCORE_FUNCTIONS = defineClass({
  name: 'ScoreFunctions',
  statics: {
    'double saturation(double, double)': (value: number, k: number) => value / (k + value),
    'double sigmoid(double, double, double)': (value: number, k: number, a: number) =>
      value ** a / (k ** a + value ** a),
    ...Object.fromEntries(Object.entries(CURVES).flatMap(decayFunctions)),
  },
});
