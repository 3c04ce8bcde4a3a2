import { z } from 'zod';
import { ANY_VALUES, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { backgroundOf } from './significance/background.ts';
import { significanceCollector, significanceOptions, type Significant } from './significance/significance.ts';
import { termFilter } from './terms/term-filter.ts';
import { checkDiscrete, termsPrefix, termWriter } from './terms/term-keys.ts';
import { hint } from './terms/top-terms.ts';

export const significantTerms = defineAggregation({
  summary: 'A bucket for each value that is unusually frequent here, compared with the whole index.',
  role: 'bucket',
  shape: 'significant-buckets',
  fields: ANY_VALUES,
  example: { field: 'path', background_filter: { range: { status: { lt: 400 } } } },
  options: () =>
    valueOptions()
      .omit({ script: true })
      .required({ field: true })
      .extend({ ...significanceOptions(), execution_hint: hint(z.enum(['map', 'global_ordinals'])) }),
  collector(options, context) {
    const values = openValues(options, context, ANY_VALUES);
    checkDiscrete(values);
    const keys = values.keys();
    const writeTerm = termWriter(values, options);
    const terms: Significant = {
      keys,
      accepts: termFilter(options, values, keys, context),
      background: (segments, filter) => backgroundOf(values, keys, segments, filter, context),
      write: (key) => writeTerm(keys.value(key)),
      typedName: `sig${termsPrefix(values)}terms`,
    };
    return significanceCollector(terms, options, context);
  },
});
