import { bool } from './kinds/bool.ts';
import { boosting, constantScore, disMax, wrapper } from './kinds/compound.ts';
import { exists } from './kinds/exists.ts';
import { functionScore } from './kinds/function-score.ts';
import { geoGrid } from './kinds/geo-grid.ts';
import { geoBoundingBox, geoDistance, geoPolygon } from './kinds/geo.ts';
import { ids } from './kinds/ids.ts';
import { hasChild, hasParent, parentId } from './kinds/join.ts';
import { match, matchBoolPrefix, matchPhrase, matchPhrasePrefix, multiMatch } from './kinds/match.ts';
import { matchAll, matchNone } from './kinds/match-all.ts';
import { nested } from './kinds/nested.ts';
import { fuzzy, prefix, regexp, wildcard } from './kinds/patterns.ts';
import { queryString, simpleQueryString } from './kinds/query-string.ts';
import { range } from './kinds/range.ts';
import { script, scriptScore } from './kinds/script.ts';
import { spanContaining, spanFirst, spanNear, spanNot, spanOr, spanTerm, spanWithin } from './kinds/spans.ts';
import { term } from './kinds/term.ts';
import { terms } from './kinds/terms.ts';
import { termsSet } from './kinds/terms-set.ts';
import type { QueryKind } from './query.ts';

/** Every kind of query, by its name in a request. */
export const QUERIES: Readonly<Record<string, QueryKind>> = {
  bool,
  boosting,
  constant_score: constantScore,
  dis_max: disMax,
  exists,
  function_score: functionScore,
  fuzzy,
  geo_bounding_box: geoBoundingBox,
  geo_distance: geoDistance,
  geo_grid: geoGrid,
  geo_polygon: geoPolygon,
  has_child: hasChild,
  has_parent: hasParent,
  ids,
  match,
  match_all: matchAll,
  match_bool_prefix: matchBoolPrefix,
  match_none: matchNone,
  match_phrase: matchPhrase,
  match_phrase_prefix: matchPhrasePrefix,
  multi_match: multiMatch,
  nested,
  parent_id: parentId,
  prefix,
  query_string: queryString,
  range,
  regexp,
  script,
  script_score: scriptScore,
  simple_query_string: simpleQueryString,
  span_containing: spanContaining,
  span_first: spanFirst,
  span_near: spanNear,
  span_not: spanNot,
  span_or: spanOr,
  span_term: spanTerm,
  span_within: spanWithin,
  term,
  terms,
  terms_set: termsSet,
  wildcard,
  wrapper,
};
