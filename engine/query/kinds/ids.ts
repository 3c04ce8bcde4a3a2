import { checkLimit } from '../../protocol/limits.ts';
import { oneOrMany, scalar } from '../../protocol/options.ts';
import { withIds } from '../ids.ts';
import { commonOptions, defineQuery } from '../query.ts';

export const ids = defineQuery({
  summary: 'Matches documents by their ids.',
  example: { values: ['1', '2'] },
  options: () => commonOptions().extend({ values: oneOrMany(scalar()).default([]).describe('The ids.') }),
  compile({ values }, context) {
    checkLimit('termsInQuery', values.length);
    return withIds(values.map(String), context);
  },
});
