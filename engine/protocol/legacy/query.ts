import { isJsonObject, type Json, type JsonObject } from '../json.ts';
import { checkLimit } from '../limits.ts';
import { rewriteHitOptions } from './hits.ts';
import { LEAF_RULES } from './leaf-queries.ts';
import { renameKey, without, type Place, type Rewrite } from './place.ts';
import { rewriteScriptHolder } from './script.ts';

/** What a rule needs in order to go on into the queries that its own holds. */
interface Inner {
  readonly query: Rewrite;
  /** For the place of a 1.x filter. */
  readonly filter: Rewrite;
  readonly inOldFilter: boolean;
}

/** Takes the options of one kind of query and returns the whole query. */
type Rule = (options: JsonObject, place: Place, inner: Inner) => JsonObject;

const CLAUSES = ['must', 'should', 'filter', 'must_not'];
const CACHE_HINTS = ['_cache', '_cache_key'];
const isEmpty = (value: Json | undefined) =>
  value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);

const bool: Rule = (given, place, inner) => {
  const renamed = place.rename(place.drop(given, ['disable_coord']), {
    minimum_number_should_match: 'minimum_should_match',
  });
  const options = place.within(renamed, CLAUSES, inner.query);
  const optional = !isEmpty(options.should) && !(isEmpty(options.must) && isEmpty(options.filter));
  if (!inner.inOldFilter || !optional || 'minimum_should_match' in options) return { bool: options };
  place
    .at('should')
    .note('an old filter needed one [should] clause to match: [minimum_should_match] now says so');
  return { bool: { ...options, minimum_should_match: 1 } };
};

const filtered: Rule = (given, place, inner) => {
  place.note('[filtered] is now [bool] with [must] and [filter]');
  const options = place.within(place.within(given, ['query'], inner.query), ['filter'], inner.filter);
  const { query, filter, ...rest } = without(options, 'strategy');
  return {
    bool: { must: isEmpty(query) ? { match_all: {} } : query, ...(!isEmpty(filter) && { filter }), ...rest },
  };
};

const combination =
  (kind: string, clause: string): Rule =>
  (options, place, inner) => {
    place.note(`[${kind}] is now [bool] with [${clause}]`);
    return { bool: renameKey(place.within(options, ['filters'], inner.filter), 'filters', clause) };
  };

const not: Rule = (options, place, inner) => {
  place.note('[not] is now [bool] with [must_not]');
  const key = ['filter', 'query'].find((name) => name in options);
  if (!key) return { bool: { must_not: inner.filter(options, place) } };
  return { bool: renameKey(place.within(options, [key], inner.filter), key, 'must_not') };
};

const scoreFunction =
  (inner: Inner): Rewrite =>
  (given, place) => {
    const options = place.within(place.rename(given, { boost_factor: 'weight' }), ['filter'], inner.query);
    return place.within(options, ['script_score'], rewriteScriptHolder);
  };

const functionScore: Rule = (given, place, inner) => {
  const walked = place.within(scoreFunction(inner)(given, place), ['functions'], scoreFunction(inner));
  return { function_score: place.rename(place.within(walked, ['query'], inner.query), { filter: 'query' }) };
};

const joining =
  (kind: string, names: Record<string, string> = {}): Rule =>
  (given, place, inner) => {
    const walked = place.within(given, ['query', 'filter'], inner.query);
    const options = place.within(walked, ['inner_hits'], (hits, at) =>
      rewriteHitOptions(hits, at, inner.query),
    );
    return { [kind]: place.rename(options, { filter: 'query', ...names }) };
  };

const holding =
  (kind: string, keys: string[], names: Record<string, string> = {}): Rule =>
  (options, place, inner) => ({
    [kind]: place.rename(rewriteScriptHolder(place.within(options, keys, inner.query), place), names),
  });

const RULES = new Map<string, Rule>([
  ...LEAF_RULES,
  ['bool', bool],
  ['filtered', filtered],
  ['and', combination('and', 'filter')],
  ['or', combination('or', 'should')],
  ['not', not],
  ['function_score', functionScore],
  ['nested', joining('nested')],
  ['has_child', joining('has_child', { score_type: 'score_mode', child_type: 'type' })],
  ['has_parent', joining('has_parent', { type: 'parent_type' })],
  ['constant_score', holding('constant_score', ['filter', 'query'], { query: 'filter' })],
  ['dis_max', holding('dis_max', ['queries'])],
  ['boosting', holding('boosting', ['positive', 'negative'])],
  ['script_score', holding('script_score', ['query'])],
  ['script', holding('script', [])],
  [
    'query',
    (wrapped, place, inner) => {
      place.note('a query no longer needs [query] around it to serve as a filter');
      return inner.query(wrapped, place);
    },
  ],
  [
    'fquery',
    (options, place, inner) => {
      place.note('[fquery] is now [bool] with [filter]');
      return { bool: renameKey(place.within(options, ['query'], inner.query), 'query', 'filter') };
    },
  ],
]);

function rewriteAt(query: JsonObject, place: Place, depth: number, inOldFilter: boolean): JsonObject {
  checkLimit('queryDepth', depth);
  const kinds = Object.keys(query);
  if (kinds.length !== 1) return query;
  const [kind] = kinds;
  const options = query[kind];
  const inner: Inner = {
    query: (node, at) => rewriteAt(node, at, depth + 1, inOldFilter),
    filter: (node, at) => rewriteAt(node, at, depth + 1, true),
    inOldFilter,
  };
  if (Array.isArray(options) && (kind === 'and' || kind === 'or')) {
    const clause = kind === 'and' ? 'filter' : 'should';
    place.at(kind).note(`[${kind}] is now [bool] with [${clause}]`);
    return { bool: { [clause]: place.within(query, [kind], inner.filter)[kind] } };
  }
  if (!isJsonObject(options)) return query;
  // Alone, such a key is the name of a field.
  const hinted = Object.keys(options).length > 1;
  const plain = hinted ? place.at(kind).drop(options, CACHE_HINTS) : options;
  return RULES.get(kind)?.(plain, place.at(kind), inner) ?? { [kind]: plain };
}

export const rewriteQuery: Rewrite = (query, place) => rewriteAt(query, place, 1, false);
