import { ofPoints } from '../../values/measures.ts';
import { openValues } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { pointOptions, POINTS } from './geo-bounds.ts';
import { metric, readingsOf, together } from './results/numbers.ts';
import { Totals } from './statistics/totals.ts';

const PARTS = ['lat', 'lon', 'count'] as const;

export const geoCentroid = defineAggregation({
  summary: 'The mean of the points.',
  role: 'metric',
  shape: 'geo-centroid',
  fields: POINTS,
  values: PARTS,
  example: { field: 'location' },
  options: pointOptions,
  collector(options, context) {
    const points = openValues(options, context, POINTS);
    const lats = new Totals(points, context, ['count', 'sum']);
    const lons = new Totals(
      ofPoints(points, (_, lon) => lon),
      context,
      ['sum'],
    );
    const read = (owner: number) => ({
      lat: lats.avg(owner),
      lon: lons.sum(owner) / lats.count(owner),
      count: lats.count(owner),
    });
    return metric(together(lats, lons), {
      value: readingsOf(PARTS, read),
      result(owner) {
        const { count, ...location } = read(owner);
        return { body: { location: count > 0 ? location : undefined, count } };
      },
    });
  },
});
