import { z } from 'zod';
import { anyJson, flag } from '../../protocol/options.ts';
import { ofPoints } from '../../values/measures.ts';
import { advanced, fieldOption, openValues } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { metric, readingsOf, together } from './results/numbers.ts';
import { Totals } from './statistics/totals.ts';

export const POINTS = ['geo'] as const;

/** The options by which a kind names its points. */
export const pointOptions = () =>
  z.strictObject({
    field: fieldOption(),
    missing: anyJson()
      .optional()
      .meta({ description: 'The point of documents that have none.', ...advanced }),
  });

const SIDES = ['top', 'left', 'bottom', 'right'] as const;

export const geoBounds = defineAggregation({
  summary: 'The box around all the points.',
  role: 'metric',
  shape: 'geo-bounds',
  fields: POINTS,
  values: SIDES,
  example: { field: 'location' },
  options: () =>
    pointOptions().extend({
      wrap_longitude: flag().default(true).describe('Lets the box cross the date line, if that is narrower.'),
    }),
  collector(options, context) {
    const points = openValues(options, context, POINTS);
    const halves = [
      (_: number, lon: number) => (lon < 0 ? lon : NaN),
      (_: number, lon: number) => (lon < 0 ? NaN : lon),
    ];
    const [lats, west, east] = [points, ...halves.map((half) => ofPoints(points, half))].map(
      (own) => new Totals(own, context, ['min', 'max']),
    );
    const read = (owner: number) => {
      const [westmost, eastmost] = [west.min(owner), east.max(owner)];
      const wraps = options.wrap_longitude && 360 - east.min(owner) + west.max(owner) < eastmost - westmost;
      const left = wraps || Number.isNaN(westmost) ? east.min(owner) : westmost;
      const right = wraps || Number.isNaN(eastmost) ? west.max(owner) : eastmost;
      return { top: lats.max(owner), left, bottom: lats.min(owner), right };
    };
    return metric(together(lats, west, east), {
      value: readingsOf(SIDES, read),
      result(owner) {
        const { top, left, bottom, right } = read(owner);
        const bounds = { top_left: { lat: top, lon: left }, bottom_right: { lat: bottom, lon: right } };
        return { body: Number.isNaN(top) ? {} : { bounds } };
      },
    });
  },
});
