import { z } from 'zod';
import { flag, integer } from '../../protocol/options.ts';
import { advanced, ANY_VALUES, openValues, valueOptions } from '../../values/open.ts';
import type { Buckets } from '../framework/buckets.ts';
import { defineAggregation } from '../framework/kind.ts';
import { criteriaOf, Order, orderingNodes, orderOption, type Candidate } from '../framework/order.ts';
import { everyKey, termsPrefix, termWriter } from './term-keys.ts';
import { WinnerBuckets } from './winners.ts';

interface Picking {
  readonly size: number;
  readonly least: number;
  readonly order: Order;
  readonly byCount: boolean;
  /** Keys to show even with no documents. */
  readonly extra: Iterable<number>;
}

/** An owner's first buckets, and how many documents are in all those that have enough. */
function pick(buckets: Buckets, owner: number, { size, least, order, byCount, extra }: Picking) {
  const { counts, layout } = buckets;
  const { leading } = order;
  const best = order.first(size);
  const candidates = layout.bucketsOf(owner);
  let total = 0;
  // Nearly every bucket loses on the first criterion alone, and is passed over with no object made for it.
  let bar = Infinity;
  for (let at = 0; at < candidates.length; at++) {
    const bucket = candidates[at];
    const count = counts[bucket];
    if (count < least) continue;
    total += count;
    if ((byCount && -count > bar) || count === 0 || (leading && leading(bucket) > bar)) continue;
    if (best.offer({ key: layout.keyOf(bucket), bucket }) && leading && best.last)
      bar = leading(best.last.bucket);
  }
  for (const key of extra)
    if (counts[buckets.find(owner, key)] === 0) best.offer({ key, bucket: buckets.empty });
  return { winners: best.sorted(), total };
}

export const terms = defineAggregation({
  summary: 'A bucket for each of the most frequent values.',
  role: 'bucket',
  shape: 'term-buckets',
  fields: ANY_VALUES,
  example: { field: 'service', size: 5 },
  options: () =>
    valueOptions().extend({
      size: integer(1).default(10).describe('How many buckets to show.'),
      order: orderOption(),
      min_doc_count: integer()
        .default(1)
        .meta({ description: 'Leaves out rarer values.', ...advanced }),
      show_term_doc_count_error: flag()
        .default(false)
        .meta({ description: 'Shows each count’s bound.', ...advanced }),
      execution_hint: z
        .enum(['map', 'global_ordinals'])
        .optional()
        .meta({ description: 'Has no effect.', ...advanced }),
      collect_mode: z
        .enum(['depth_first', 'breadth_first'])
        .optional()
        .meta({ description: 'Has no effect.', ...advanced }),
    }),
  collector(options, context) {
    const { size, min_doc_count: least } = options;
    const values = openValues(options, context, ANY_VALUES);
    const keys = values.keys();
    const criteria = criteriaOf(options.order, { by: '_count', sign: -1 });
    const buckets = new WinnerBuckets(context, keys, size, orderingNodes(criteria, context.node.children));
    const order = new Order(criteria, buckets.all, (a, b) => keys.compare(a, b));
    const byCount = criteria[0].by === '_count' && criteria[0].sign === -1;
    const write = termWriter(values, options);
    let extra: Iterable<number> | undefined;

    return buckets.collector({
      typedName: `${termsPrefix(values)}terms`,
      result(owner) {
        extra ??= least === 0 ? everyKey(keys, context) : [];
        const { winners, total } = pick(buckets.all, owner, { size, least, order, byCount, extra });
        context.pass.countBuckets(winners.length);
        const show = (winner: Candidate) => {
          const body = write(keys.value(winner.key));
          if (options.show_term_doc_count_error) body.doc_count_error_upper_bound = 0;
          return buckets.show(owner, winner, body);
        };
        const others = winners.reduce((left, { bucket }) => left - buckets.all.counts[bucket], total);
        return {
          body: { doc_count_error_upper_bound: 0, sum_other_doc_count: others },
          buckets: winners.map(show),
        };
      },
    });
  },
});
