import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import { integer, scalar } from '../../protocol/options.ts';
import { advanced } from '../../values/open.ts';
import { inTermSet, searchedTerm, STRINGS, stringSearch } from '../leaves.ts';
import { commonOptions, defineFieldQuery } from '../query.ts';
import { fuzzinessOption } from '../text/fuzzy-terms.ts';
import { expansionsOption, fuzzyWord, prefixLengthOption, transpositionsOption } from '../text/match.ts';
import { rewriteOption } from '../text/term-search.ts';
import { normalizeWildcard, regexpTerms, termsStarting, wildcardTerms } from '../text/term-sets.ts';
import { ignoreCaseOption } from './term.ts';

const patternOptions = () =>
  commonOptions().extend({ rewrite: rewriteOption(), case_insensitive: ignoreCaseOption() });

export const statesOption = () =>
  integer()
    .optional()
    .meta({ description: 'Has no effect: every pattern runs in linear time.', ...advanced });

export const prefix = defineFieldQuery({
  summary: 'Matches terms that start with a text.',
  fields: STRINGS,
  example: { path: '/api/' },
  shorthand: 'value',
  options: () => patternOptions().extend({ value: scalar().describe('The start of the term.') }),
  compile: (field, { value, case_insensitive, rewrite }, context) =>
    inTermSet(field, termsStarting(searchedTerm(field, value), case_insensitive), 'prefix', context, rewrite),
});

export const wildcard = defineFieldQuery({
  summary: 'Matches terms by a pattern in which * is any text and ? any character.',
  fields: STRINGS,
  example: { path: '/api/*s' },
  shorthand: 'value',
  options: () =>
    patternOptions().extend({
      value: scalar().optional().describe('The pattern.'),
      wildcard: scalar()
        .optional()
        .meta({ description: 'Another name for `value`.', ...advanced }),
    }),
  compile(field, options, context) {
    const value = options.value ?? options.wildcard;
    if (value === undefined) throw badRequest('[value] is required');
    const pattern = normalizeWildcard(String(value), (text) => searchedTerm(field, text));
    return inTermSet(
      field,
      wildcardTerms(pattern, options.case_insensitive),
      'wildcard',
      context,
      options.rewrite,
    );
  },
});

export const regexp = defineFieldQuery({
  summary: 'Matches whole terms by a regular expression.',
  fields: STRINGS,
  example: { path: '/api/(cart|orders)' },
  shorthand: 'value',
  options: () =>
    patternOptions().extend({
      value: scalar().describe('The pattern, in Lucene’s syntax.'),
      flags: z
        .string()
        .default('ALL')
        .meta({ description: 'The optional operators, such as COMPLEMENT|INTERVAL.', ...advanced }),
      max_determinized_states: statesOption(),
    }),
  compile: (field, { value, flags, case_insensitive, rewrite }, context) =>
    inTermSet(
      field,
      regexpTerms(searchedTerm(field, value), flags, case_insensitive),
      'regexp',
      context,
      rewrite,
    ),
});

export const fuzzy = defineFieldQuery({
  summary: 'Matches terms within a few edits of one.',
  fields: STRINGS,
  example: { service: 'chekout' },
  shorthand: 'value',
  options: () =>
    commonOptions().extend({
      value: scalar().describe('The term, perhaps misspelt.'),
      fuzziness: fuzzinessOption().default('AUTO'),
      prefix_length: prefixLengthOption(),
      max_expansions: expansionsOption(),
      transpositions: transpositionsOption(),
      rewrite: rewriteOption(),
    }),
  compile(field, { value, transpositions, rewrite, ...options }, context) {
    const search = stringSearch(field, 'fuzzy', context);
    const edits = { ...options, fuzzy_transpositions: transpositions, fuzzy_rewrite: rewrite };
    return search.rows(fuzzyWord(search, searchedTerm(field, value), edits));
  },
});
