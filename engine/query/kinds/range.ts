import { z } from 'zod';
import { scalar, type Scalar } from '../../protocol/options.ts';
import { advanced, ANY_VALUES, notationOf, timeZoneOption } from '../../values/open.ts';
import { between, filled } from '../leaves.ts';
import { anyCase, commonOptions, defineFieldQuery } from '../query.ts';
import { RELATIONS } from '../range-fields.ts';

function bound(exclusive: Scalar | null | undefined, inclusive: Scalar | null | undefined) {
  const value = exclusive ?? inclusive ?? undefined;
  return value === undefined ? undefined : { value, inclusive: (exclusive ?? undefined) === undefined };
}

const RIVALS = new Map(Object.entries({ gt: 'gte', gte: 'gt', lt: 'lte', lte: 'lt' }));

/** Of two bounds on one side, the later counts. */
function withLastBounds(given: unknown): unknown {
  const keys = Object.keys(given as object);
  return Object.fromEntries(
    Object.entries(given as object).filter(([key], at) => !keys.includes(RIVALS.get(key) ?? '', at + 1)),
  );
}

export const range = defineFieldQuery({
  summary: 'Matches values between two bounds.',
  fields: [...ANY_VALUES, 'range'],
  example: { status: { gte: 500 } },
  shorthand: 'bounds',
  options: () =>
    z.preprocess(
      withLastBounds,
      commonOptions().extend({
        gte: scalar().nullish().describe('At least this.'),
        gt: scalar().nullish().describe('More than this.'),
        lte: scalar().nullish().describe('At most this.'),
        lt: scalar().nullish().describe('Less than this.'),
        format: z.string().optional().describe('The format of dates in the bounds.'),
        time_zone: timeZoneOption(),
        relation: anyCase(RELATIONS)
          .optional()
          .meta({ description: 'How a range field’s ranges must lie to this one.', ...advanced }),
      }),
    ),
  compile(field, options, context) {
    const [from, to] = [bound(options.gt, options.gte), bound(options.lt, options.lte)];
    if (!from && !to) return filled([field]);
    return between(field, { from, to }, context, { ...notationOf(options), relation: options.relation });
  },
});
