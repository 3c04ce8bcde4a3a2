import { flag, scalar } from '../../protocol/options.ts';
import { ANY_VALUES } from '../../values/open.ts';
import { equalTo } from '../leaves.ts';
import { commonOptions, defineFieldQuery } from '../query.ts';

export const ignoreCaseOption = () =>
  flag().default(false).describe('Takes capitals and small letters as equal.');

export const term = defineFieldQuery({
  summary: 'Matches an exact value.',
  fields: [...ANY_VALUES, 'range'],
  example: { service: 'checkout' },
  shorthand: 'value',
  options: () =>
    commonOptions().extend({
      value: scalar().describe('The value to find.'),
      case_insensitive: ignoreCaseOption(),
    }),
  compile: (field, { value, case_insensitive }, context) =>
    equalTo(field, value, context, { ignoreCase: case_insensitive }),
});
