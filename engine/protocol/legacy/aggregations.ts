import { isJsonObject, type JsonObject } from '../json.ts';
import { checkLimit, LIMITS } from '../limits.ts';
import { rewriteDateHistogram, rewriteFormat } from './dates.ts';
import { rewriteHitOptions } from './hits.ts';
import { asMovingFunction } from './moving-average.ts';
import { eachNamed, renameKey, without, type Place, type Rewrite } from './place.ts';
import { rewriteQuery } from './query.ts';
import { namesIn, rewriteScriptedMetric, rewriteScriptHolder } from './script.ts';

/** What the walk over a request's aggregations shares with its caller. */
export interface AggregationWalk {
  /** Whether `size: 0` on `terms` is to mean every term. */
  readonly zeroMeansAll: boolean;
  /** For each `moving_avg` that was met, the names that lead to it. */
  readonly movingAverages: (readonly string[])[];
}

const keyOrder: Rewrite = (order, place) => place.rename(order, { _term: '_key', _time: '_key' });
const ordered: Rewrite = (options, place) => place.within(options, ['order'], keyOrder);

/** Whatever reads a field or a script. */
const valueSource: Rewrite = (options, place) =>
  rewriteFormat(rewriteScriptHolder(options, place, namesIn(options.buckets_path)), place);

const terms: Rewrite = (given, place) => {
  let options = place.within(ordered(given, place), ['background_filter'], rewriteQuery);
  for (const key of ['include', 'exclude']) {
    const filter = options[key];
    if (!isJsonObject(filter) || typeof filter.pattern !== 'string' || namesIn(filter).length > 1) continue;
    place.at(key).note(`[${key}] now holds the pattern itself`);
    options = { ...options, [key]: filter.pattern };
  }
  return options;
};

const percentiles: Rewrite = (options, place) => {
  if (options.compression === undefined || options.tdigest !== undefined) return options;
  place.at('compression').note('[compression] now goes inside [tdigest]');
  return { ...without(options, 'compression'), tdigest: { compression: options.compression } };
};

const filters: Rewrite = (options, place) =>
  place.within(options, ['filters'], Array.isArray(options.filters) ? rewriteQuery : eachNamed(rewriteQuery));

const compositeSource = eachNamed(
  eachNamed((options, place, kind) =>
    valueSource(kind === 'date_histogram' ? rewriteDateHistogram(options, place) : options, place),
  ),
);

const withSources =
  (...keys: string[]): Rewrite =>
  (options, place) =>
    place.within(ordered(options, place), keys, valueSource);

const RULES = new Map<string, Rewrite>([
  ['terms', terms],
  ['significant_terms', terms],
  ['significant_text', terms],
  ['histogram', ordered],
  ['date_histogram', (options, place) => rewriteDateHistogram(ordered(options, place), place)],
  ['composite', (options, place) => place.within(options, ['sources'], compositeSource)],
  ['filters', filters],
  ['adjacency_matrix', filters],
  ['percentiles', percentiles],
  ['percentile_ranks', percentiles],
  ['cardinality', (options, place) => place.drop(options, ['rehash'])],
  ['multi_terms', withSources('terms')],
  ['weighted_avg', withSources('value', 'weight')],
  ['scripted_metric', rewriteScriptedMetric],
  ['top_hits', (options, place) => rewriteHitOptions(options, place, rewriteQuery)],
]);

const SIZED = ['terms', 'significant_terms', 'geohash_grid'];
const isZero = (size: unknown) => size === 0 || size === '0';

function unlimited(given: JsonObject, place: Place): JsonObject {
  const options = isZero(given.shard_size) ? place.drop(given, ['shard_size']) : given;
  if (!isZero(options.size)) return options;
  place.at('size').note('a [size] of 0 no longer means every bucket');
  // One more than an answer may hold, so that too many terms are refused and not cut off.
  return { ...options, size: LIMITS.buckets.most + 1 };
}

function rewriteAggregation(
  given: JsonObject,
  place: Place,
  names: string[],
  walk: AggregationWalk,
): JsonObject {
  checkLimit('aggregationDepth', names.length);
  const node = eachNamed((held, at, kind) => {
    if (kind === 'meta' || kind === 'aggs' || kind === 'aggregations') return held;
    if (kind === 'filter') return rewriteQuery(held, at);
    const options = walk.zeroMeansAll && SIZED.includes(kind) ? unlimited(held, at) : held;
    return valueSource(RULES.get(kind)?.(options, at) ?? options, at);
  })(rewriteAggregations(given, place, walk, names), place);

  if (isJsonObject(node.sampler) && (node.sampler.field ?? node.sampler.script) !== undefined) {
    return place.rename(node, { sampler: 'diversified_sampler' });
  }
  if (node.frequent_items) return place.rename(node, { frequent_items: 'frequent_item_sets' });
  const movingFunction =
    isJsonObject(node.moving_avg) && asMovingFunction(node.moving_avg, place.at('moving_avg'));
  if (!movingFunction) return node;
  walk.movingAverages.push(names);
  return { ...renameKey(node, 'moving_avg', 'moving_fn'), moving_fn: movingFunction };
}

/** Rewrites the `aggs` of a search or of an aggregation. */
export function rewriteAggregations(
  holder: JsonObject,
  place: Place,
  walk: AggregationWalk,
  above: string[] = [],
) {
  const each = eachNamed((node, at, name) => rewriteAggregation(node, at, [...above, name], walk));
  return place.within(holder, ['aggs', 'aggregations'], each);
}
