import { z } from 'zod';
import type { JsonObject } from '../../../protocol/json.ts';
import { flag, integer } from '../../../protocol/options.ts';
import { grown } from '../../../threads/budget.ts';
import type { Keys } from '../../../values/keys.ts';
import { advanced } from '../../../values/open.ts';
import type { AggregationContext, Collector } from '../../framework/kind.ts';
import {
  criteriaOf,
  Order,
  orderingNodes,
  orderOption,
  type Candidate,
  type Criterion,
} from '../../framework/order.ts';
import { isByCount, pick } from './picking.ts';
import { CutBuckets, cutOf, type Cut, type Reporter } from './shard-cut.ts';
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

/** What a cluster knows of what its shards left out. */
class Losses {
  /** By owner: the documents in buckets that were cut, and the most that one term can have lost; NaN if unknown. */
  #documents = new Float64Array(0);
  #errors = new Float64Array(0);

  /** A bucket's figure is the part of its owner's error that it cannot have, since that shard did report it. */
  reporter(cut: Cut, criteria: readonly Criterion[], { keys, accepts }: TopTerms): Reporter {
    const byCount = isByCount(criteria);
    return (buckets) => {
      const order = new Order(criteria, buckets, (a, b) => keys.compare(a, b));
      return (owner) => {
        const picking = { ...cut, order, byCount, accepts, extra: [] };
        const { winners } = pick(buckets, owner, picking);
        // Unlike the final answer, a shard counts the terms that are too rare among its others.
        const all = pick(buckets, owner, { ...picking, size: 0, least: 1 }).others;
        const others = winners.reduce((left, { bucket }) => left - buckets.counts[bucket], all);
        const isWhole = winners.length < cut.size || criteria[0].by === '_key';
        const error = isWhole ? 0 : byCount ? buckets.counts[winners[cut.size - 1].bucket] : NaN;
        (this.#documents = grown(this.#documents, owner + 1))[owner] += others;
        (this.#errors = grown(this.#errors, owner + 1))[owner] += error;
        return { winners, figure: () => error };
      };
    };
  }

  documents(owner: number): number {
    return this.#documents[owner] ?? 0;
  }

  /** By how much a count may fall short, or -1. */
  error(owner: number, ruledOut = 0): number {
    const error = (this.#errors[owner] ?? 0) - ruledOut;
    return Number.isNaN(error) ? -1 : error;
  }
}

/** The collector of `terms` and `multi_terms`. */
export function topTermsCollector(
  terms: TopTerms,
  options: TopTermsOptions,
  context: AggregationContext,
): Collector {
  const { keys, accepts, write, typedName } = terms;
  const { size, min_doc_count: least } = options;
  const criteria = criteriaOf(options.order, { by: '_count', sign: -1 });
  const [cut, losses] = [cutOf(options, context), new Losses()];
  const reported = cut && new CutBuckets(context, keys, cut.shards, losses.reporter(cut, criteria, terms));
  const buckets =
    reported ?? new WinnerBuckets(context, keys, size, orderingNodes(criteria, context.node.children));
  const order = new Order(criteria, buckets.all, (a, b) => keys.compare(a, b));
  const byCount = isByCount(criteria);
  const tiesSettled = criteria[1]?.by === '_key' && criteria[1].sign === 1 ? keys.sorted : 0;
  // A histogram's gaps hold no terms in Elasticsearch, not even those that need no documents.
  const isUnderHistogram = context.parent?.node.type.endsWith('histogram');
  const isGap = (owner: number) => isUnderHistogram && context.documentsOf?.(owner) === 0;
  let known: Iterable<number> | undefined;

  return buckets.collector({
    typedName,
    result(owner) {
      const extra = least === 0 && !isGap(owner) ? (known ??= everyKey(keys, context)) : [];
      const { winners, others } = pick(buckets.all, owner, {
        size,
        least,
        order,
        byCount,
        tiesSettled,
        accepts,
        extra,
      });
      context.pass.countBuckets(winners.length);
      const show = (winner: Candidate) => {
        const shown = buckets.show(owner, winner, write(winner.key));
        if (options.show_term_doc_count_error)
          shown.body.doc_count_error_upper_bound = losses.error(owner, reported?.figure(winner.bucket));
        return shown;
      };
      return {
        body: {
          doc_count_error_upper_bound: losses.error(owner),
          sum_other_doc_count: others + losses.documents(owner),
        },
        buckets: winners.map(show),
      };
    },
  });
}
