import { bool } from './kinds/bool.ts';
import { exists } from './kinds/exists.ts';
import { matchAll, matchNone } from './kinds/match-all.ts';
import { range } from './kinds/range.ts';
import { script, scriptScore } from './kinds/script.ts';
import { term } from './kinds/term.ts';
import { terms } from './kinds/terms.ts';
import type { QueryKind } from './query.ts';

/** Every kind of query, by its name in a request. */
export const QUERIES: Readonly<Record<string, QueryKind>> = {
  bool,
  exists,
  match_all: matchAll,
  match_none: matchNone,
  range,
  script,
  script_score: scriptScore,
  term,
  terms,
};
