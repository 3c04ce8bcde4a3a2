import { scalar } from '../../protocol/options.ts';
import { ANY_VALUES } from '../../values/open.ts';
import { valuesBetween } from '../field-values.ts';
import { NONE } from '../matchers.ts';
import { commonOptions, defineFieldQuery } from '../query.ts';

export const term = defineFieldQuery({
  summary: 'Matches an exact value.',
  fields: ANY_VALUES,
  example: { service: 'checkout' },
  shorthand: 'value',
  options: () => commonOptions().extend({ value: scalar().describe('The value to find.') }),
  compile({ field: name, value }, context) {
    const field = context.field(name);
    const bound = { value, inclusive: true };
    return field ? valuesBetween(field, { from: bound, to: bound }, context) : () => NONE;
  },
});
