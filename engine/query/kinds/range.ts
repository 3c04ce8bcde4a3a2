import { z } from 'zod';
import { scalar, type Scalar } from '../../protocol/options.ts';
import { ANY_VALUES, notationOf, timeZoneOption } from '../../values/open.ts';
import { valuesBetween } from '../field-values.ts';
import { NONE } from '../matchers.ts';
import { commonOptions, defineFieldQuery } from '../query.ts';

function bound(exclusive: Scalar | null | undefined, inclusive: Scalar | null | undefined) {
  const value = exclusive ?? inclusive ?? undefined;
  return value === undefined ? undefined : { value, inclusive: (exclusive ?? undefined) === undefined };
}

export const range = defineFieldQuery({
  summary: 'Matches values between two bounds.',
  fields: ANY_VALUES,
  example: { status: { gte: 500 } },
  shorthand: 'bounds',
  options: () =>
    commonOptions().extend({
      gte: scalar().nullish().describe('At least this.'),
      gt: scalar().nullish().describe('More than this.'),
      lte: scalar().nullish().describe('At most this.'),
      lt: scalar().nullish().describe('Less than this.'),
      format: z.string().optional().describe('The format of dates in the bounds.'),
      time_zone: timeZoneOption(),
    }),
  compile(options, context) {
    const field = context.field(options.field);
    const bounds = { from: bound(options.gt, options.gte), to: bound(options.lt, options.lte) };
    return field ? valuesBetween(field, bounds, { ...notationOf(options), now: context.now }) : () => NONE;
  },
});
