import { z } from 'zod';
import { javaDouble } from '../../mapping/number-format.ts';
import { at } from '../../protocol/errors.ts';
import { ANY_VALUES, openValues, timeZoneOption, valueOptions } from '../../values/open.ts';
import { TupleKeys } from '../../values/tuples.ts';
import { defineAggregation } from '../framework/kind.ts';
import { termShower } from './terms/term-keys.ts';
import { topTermsCollector, topTermsOptions } from './terms/top-terms.ts';

export const multiTerms = defineAggregation({
  summary: 'A bucket for each of the most frequent combinations of several fields’ values.',
  role: 'bucket',
  shape: 'term-buckets',
  example: { terms: [{ field: 'service' }, { field: 'status' }], size: 5 },
  options: () =>
    z.strictObject({
      terms: z
        .array(valueOptions().extend({ time_zone: timeZoneOption() }))
        .min(2, 'at least two are required; use [terms] for one')
        .meta({ description: 'The fields or scripts to combine.', 'x-fields': ANY_VALUES }),
      ...topTermsOptions(),
    }),
  collector(options, context) {
    const parts = options.terms.map((own, place) =>
      at([...context.node.path, 'terms', place], () => {
        const values = openValues(own, context, ANY_VALUES);
        return {
          keys: values.keys(),
          show: termShower(values, own),
          isDouble: values.numbers?.whole === false,
        };
      }),
    );
    const keys = new TupleKeys(parts.map((part) => part.keys));
    const write = (tuple: number) => {
      const key = keys.value(tuple).map((own, place) => parts[place].show(parts[place].keys.value(own)));
      const texts = key.map((shown, place) =>
        typeof shown === 'number' && parts[place].isDouble ? javaDouble(shown) : String(shown),
      );
      return { key, key_as_string: texts.join('|') };
    };
    return topTermsCollector({ keys, write }, options, context);
  },
});
