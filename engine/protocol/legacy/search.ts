import { isJsonObject, type JsonObject } from '../json.ts';
import { rewriteAggregations, type AggregationWalk } from './aggregations.ts';
import { rewriteHitOptions } from './hits.ts';
import { removeEmptyAverages } from './moving-average.ts';
import { eachNamed, modernize, type Modernized, type Place, type Rewrite } from './place.ts';
import { rewriteQuery } from './query.ts';
import { rewriteScriptHolder } from './script.ts';

export interface ModernizedSearch extends Modernized {
  /** Edits the response to `value`, in place, into the one that the old request had. */
  readonly restoreAnswer: (response: JsonObject) => void;
}

const hitOptions: Rewrite = (node, place) => rewriteHitOptions(node, place, rewriteQuery);
const scripted: Rewrite = (holder, place) => rewriteScriptHolder(holder, place);
const collapse: Rewrite = (node, place) => place.within(node, ['inner_hits'], hitOptions);
const rescore: Rewrite = (node, place) =>
  place.within(node, ['query'], (options, at) => at.within(options, ['rescore_query'], rewriteQuery));

function rewriteSearch(body: JsonObject, place: Place, walk: AggregationWalk): JsonObject {
  let node = place.within(body, ['query', 'filter', 'post_filter'], rewriteQuery);
  node = rewriteAggregations(scripted(hitOptions(node, place), place), place, walk);
  node = place.within(node, ['collapse'], collapse);
  node = place.within(node, ['rescore'], rescore);
  node = place.within(node, ['runtime_mappings'], eachNamed(scripted));
  if (isJsonObject(node.indices_boost)) {
    place.at('indices_boost').note('[indices_boost] is now a list');
    const boosts = Object.entries(node.indices_boost).map(([index, boost]) => ({ [index]: boost }));
    node = { ...node, indices_boost: boosts };
  }
  return place.rename(node, { filter: 'post_filter' });
}

function rewrite(body: JsonObject, zeroMeansAll: boolean): ModernizedSearch {
  const walk: AggregationWalk = { zeroMeansAll, movingAverages: [] };
  return {
    ...modernize(body, (node, place) => rewriteSearch(node, place, walk)),
    restoreAnswer(response) {
      for (const names of walk.movingAverages) removeEmptyAverages(response.aggregations, names);
    },
  };
}

/**
 * Today's form of the body of `_search`, `_count` or a by-query request. Put the URL's `size` in the body first.
 *
 * A `size: 0` on `terms` once meant every term. In a request with no `size` of its own and no other old syntax,
 * it may as well be a misplaced "no hits", so there it stays, and is refused as it is today.
 */
export function modernizeSearch(body: JsonObject): ModernizedSearch {
  const sized = body.size !== undefined;
  const modern = rewrite(body, sized);
  return sized || modern.changes.length === 0 ? modern : rewrite(body, true);
}
