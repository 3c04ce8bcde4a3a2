import type { z } from 'zod';
import { Best } from '../../../columns/best.ts';
import { at } from '../../../protocol/errors.ts';
import type { JsonObject } from '../../../protocol/json.ts';
import { queryOption, type Query } from '../../../query/query.ts';
import type { Segment } from '../../../segment/segment.ts';
import { checkpoint } from '../../../threads/cancel.ts';
import type { Keys } from '../../../values/keys.ts';
import { advanced } from '../../../values/open.ts';
import { Buckets, type BucketsState } from '../../framework/buckets.ts';
import type { AggregationContext, Collector } from '../../framework/kind.ts';
import type { Candidate } from '../../framework/order.ts';
import type { Background } from './background.ts';
import { heuristicOf, heuristicOptions, type Heuristic } from './heuristics.ts';
import { CutBuckets, cutOf, type Reporter } from '../terms/shard-cut.ts';
import { termFilterOptions, type KeyTest } from '../terms/term-filter.ts';
import { sizeOptions } from '../terms/top-terms.ts';
import { WinnerBuckets } from '../terms/winners.ts';

/** The options that `significant_terms` and `significant_text` share. */
export const significanceOptions = () => ({
  ...sizeOptions(3),
  background_filter: queryOption()
    .optional()
    .meta({ description: 'The documents to compare with. All by default.', 'x-holds': 'query', ...advanced }),
  ...termFilterOptions(),
  ...heuristicOptions(),
});

export interface Significant {
  readonly keys: Keys<unknown>;
  readonly accepts: KeyTest | undefined;
  readonly background: (segments: readonly Segment[], filter: Query | undefined) => Background;
  readonly write: (key: number) => JsonObject;
  readonly typedName: string;
}

interface Scored extends Candidate {
  readonly usual: number;
  readonly score: number;
}

/** What one owner's buckets are scored against, and how many of them are kept. */
interface Contest {
  readonly size: number;
  readonly least: number;
  /** A score must be above this. */
  readonly floor: number;
  readonly documents: number;
  readonly total: number;
  usual(key: number, bucket: number): number;
}

function bestScored(
  buckets: Buckets,
  owner: number,
  contest: Contest,
  heuristic: Heuristic,
  { keys, accepts }: Significant,
): Scored[] {
  const { counts, layout } = buckets;
  const { documents, total, floor } = contest;
  const least = Math.max(1, contest.least);
  const best = new Best<Scored>(contest.size, (a, b) => b.score - a.score || keys.compare(a.key, b.key));
  const candidates = layout.bucketsOf(owner);
  for (let place = 0, scored = 0; place < candidates.length; place++) {
    const bucket = candidates[place];
    if (counts[bucket] < least) continue;
    if (++scored % 4096 === 0) checkpoint();
    const key = layout.keyOf(bucket);
    if (accepts && !accepts(key)) continue;
    const usual = contest.usual(key, bucket);
    const score = heuristic(counts[bucket], documents, usual, total);
    if (score > floor && !(score < (best.last?.score ?? floor))) best.offer({ key, bucket, usual, score });
  }
  return best.sorted();
}

/** The collector of both kinds. */
export function significanceCollector(
  terms: Significant,
  options: z.output<z.ZodObject<ReturnType<typeof significanceOptions>>>,
  context: AggregationContext,
): Collector<[BucketsState, BucketsState[]]> {
  const { size, min_doc_count: least, background_filter: given } = options;
  const filter = given && context.compile(given, ['background_filter']);
  const heuristic = heuristicOf(options, context.node);
  const cut = cutOf(options, context);
  // Each shard is a part of its own only where each makes its own choice.
  const parts = cut?.shards.list ?? [context.segments];
  const foregrounds = new Buckets(context, { width: parts.length }, []);
  const backgrounds: Background[] = [];
  const backgroundIn = (part: number) => (backgrounds[part] ??= terms.background(parts[part], filter));
  const documentsIn = (owner: number, part: number) => foregrounds.counts[foregrounds.find(owner, part)];
  const overParts = (read: (part: number) => number) => parts.reduce((sum, _, part) => sum + read(part), 0);
  const choose = (buckets: Buckets, owner: number, contest: Contest) =>
    at(context.node.path, () => bestScored(buckets, owner, contest, heuristic, terms));

  const reporter: Reporter = (buckets, shard) => (owner) => {
    const background = backgroundIn(shard);
    const usual = (key: number) => background.count(key);
    const contest = {
      ...cut!,
      floor: -Infinity,
      documents: documentsIn(owner, shard),
      total: background.size,
      usual,
    };
    return { winners: choose(buckets, owner, contest), figure: ({ key }) => usual(key) };
  };
  const reported = cut && new CutBuckets(context, terms.keys, cut.shards, reporter);
  const buckets = reported ?? new WinnerBuckets(context, terms.keys, size, []);
  const usual: Contest['usual'] = (key, bucket) => reported?.figure(bucket) ?? backgroundIn(0).count(key);

  const inner = buckets.collector({
    typedName: terms.typedName,
    result(owner) {
      const documents = overParts((part) => documentsIn(owner, part));
      const total = overParts((part) => backgroundIn(part).size);
      const winners = choose(buckets.all, owner, { size, least, floor: 0, documents, total, usual });
      context.pass.countBuckets(winners.length);
      const show = (winner: Scored) => {
        const shown = buckets.show(owner, winner, terms.write(winner.key));
        const score = Number.isFinite(winner.score) ? winner.score : String(winner.score);
        Object.assign(shown.body, { score, bg_count: winner.usual });
        return shown;
      };
      return { body: { doc_count: documents, bg_count: total }, buckets: winners.map(show) };
    },
  });
  return {
    ...inner,
    grow(owners) {
      foregrounds.grow(owners);
      inner.grow(owners);
    },
    collect(batch) {
      foregrounds.collectKey(batch, cut?.shards.of(batch.segment) ?? 0);
      inner.collect(batch);
    },
    state: () => [foregrounds.state(), inner.state()],
    merge([sizes, state], owners) {
      foregrounds.merge(sizes, owners);
      inner.merge(state, owners);
    },
  };
}
