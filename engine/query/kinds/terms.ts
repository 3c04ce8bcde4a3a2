import { z } from 'zod';
import { checkLimit } from '../../protocol/limits.ts';
import { scalar, type Scalar } from '../../protocol/options.ts';
import { ANY_VALUES } from '../../values/open.ts';
import { among } from '../leaves.ts';
import { nothing } from '../matchers.ts';
import { commonOptions, defineQuery, onlyEntry } from '../query.ts';

export const terms = defineQuery({
  summary: 'Matches any of several exact values.',
  fields: ANY_VALUES,
  example: { status: [500, 503] },
  options: () => commonOptions().catchall(z.array(scalar())),
  compile({ boost: _boost, _name, ...fields }, context) {
    const [name, values] = onlyEntry(fields, 'field', context.path) as [string, Scalar[]];
    checkLimit('termsInQuery', values.length);
    const field = context.field(name);
    return field ? among(field, values, context) : nothing;
  },
});
