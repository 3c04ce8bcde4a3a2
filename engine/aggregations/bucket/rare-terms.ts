import { z } from 'zod';
import { integer, number } from '../../protocol/options.ts';
import { ANY_VALUES, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import type { Candidate } from '../framework/order.ts';
import { termFilter, termFilterOptions } from './terms/term-filter.ts';
import { checkDiscrete, termsPrefix, termWriter } from './terms/term-keys.ts';
import { hint } from './terms/top-terms.ts';
import { WinnerBuckets } from './terms/winners.ts';

export const rareTerms = defineAggregation({
  summary: 'A bucket for each value that only a few documents have.',
  role: 'bucket',
  shape: 'term-buckets',
  fields: ANY_VALUES,
  example: { field: 'user_id', max_doc_count: 9 },
  options: () =>
    valueOptions().extend({
      max_doc_count: integer(1, 100).default(1).describe('Leaves out values that more documents have.'),
      ...termFilterOptions(),
      precision: hint(number(z.number().min(0.00001))),
    }),
  collector(options, context) {
    const values = openValues(options, context, ANY_VALUES);
    checkDiscrete(values);
    const keys = values.keys();
    const accepts = termFilter(options, values, keys, context);
    const buckets = new WinnerBuckets(context, keys, 0, []);
    const write = termWriter(values, options);
    const most = options.max_doc_count;
    return buckets.collector({
      typedName: `${termsPrefix(values)}rareterms`,
      result(owner) {
        const { counts, layout } = buckets.all;
        const candidates = layout.bucketsOf(owner);
        const rare: Candidate[] = [];
        for (let at = 0; at < candidates.length; at++) {
          const bucket = candidates[at];
          if (counts[bucket] === 0 || counts[bucket] > most) continue;
          const key = layout.keyOf(bucket);
          if (accepts && !accepts(key)) continue;
          context.pass.countBuckets(1);
          rare.push({ key, bucket });
        }
        rare.sort((a, b) => counts[a.bucket] - counts[b.bucket] || keys.compare(a.key, b.key));
        return { body: {}, buckets: rare.map((one) => buckets.show(owner, one, write(keys.value(one.key)))) };
      },
    });
  },
});
