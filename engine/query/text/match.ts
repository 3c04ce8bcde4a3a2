import { z } from 'zod';
import type { Analyzer, Token } from '../../mapping/analysis/analysis.ts';
import type { Zone } from '../../mapping/dates/zone.ts';
import type { Field } from '../../mapping/field.ts';
import { badRequest } from '../../protocol/errors.ts';
import { flag, integer, scalar, type Scalar } from '../../protocol/options.ts';
import { advanced } from '../../values/open.ts';
import { combine, minimumShouldMatchOption, requiredClauses } from '../combine.ts';
import {
  equalTo,
  holdsStrings,
  leniently,
  requireSearchable,
  searchedTerm,
  stringSearch,
} from '../leaves.ts';
import { everything, nothing } from '../matchers.ts';
import { anyCase, commonOptions, type Query, type QueryContext } from '../query.ts';
import { editsAllowed, fuzzinessOption, fuzzyTerms } from './fuzzy-terms.ts';
import { rewriteOption, type Slot, type TermSearch } from './term-search.ts';
import { termsStarting } from './term-sets.ts';
import { isGraph, pathsOf, slotsOf, stretchesOf } from './token-graph.ts';

export type MatchType = 'words' | 'phrase' | 'phrase_prefix' | 'bool_prefix';

export const operatorOption = () => anyCase(['or', 'and']).default('or');

export const analyzerOption = () =>
  z
    .string()
    .optional()
    .meta({ description: 'Analyses the text in place of the field’s own analyzer.', ...advanced });

export const lenientOption = () =>
  flag()
    .optional()
    .meta({ description: 'Lets a value that does not fit a field match nothing there.', ...advanced });

export const synonymPhrasesOption = () =>
  flag()
    .default(true)
    .meta({ description: 'Searches for a synonym of several words as a phrase.', ...advanced });

export const expansionsOption = () =>
  integer(1)
    .default(50)
    .meta({ description: 'The most terms that one word stands for.', ...advanced });

export const prefixLengthOption = () =>
  integer()
    .default(0)
    .meta({ description: 'How many characters at the start may not be edited.', ...advanced });

export const transpositionsOption = () =>
  flag()
    .default(true)
    .meta({ description: 'Counts a swap of two neighbours as one edit.', ...advanced });

export const slopOption = () =>
  integer().default(0).describe('How many moves the words may be from their places.');

/** The options of every kind that analyses a text. */
export const textOptions = () =>
  commonOptions().extend({
    query: scalar().describe('The text to find.'),
    analyzer: analyzerOption(),
    zero_terms_query: anyCase(['none', 'all'])
      .default('none')
      .meta({ description: 'What matches when the text has no words.', ...advanced }),
  });

/** The options of the kinds that look for words in any order. */
export const wordOptions = () =>
  textOptions().extend({
    operator: operatorOption().describe('Whether any word is enough, or all must be there.'),
    minimum_should_match: minimumShouldMatchOption(),
    fuzziness: fuzzinessOption().optional(),
    prefix_length: prefixLengthOption(),
    max_expansions: expansionsOption(),
    fuzzy_transpositions: transpositionsOption(),
    fuzzy_rewrite: rewriteOption(),
    lenient: lenientOption(),
    auto_generate_synonyms_phrase_query: synonymPhrasesOption(),
  });

export type MatchOptions = Partial<Omit<z.output<ReturnType<typeof wordOptions>>, 'query'>> & {
  readonly slop?: number;
  readonly zone?: Zone;
  readonly enable_position_increments?: boolean;
};

/** The analyzer of a query's text for a field. Undefined for one that is searched by whole values. */
export function searchAnalyzer(
  field: Field,
  context: QueryContext,
  named?: string,
  quoted = false,
): Analyzer | undefined {
  const { analysis } = context.index.mapping;
  if (named !== undefined) return analysis.analyzer(named);
  if (field.family !== 'text') return undefined;
  const { search_quote_analyzer, search_analyzer, analyzer } = field.options as Record<
    string,
    string | undefined
  >;
  const fallback = analysis.defines('default_search') ? 'default_search' : 'default';
  return analysis.analyzer(
    (quoted ? search_quote_analyzer : undefined) ?? search_analyzer ?? analyzer ?? fallback,
  );
}

export function tokensOf(
  field: Field,
  text: string,
  analyzer: Analyzer | undefined,
  context: QueryContext,
): Token[] {
  const tokens = analyzer?.analyze(text) ?? [
    { term: searchedTerm(field, text), position: 0, start: 0, end: text.length, type: 'word' },
  ];
  context.count(Math.max(0, tokens.length - 1));
  // Shingles and bigrams overlap all along a text, so they are taken as stacks of synonyms and not as paths.
  const overlap = tokens.some(({ type }) => type === 'shingle' || type === '<DOUBLE>');
  return overlap ? tokens.map((token) => ({ ...token, positionLength: 1 })) : tokens;
}

/** The terms near one, scored by how near they are. */
export function fuzzyWord(search: TermSearch, term: string, options: MatchOptions): Query {
  const { fuzziness = 'AUTO', prefix_length = 0, fuzzy_transpositions = true, max_expansions = 50 } = options;
  const edits = {
    most: editsAllowed(fuzziness, term),
    prefixLength: prefix_length,
    transpositions: fuzzy_transpositions,
  };
  return search.any(
    fuzzyTerms(term, edits),
    options.fuzzy_rewrite ?? `top_terms_blended_freqs_${max_expansions}`,
  );
}

