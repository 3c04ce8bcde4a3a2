import { z } from 'zod';
import { timeZone } from '../../mapping/dates/zone.ts';
import { badRequest } from '../../protocol/errors.ts';
import { flag, integer, scalar } from '../../protocol/options.ts';
import { advanced, timeZoneOption } from '../../values/open.ts';
import { minimumShouldMatchOption } from '../combine.ts';
import { nothing } from '../matchers.ts';
import { commonOptions, defineQuery } from '../query.ts';
import { compileExpression, type ExpressionOptions } from '../syntax/expression-query.ts';
import { parseLucene } from '../syntax/lucene.ts';
import { parseSimple } from '../syntax/simple.ts';
import { acrossOptions, fieldsOption } from '../text/across-fields.ts';
import { fuzzinessOption } from '../text/fuzzy-terms.ts';
import {
  analyzerOption,
  expansionsOption,
  lenientOption,
  operatorOption,
  prefixLengthOption,
  synonymPhrasesOption,
  transpositionsOption,
} from '../text/match.ts';
import { rewriteOption } from '../text/term-search.ts';
import { statesOption } from './patterns.ts';

const rare = (description: string) => ({ description, ...advanced });

const sharedOptions = () =>
  commonOptions().extend({
    query: scalar().describe('The search, as typed.'),
    fields: fieldsOption(),
    default_operator: operatorOption().describe('What joins words that have no operator between them.'),
    minimum_should_match: minimumShouldMatchOption(),
    analyzer: analyzerOption(),
    analyze_wildcard: flag().default(false).meta(rare('Analyses a word that ends in *.')),
    quote_field_suffix: z.string().optional().meta(rare('Added to a field’s name for a quoted text.')),
    lenient: lenientOption(),
    fuzzy_max_expansions: expansionsOption(),
    fuzzy_prefix_length: prefixLengthOption(),
    fuzzy_transpositions: transpositionsOption(),
    auto_generate_synonyms_phrase_query: synonymPhrasesOption(),
  });

/** The options under the names that `match` has for them. */
function asMatchOptions(options: z.output<ReturnType<typeof sharedOptions>>) {
  const { default_operator, fuzzy_max_expansions, fuzzy_prefix_length } = options;
  return {
    operator: default_operator,
    max_expansions: fuzzy_max_expansions,
    prefix_length: fuzzy_prefix_length,
  };
}

export const queryString = defineQuery({
  summary: 'Matches a search such as service:checkout AND status:>=500.',
  example: { query: 'service:checkout AND status:>=500 timeout' },
  options: () =>
    sharedOptions().extend({
      ...acrossOptions(),
      default_field: z
        .string()
        .optional()
        .meta({ description: 'The field of words that name none.', 'x-holds': 'field' }),
      quote_analyzer: z.string().optional().meta(rare('Analyses quoted texts.')),
      phrase_slop: integer().default(0).meta(rare('The slop of a phrase that gives none.')),
      fuzziness: fuzzinessOption().default('AUTO').meta(advanced),
      fuzzy_rewrite: rewriteOption(),
      rewrite: rewriteOption(),
      allow_leading_wildcard: flag().default(true).meta(rare('Whether a pattern may start with * or ?.')),
      enable_position_increments: flag()
        .default(true)
        .meta(rare('Whether a removed word leaves a gap in a phrase.')),
      escape: flag().default(false).meta(rare('Takes every special character as text.')),
      max_determinized_states: statesOption(),
      time_zone: timeZoneOption(),
    }),
  compile(given, context) {
    const { query, default_field, fields, time_zone } = given;
    if (default_field !== undefined && fields?.length)
      throw badRequest('give [default_field] or [fields], not both');
    const text = given.escape ? String(query).replaceAll(/[\\+\-!():^[\]"{}~*?|&/]/g, '\\$&') : String(query);
    const onlyField = /[*^]/.test(default_field ?? '') ? undefined : default_field;
    const options: ExpressionOptions = {
      ...given,
      ...asMatchOptions(given),
      fields: default_field === undefined ? fields : [default_field],
      zone: time_zone === undefined ? undefined : timeZone(time_zone),
    };
    return (
      compileExpression(parseLucene(text, given.default_operator, onlyField), options, context) ?? nothing
    );
  },
});

export const simpleQueryString = defineQuery({
  summary: 'Matches a search with +, |, - and quotes, and never refuses its syntax.',
  example: { query: '"payment gateway" + -timeout', fields: ['message'] },
  options: () =>
    sharedOptions().extend({
      flags: z
        .union([z.string(), z.literal(-1)])
        .default('ALL')
        .meta(rare('The operators in use, such as OR|AND|PREFIX.')),
    }),
  compile(given, context) {
    const expression = parseSimple(String(given.query), String(given.flags));
    const options: ExpressionOptions = { ...given, ...asMatchOptions(given), type: 'most_fields' };
    return compileExpression(expression, options, context) ?? nothing;
  },
});
