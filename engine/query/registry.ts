import { bool } from './kinds/bool.ts';
import { exists } from './kinds/exists.ts';
import { matchAll, matchNone } from './kinds/match-all.ts';
import { boosting, constantScore, disMax, wrapper } from './kinds/compound.ts';
import { ids } from './kinds/ids.ts';
import { match, matchBoolPrefix, matchPhrase, matchPhrasePrefix, multiMatch } from './kinds/match.ts';
import { nested } from './kinds/nested.ts';
import { fuzzy, prefix, regexp, wildcard } from './kinds/patterns.ts';
import { queryString, simpleQueryString } from './kinds/query-string.ts';
import { range } from './kinds/range.ts';
import { script, scriptScore } from './kinds/script.ts';
import { term } from './kinds/term.ts';
import { terms } from './kinds/terms.ts';
import type { QueryKind } from './query.ts';

/** Every kind of query, by its name in a request. */
export const QUERIES: Readonly<Record<string, QueryKind>> = {
  bool,
  boosting,
  constant_score: constantScore,
  dis_max: disMax,
  exists,
  fuzzy,
  ids,
  match,
  match_all: matchAll,
  match_bool_prefix: matchBoolPrefix,
  match_none: matchNone,
  match_phrase: matchPhrase,
  match_phrase_prefix: matchPhrasePrefix,
  multi_match: multiMatch,
  nested,
  prefix,
  query_string: queryString,
  range,
  regexp,
  script,
  script_score: scriptScore,
  simple_query_string: simpleQueryString,
  term,
  terms,
  wildcard,
  wrapper,
};
