import { z } from 'zod';
import type { Field } from '../../mapping/field.ts';
import { wildcardPattern } from '../../mapping/patterns.ts';
import { badRequest } from '../../protocol/errors.ts';
import { number, oneOrMany, type Scalar } from '../../protocol/options.ts';
import type { Segment } from '../../segment/segment.ts';
import { advanced } from '../../values/open.ts';
import { best } from '../combine.ts';
import { holdsStrings, isSearchable, leniently } from '../leaves.ts';
import { boosted, nothing } from '../matchers.ts';
import type { Query, QueryContext } from '../query.ts';
import {
  joinWords,
  matchField,
  searchAnalyzer,
  tokensOf,
  wordClauses,
  type MatchOptions,
  type WordBuilder,
} from './match.ts';
import { TermSearch } from './term-search.ts';

export interface WeightedField {
  readonly field: Field;
  readonly boost: number;
}

const TYPES = [
  'best_fields',
  'most_fields',
  'cross_fields',
  'phrase',
  'phrase_prefix',
  'bool_prefix',
] as const;

export interface AcrossOptions extends MatchOptions {
  readonly type: (typeof TYPES)[number];
  readonly tie_breaker?: number;
}

export const fieldsOption = () =>
  oneOrMany(z.string())
    .optional()
    .describe('The fields to search, with wildcards and boosts such as title^2. By default, all.');

export const acrossOptions = () => ({
  fields: fieldsOption(),
  type: z
    .enum(TYPES)
    .default('best_fields')
    .describe('How the fields are searched, and their scores combined.'),
  tie_breaker: number(z.number().min(0).max(1))
    .optional()
    .meta({ description: 'What the fields other than the best count for.', ...advanced }),
});

/** In a field's name, only `*` is special. */
export const namePattern = (name: string) => wildcardPattern(name.replaceAll(/[?\\]/g, '\\$&'));

/** The fields that a name or a pattern means. A pattern leaves out those that no text can be compared with. */
export function fieldsNamed(name: string, context: QueryContext, suffix = ''): Field[] {
  const find = (plain: string) => context.field(plain + suffix) ?? context.field(plain) ?? [];
  if (!name.includes('*')) return [find(name)].flat();
  const { mapping } = context.index;
  const pattern = namePattern(name);
  const names = [...mapping.fields.keys()].flatMap((own) => [own, mapping.valuesField(own)!.name]);
  const fields = new Set(names.filter((own) => pattern.test(own)).flatMap(find));
  return [...fields].filter(
    (field) => isSearchable(field) && field.family !== 'geo' && field.type !== 'completion',
  );
}

/** The names in a query's `fields` or, if it has none, in the index's `query.default_field`. */
export function namesSearched(
  given: readonly string[] | undefined,
  context: QueryContext,
): readonly string[] {
  return given?.length ? given : ([context.index.settings['query.default_field'] ?? '*'].flat() as string[]);
}

/** Resolves names such as `title^2` and `user.*`. A field that is named twice has the product of its boosts. */
export function weightedFields(
  names: readonly string[],
  context: QueryContext,
  suffix?: string,
): WeightedField[] {
  const boosts = new Map<Field, number>();
  for (const written of names) {
    const [name, boost = '1'] = written.split('^');
    if (!(Number(boost) >= 0) || boost === '')
      throw badRequest(`the boost in [${written}] is not a number from 0`);
    for (const field of fieldsNamed(name, context, suffix))
      boosts.set(field, (boosts.get(field) ?? 1) * Number(boost));
  }
  return Array.from(boosts, ([field, boost]) => ({ field, boost }));
}

export const namesAllFields = (names: readonly string[]) => names.some((name) => name.split('^')[0] === '*');

/** The best of each field's query. Undefined when no field has one, as for a text with no words. */
export function inBestField(
  fields: readonly WeightedField[],
  tieBreaker: number,
  build: (field: Field) => Query | undefined,
): Query | undefined {
  if (fields.length === 0) return nothing;
  const queries = fields.flatMap(({ field, boost }) => {
    const query = build(field);
    return query ? [boosted(query, boost)] : [];
  });
  return queries.length > 0 ? best(queries, tieBreaker) : undefined;
}

/**
 * The document frequency by which a term scores in one of several fields that count as one: its greatest,
 * plus one for each field where it is commoner, so that the field where it usually stands wins a tie.
 */
function blendedFrequency(
  searches: readonly TermSearch[],
  own: TermSearch,
  term: string,
  segment: Segment,
): number {
  const frequencyIn = (search: TermSearch) => search.shard(segment).documentFrequency(term);
  const frequencies = searches.map(frequencyIn);
  const commoner = new Set(frequencies.filter((frequency) => frequency > frequencyIn(own))).size;
  return Math.min(Math.max(...frequencies) + commoner, own.shard(segment).totals.documents);
}

/** Searches fields that share an analyzer as if they were one. */
function matchBlended(
  fields: readonly WeightedField[],
  text: string,
  options: AcrossOptions,
  context: QueryContext,
): Query | undefined {
  const searches = fields.map(({ field }) => new TermSearch(field, context));
  const inAny = (build: (search: TermSearch) => Query[]) =>
    best(
      searches.flatMap((search, at) =>
        build(search).map((query) => boosted(search.rows(query), fields[at].boost)),
      ),
      options.tie_breaker ?? 0,
    );
  const builder: WordBuilder = {
    word: (terms) =>
      inAny((search) =>
        terms.map((term) =>
          search.term([term], (segment) => blendedFrequency(searches, search, term, segment)),
        ),
      ),
    phrase: (slots) => inAny((search) => [leniently(options.lenient, () => search.phrase(slots, 0))]),
  };
  const { field } = fields[0];
  const tokens = tokensOf(field, text, searchAnalyzer(field, context, options.analyzer), context);
  return tokens.length > 0 ? joinWords(wordClauses(tokens, builder, options), options) : undefined;
}

/** Looks for a text in several fields. Undefined when it has no words. */
export function matchFields(
  fields: readonly WeightedField[],
  text: Scalar,
  options: AcrossOptions,
  context: QueryContext,
): Query | undefined {
  const { type, tie_breaker: tieBreaker = Number(type === 'most_fields' || type === 'bool_prefix') } =
    options;
  const each = type === 'best_fields' || type === 'most_fields' || type === 'cross_fields' ? 'words' : type;
  const alone = (group: readonly WeightedField[]) =>
    inBestField(group, tieBreaker, (field) => matchField(field, text, each, options, context));
  if (type !== 'cross_fields' || fields.length === 0) return alone(fields);
  const groups = Map.groupBy(fields, ({ field }) =>
    holdsStrings(field) && isSearchable(field)
      ? (searchAnalyzer(field, context, options.analyzer) ?? field.options.normalizer)
      : field,
  );
  const queries = [...groups.values()].flatMap(
    (group) =>
      (group.length === 1 ? alone(group) : matchBlended(group, String(text), options, context)) ?? [],
  );
  return queries.length > 0 ? best(queries, tieBreaker) : undefined;
}
