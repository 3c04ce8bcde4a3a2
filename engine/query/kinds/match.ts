import type { Field } from '../../mapping/field.ts';
import { badRequest } from '../../protocol/errors.ts';
import type { Scalar } from '../../protocol/options.ts';
import { ANY_VALUES } from '../../values/open.ts';
import { STRINGS } from '../leaves.ts';
import { defineFieldQuery, defineQuery, type QueryContext } from '../query.ts';
import {
  acrossOptions,
  matchFields,
  namesAllFields,
  namesSearched,
  weightedFields,
} from '../text/across-fields.ts';
import {
  expansionsOption,
  matchField,
  slopOption,
  textOptions,
  withoutWords,
  wordOptions,
  type MatchOptions,
  type MatchType,
} from '../text/match.ts';

const matching = (type: MatchType) => ({
  shorthand: 'query',
  compile: (field: Field, options: MatchOptions & { query: Scalar }, context: QueryContext) =>
    matchField(field, options.query, type, options, context) ?? withoutWords(options),
});

export const match = defineFieldQuery({
  summary: 'Matches the words of a text, in any order.',
  fields: ANY_VALUES,
  example: { message: 'gateway timeout' },
  options: wordOptions,
  ...matching('words'),
});

export const matchPhrase = defineFieldQuery({
  summary: 'Matches the words of a text, in order.',
  fields: ['text'],
  example: { message: 'payment gateway' },
  options: () => textOptions().extend({ slop: slopOption() }),
  ...matching('phrase'),
});

export const matchPhrasePrefix = defineFieldQuery({
  summary: 'Matches a phrase whose last word is unfinished.',
  fields: ['text'],
  example: { message: 'payment gate' },
  options: () => textOptions().extend({ slop: slopOption(), max_expansions: expansionsOption() }),
  ...matching('phrase_prefix'),
});

export const matchBoolPrefix = defineFieldQuery({
  summary: 'Matches words in any order, the last of them unfinished.',
  fields: STRINGS,
  example: { message: 'timeout gate' },
  options: wordOptions,
  ...matching('bool_prefix'),
});

export const multiMatch = defineQuery({
  summary: 'Matches a text in several fields.',
  example: { query: 'checkout timeout', fields: ['service', 'message^2'] },
  options: () => wordOptions().extend({ ...acrossOptions(), slop: slopOption() }),
  compile(given, context) {
    if (given.fuzziness !== undefined && ['cross_fields', 'phrase', 'phrase_prefix'].includes(given.type)) {
      throw badRequest(`[fuzziness] cannot be used with the type [${given.type}]`);
    }
    const names = namesSearched(given.fields, context);
    const options = { ...given, lenient: given.lenient ?? namesAllFields(names) };
    return (
      matchFields(weightedFields(names, context), options.query, options, context) ?? withoutWords(options)
    );
  },
});
