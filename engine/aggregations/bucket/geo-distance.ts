import { z } from 'zod';
import { arcDistance, metresPer, planeDistance } from '../../mapping/geo/distance.ts';
import { parseGeoPoint } from '../../mapping/geo/point.ts';
import { javaDouble } from '../../mapping/number-format.ts';
import { readNumber } from '../../mapping/types/numbers.ts';
import { anyJson } from '../../protocol/options.ts';
import { anyCase } from '../../query/query.ts';
import type { Batch } from '../../values/batch.ts';
import { ofPoints, sortWithinDocuments } from '../../values/measures.ts';
import { advanced, openValues } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { pointOptions, POINTS } from '../metric/geo-bounds.ts';
import { rangedCollector, rangesOptions, type Range } from './ranges/ranged.ts';

export const geoDistance = defineAggregation({
  summary: 'A bucket for each of some rings around a point.',
  role: 'bucket',
  shape: 'range-buckets',
  fields: POINTS,
  example: {
    field: 'location',
    origin: '48.86,2.35',
    unit: 'km',
    ranges: [{ to: 1000 }, { from: 1000, to: 5000 }, { from: 5000 }],
  },
  options: () =>
    pointOptions().extend({
      ...rangesOptions(),
      origin: anyJson().describe('The centre, such as `"48.86,2.35"`.'),
      unit: z
        .string()
        .default('m')
        .meta({ description: 'The unit of the ranges.', examples: ['m', 'km', 'mi'] }),
      distance_type: anyCase(['arc', 'plane'])
        .default('arc')
        .meta({ description: '`plane` is quicker, and rough far away.', ...advanced }),
    }),
  collector(options, context) {
    const origin = parseGeoPoint(options.origin);
    const [distance, metres] = [
      options.distance_type === 'arc' ? arcDistance : planeDistance,
      metresPer(options.unit),
    ];
    const distances = ofPoints(
      openValues(options, context, POINTS),
      (lat, lon) => distance(origin.lat, origin.lon, lat, lon) / metres,
    );
    const entries = (batch: Batch) => {
      const own = distances.entries(batch);
      if (own?.multi) sortWithinDocuments(own, own.codes as Float64Array);
      return own;
    };
    const ranges = options.ranges.map((range): Range => {
      const [from, to] = [range.from ?? 0, range.to ?? Infinity].map((end) => readNumber(end)[0]);
      const key =
        range.key ?? `${from === 0 ? '*' : javaDouble(from)}-${to === Infinity ? '*' : javaDouble(to)}`;
      return { from, to, key, body: { from, to: to === Infinity ? undefined : to } };
    });
    return rangedCollector({ extent: undefined, entries }, ranges, options.keyed, context);
  },
});