const anyOf = (should: readonly Query[]) => (should.length === 1 ? should[0] : combine({ should }));

/** How the words of a text become queries. */
export interface WordBuilder {
  word(terms: readonly string[], isLast: boolean): Query;
  phrase(slots: readonly Slot[], isLast: boolean): Query;
}

/** One query for each word, or for each stretch of words that has synonyms. */
export function wordClauses(tokens: readonly Token[], builder: WordBuilder, options: MatchOptions): Query[] {
  const stretches = stretchesOf(tokens);
  return stretches.map((stretch, at) => {
    const isLast = at === stretches.length - 1;
    if (!isGraph(stretch))
      return builder.word(
        stretch.map(({ term }) => term),
        isLast,
      );
    const follow = (path: readonly Slot[]) =>
      path.length > 1 && options.auto_generate_synonyms_phrase_query !== false
        ? builder.phrase(path, isLast)
        : combine({
            must: path.map(({ terms }, step) => builder.word(terms, isLast && step === path.length - 1)),
          });
    return anyOf(pathsOf(stretch).map(follow));
  });
}

/** Requires as many of the words as `operator` and `minimum_should_match` say. */
export function joinWords(
  clauses: readonly Query[],
  { operator, minimum_should_match }: MatchOptions,
): Query {
  if (clauses.length === 1) return clauses[0];
  const should = operator === 'and' ? [] : clauses;
  return combine({
    must: operator === 'and' ? clauses : [],
    should,
    least: requiredClauses(minimum_should_match, should.length),
  });
}

export function wordBuilder(search: TermSearch, options: MatchOptions, endsInPrefix = false): WordBuilder {
  return {
    word(terms, isLast) {
      if (isLast && endsInPrefix)
        return anyOf(terms.map((term) => search.any(termsStarting(term), options.fuzzy_rewrite)));
      const isFuzzy = options.fuzziness !== undefined && terms.length === 1;
      return isFuzzy ? fuzzyWord(search, terms[0], options) : search.term(terms);
    },
    phrase: (slots, isLast) =>
      isLast && endsInPrefix
        ? search.phrasePrefix(slots, 0, options.max_expansions ?? 50)
        : search.phrase(slots, 0),
  };
}

function matchTokens(
  search: TermSearch,
  tokens: readonly Token[],
  type: MatchType,
  options: MatchOptions,
): Query {
  if (type === 'words' || type === 'bool_prefix') {
    return joinWords(
      wordClauses(tokens, wordBuilder(search, options, type === 'bool_prefix'), options),
      options,
    );
  }
  const { slop = 0, max_expansions = 50 } = options;
  const phrase = (spaced: readonly Slot[]) => {
    const slots =
      options.enable_position_increments === false
        ? spaced.map(({ terms }, offset) => ({ terms, offset }))
        : spaced;
    if (type === 'phrase_prefix') return search.phrasePrefix(slots, slop, max_expansions);
    return slots.length === 1 ? search.term(slots[0].terms) : search.phrase(slots, slop);
  };
  return anyOf((isGraph(tokens) ? pathsOf(tokens) : [slotsOf(tokens)]).map(phrase));
}

/** Looks for a text in one field of any type. Undefined when the text has no words. */
export function matchField(
  field: Field,
  text: Scalar,
  type: MatchType,
  options: MatchOptions,
  context: QueryContext,
): Query | undefined {
  if (field.words) {
    // Its words count only side by side, so that `web-1` does not find `web-2`.
    const asPhrase = type.endsWith('prefix') ? 'phrase_prefix' : 'phrase';
    const inWords = matchField(field.words, text, asPhrase, { ...options, fuzziness: undefined }, context);
    if (type === 'phrase_prefix') return inWords;
    const whole = matchField({ ...field, words: undefined }, text, type, options, context);
    return whole && inWords ? anyOf([whole, inWords]) : (whole ?? inWords);
  }
  const analyzer = searchAnalyzer(field, context, options.analyzer, type.startsWith('phrase'));
  return leniently(options.lenient, () => {
    requireSearchable(field);
    if (type === 'phrase_prefix' && field.family !== 'text') {
      throw badRequest(`[${field.name}] is of type [${field.type}], and a phrase prefix needs a text field`);
    }
    const isWhole = !holdsStrings(field) || field.name === '_id' || field.name === '_index';
    if (isWhole && options.fuzziness === undefined) return equalTo(field, text, context, options);
    const search = stringSearch(field, 'fuzzy', context);
    const tokens = tokensOf(field, String(text), analyzer, context);
    if (tokens.length === 0) return undefined;
    // A word that something follows, even a space, is finished.
    const isFinished = type === 'bool_prefix' && tokens.every(({ end }) => end < String(text).length);
    return search.rows(matchTokens(search, tokens, isFinished ? 'words' : type, options));
  });
}

export const withoutWords = ({ zero_terms_query }: MatchOptions): Query =>
  zero_terms_query === 'all' ? everything : nothing;
