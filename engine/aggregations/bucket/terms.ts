import { z } from 'zod';
import { ANY_VALUES, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { termFilter, termFilterOptions } from './terms/term-filter.ts';
import { termsPrefix, termWriter } from './terms/term-keys.ts';
import { hint, topTermsCollector, topTermsOptions } from './terms/top-terms.ts';

export const terms = defineAggregation({
  summary: 'A bucket for each of the most frequent values.',
  role: 'bucket',
  shape: 'term-buckets',
  fields: ANY_VALUES,
  example: { field: 'service', size: 5 },
  options: () =>
    valueOptions().extend({
      ...topTermsOptions(),
      ...termFilterOptions(),
      execution_hint: hint(z.enum(['map', 'global_ordinals'])),
    }),
  collector(options, context) {
    const values = openValues(options, context, ANY_VALUES);
    const keys = values.keys();
    const accepts = termFilter(options, values, keys, context);
    const writeTerm = termWriter(values, options);
    const write = (key: number) => writeTerm(keys.value(key));
    return topTermsCollector(
      { keys, accepts, write, typedName: `${termsPrefix(values)}terms` },
      options,
      context,
    );
  },
});
