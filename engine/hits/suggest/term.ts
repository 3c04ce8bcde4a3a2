import { z } from 'zod';
import { ordinalOf, textAt, type Dictionary } from '../../columns/dictionary.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { integer, number } from '../../protocol/options.ts';
import { anyCase } from '../../query/query.ts';
import { fuzzyTerms } from '../../query/text/fuzzy-terms.ts';
import { statisticsOf, vocabularyOf } from '../../segment/postings/vocabulary.ts';
import type { Segment } from '../../segment/segment.ts';
import { pinning } from '../../threads/cache.ts';
import { checkpoint } from '../../threads/cancel.ts';
import { compareValues } from '../../values/interned.ts';
import { showScore } from '../sort.ts';

export const termOptions = () =>
  z.strictObject({
    field: z.string(),
    analyzer: z.string().optional(),
    size: integer(1).default(5),
    sort: anyCase(['score', 'frequency']).default('score'),
    suggest_mode: anyCase(['missing', 'popular', 'always']).default('missing'),
    max_edits: integer(1, 2).default(2),
    prefix_length: integer().default(1),
    min_word_length: integer(1).default(4),
    accuracy: number().default(0.5),
    min_doc_freq: number().default(0),
    max_term_freq: number().default(0.01),
    string_distance: z.literal('internal').optional(),
    shard_size: integer().optional(),
    max_inspections: integer().optional(),
  });

/** In how many documents each of the terms that `find` picks from a vocabulary occurs. */
function frequencies(
  segments: readonly Segment[],
  name: string,
  find: (vocabulary: Dictionary) => Iterable<number>,
): Map<string, number> {
  const found = new Map<string, number>();
  for (const segment of segments) {
    pinning(() => {
      checkpoint();
      const field = segment.index.mapping.field(name);
      const vocabulary = field && vocabularyOf(segment, field);
      for (const ordinal of vocabulary ? find(vocabulary) : []) {
        const term = textAt(vocabulary!, ordinal);
        found.set(term, (found.get(term) ?? 0) + statisticsOf(segment, field!).holders[ordinal]);
      }
    });
  }
  return found;
}

/** Likely spellings of one word, from the terms of a field. */
export function spellings(
  word: string,
  options: z.output<ReturnType<typeof termOptions>>,
  segments: readonly Segment[],
): JsonObject[] {
  const { field, suggest_mode: mode } = options;
  const documents = segments.reduce((sum, { rows }) => sum + rows, 0);
  const asCount = (limit: number) => (limit < 1 ? limit * documents : limit);
  const own =
    frequencies(segments, field, (vocabulary) =>
      [ordinalOf(vocabulary, Buffer.from(word))].filter((ordinal) => ordinal >= 0),
    ).get(word) ?? 0;
  const isCommon = own > (mode === 'missing' ? 0 : Math.ceil(asCount(options.max_term_freq)));
  if (isCommon || Array.from(word).length < options.min_word_length) return [];

  const near = fuzzyTerms(word, {
    most: options.max_edits,
    prefixLength: options.prefix_length,
    transpositions: true,
  });
  const least = Math.max(mode === 'popular' ? own + 1 : 0, asCount(options.min_doc_freq));
  const [first, second] =
    options.sort === 'score' ? (['score', 'freq'] as const) : (['freq', 'score'] as const);
  return [...frequencies(segments, field, (vocabulary) => near.ordinals(vocabulary))]
    .map(([text, freq]) => ({ text, score: showScore(near.likeness!(text)), freq }))
    .filter(({ text, score, freq }) => text !== word && score >= options.accuracy && freq >= least)
    .sort((a, b) => b[first] - a[first] || b[second] - a[second] || compareValues(a.text, b.text))
    .slice(0, options.size);
}
