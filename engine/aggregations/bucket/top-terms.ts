import { z } from 'zod';
import type { JsonObject } from '../../protocol/json.ts';
import { flag, integer } from '../../protocol/options.ts';
import type { Keys } from '../../values/keys.ts';
import { advanced } from '../../values/open.ts';
import type { AggregationContext, Collector } from '../framework/kind.ts';
import { criteriaOf, Order, orderingNodes, orderOption, type Candidate } from '../framework/order.ts';
import { Shards } from '../framework/shards.ts';
import { isByCount, pick } from './picking.ts';
import { CutBuckets } from './shard-cut.ts';
import type { KeyTest } from './term-filter.ts';
import { everyKey } from './term-keys.ts';
import { WinnerBuckets } from './winners.ts';

export const hint = <Schema extends z.ZodType>(schema: Schema) =>
  schema.optional().meta({ description: 'Has no effect.', ...advanced });

/** How many buckets a kind shows, and how many each shard reports. */
export const sizeOptions = (least: number) => ({
  size: integer(1).default(10).describe('How many buckets to show.'),
  min_doc_count: integer()
    .default(least)
    .meta({ description: 'Leaves out rarer values.', ...advanced }),
  shard_size: integer(-1)
    .refine((size) => size !== 0, 'must be at least 1')
    .optional()
    .meta({ description: 'How many buckets each shard reports. Without it, all do.', ...advanced }),
  shard_min_doc_count: integer()
    .default(0)
    .meta({ description: 'A shard does not report values that are rarer in it.', ...advanced }),
});

/** The options that `terms` and `multi_terms` share. */
export const topTermsOptions = () => ({
  ...sizeOptions(1),
  order: orderOption(),
  show_term_doc_count_error: flag()
    .default(false)
    .meta({ description: 'Shows by how much each count may fall short.', ...advanced }),
  collect_mode: hint(z.enum(['depth_first', 'breadth_first'])),
});

type TopTermsOptions = z.output<z.ZodObject<ReturnType<typeof topTermsOptions>>>;

export interface TopTerms {
  readonly keys: Keys<unknown>;
  readonly accepts?: KeyTest;
  readonly write: (key: number) => JsonObject;
  readonly typedName?: string;
}

/** What each shard reports, where the request asks for a cut that can change the answer. */
export function shardCut(
  options: z.output<z.ZodObject<ReturnType<typeof sizeOptions>>>,
  { segments }: AggregationContext,
) {
  const { shard_size: given = -1 } = options;
  const size = given < 0 ? Infinity : Math.max(given, options.size);
  const least = Math.min(options.shard_min_doc_count, options.min_doc_count);
  const shards = size < Infinity || least > 1 ? new Shards(segments) : undefined;
  return shards && shards.list.length > 1 ? { shards, size, least } : undefined;
}

/** The collector of `terms` and `multi_terms`. */
export function topTermsCollector(
  { keys, accepts, write, typedName }: TopTerms,
  options: TopTermsOptions,
  context: AggregationContext,
): Collector {
  const { size, min_doc_count: least } = options;
  const criteria = criteriaOf(options.order, { by: '_count', sign: -1 });
  const asked = shardCut(options, context);
  const cut = asked && new CutBuckets(context, keys, asked.shards, { ...asked, criteria, accepts });
  const buckets =
    cut ?? new WinnerBuckets(context, keys, size, orderingNodes(criteria, context.node.children));
  const order = new Order(criteria, buckets.all, (a, b) => keys.compare(a, b));
  const byCount = isByCount(criteria);
  let extra: Iterable<number> | undefined;

  return buckets.collector({
    typedName,
    result(owner) {
      extra ??= least === 0 ? everyKey(keys, context) : [];
      const { winners, others } = pick(buckets.all, owner, { size, least, order, byCount, accepts, extra });
      context.pass.countBuckets(winners.length);
      const show = (winner: Candidate) => {
        const shown = buckets.show(owner, winner, write(winner.key));
        if (options.show_term_doc_count_error)
          shown.body.doc_count_error_upper_bound = cut?.error(owner, winner.bucket) ?? 0;
        return shown;
      };
      return {
        body: {
          doc_count_error_upper_bound: cut?.error(owner) ?? 0,
          sum_other_doc_count: others + (cut?.lost(owner) ?? 0),
        },
        buckets: winners.map(show),
      };
    },
  });
}
