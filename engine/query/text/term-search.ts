import { z } from 'zod';
import { setBit, wordsFor } from '../../columns/bitset.ts';
import { ordinalOf } from '../../columns/dictionary.ts';
import type { Field } from '../../mapping/field.ts';
import { badRequest } from '../../protocol/errors.ts';
import { checkLimit, LIMITS } from '../../protocol/limits.ts';
import { postingsOf, postingsOptions, type Postings } from '../../segment/postings/postings.ts';
import { statisticsOf, vocabularyOf } from '../../segment/postings/vocabulary.ts';
import type { Segment } from '../../segment/segment.ts';
import { allocate } from '../../threads/budget.ts';
import { matchCodeList } from '../column-matchers.ts';
import { combine } from '../combine.ts';
import { boosted, constant, matchBits, NONE, nothing, unscored } from '../matchers.ts';
import { perShard, type Matcher, type Query, type QueryContext } from '../query.ts';
import { Bm25 } from './bm25.ts';
import { listOf, matchList, mergeLists, type List } from './lists.ts';
import { matchPhrase, type Word } from './phrase.ts';
import { overRows } from './rows.ts';
import { ordinalsIn, ShardTerms } from './shard-terms.ts';
import { matchSloppyPhrase } from './sloppy-phrase.ts';
import { keyOf, listedTerms, termsStarting, type TermSet } from './term-sets.ts';

/** One place in a phrase, and the terms that may fill it. */
export interface Slot {
  readonly offset: number;
  readonly terms: readonly string[];
}

const REWRITE =
  /^(?:constant_score(?:_blended|_boolean)?|scoring_boolean|top_terms_(boost_|blended_freqs_)?(\d+))$/;

export const rewriteOption = () =>
  z
    .string()
    .regex(
      REWRITE,
      'expected constant_score, scoring_boolean, top_terms_N, top_terms_boost_N or top_terms_blended_freqs_N',
    )
    .optional()
    .meta({ description: 'How the terms that it stands for are chosen and scored.', 'x-advanced': true });

/**
 * Builds queries for the terms of a text, keyword or boolean field. They select among its *texts* (see `Postings`),
 * so that a whole combination of them takes the step to rows only once, through `rows`.
 */
export class TermSearch {
  readonly field: Field;
  readonly shard: (segment: Segment) => ShardTerms;
  readonly #context: QueryContext;
  readonly #bm25: (segment: Segment) => Bm25;

  constructor(field: Field, context: QueryContext) {
    this.field = field;
    this.#context = context;
    this.shard = perShard(context, (segments) => new ShardTerms(field, segments));
    this.#bm25 = perShard(context, ([segment]) => new Bm25(this.shard(segment), context.index.settings));
  }

  rows(query: Query): Query {
    return overRows(this.field, query);
  }

  /** One term, or several that score as one. `holders` takes the place of their document frequency. */
  term(terms: readonly string[], holders?: (segment: Segment) => number): Query {
    this.seek([{ offset: 0, has: (term) => terms.includes(term) }]);
    return this.#term(terms, holders);
  }

  /** Any term of a set, with a score of 1 unless `rewrite` asks for another. */
  any(set: TermSet, rewrite = 'constant_score'): Query {
    this.seek([{ offset: 0, has: (term) => set.has(term) }]);
    if (rewrite.startsWith('constant_score')) return (segment) => this.#union(segment, set);
    const [, manner, size] = REWRITE.exec(rewrite)!;
    const expanded = perShard(this.#context, ([first]) => {
      const shard = this.shard(first);
      const expansions = shard.expand(set, Math.min(Number(size ?? Infinity), LIMITS.clauses.most + 1));
      checkLimit('clauses', expansions.length);
      const commonest = () => Math.max(...expansions.map(({ term }) => shard.documentFrequency(term)));
      const should = expansions.map(({ term, likeness }) => {
        const query = this.#term([term], manner === 'blended_freqs_' ? commonest : undefined);
        return boosted(manner === 'boost_' ? unscored(query) : query, Math.max(0, likeness));
      });
      return this.#anyOf(
        expansions.map(({ term }) => term),
        should,
      );
    });
    return (segment) => expanded(segment)(segment);
  }

  phrase(slots: readonly Slot[], slop: number): Query {
    this.requirePositions();
    this.seek(
      slots.map(({ offset, terms }) => ({ offset, has: (term) => terms.includes(term) })),
      slop,
    );
    return this.#phrase(slots, slop);
  }

  /** A phrase whose last terms are prefixes, which stand for at most `most` terms. */
  phrasePrefix(slots: readonly Slot[], slop: number, most: number): Query {
    if (slots.length > 1) this.requirePositions();
    const last = slots[slots.length - 1];
    const fills = (slot: Slot, term: string) =>
      slot.terms.some((own) => (slot === last ? term.startsWith(own) : term === own));
    this.seek(
      slots.map((slot) => ({ offset: slot.offset, has: (term) => fills(slot, term) })),
      slop,
    );
    const expanded = perShard(this.#context, ([first]): Query => {
      const expansions = last.terms.flatMap((prefix) =>
        this.shard(first).expand(termsStarting(prefix), most),
      );
      const terms = [...new Set(expansions.map(({ term }) => term))].slice(0, most);
      checkLimit('clauses', terms.length);
      if (terms.length === 0) return nothing;
      if (slots.length === 1)
        return this.#anyOf(
          terms,
          terms.map((term) => this.#term([term])),
        );
      return this.#phrase(slots.with(-1, { offset: last.offset, terms }), slop);
    });
    return (segment) => expanded(segment)(segment);
  }

  requirePositions(): void {
    const { name, family, options } = this.field;
    if (family === 'text' && postingsOptions(this.field).positions) return;
    const cause =
      family === 'text' ? `has [index_options: ${options.index_options as string}]` : 'is not a text field';
    throw badRequest(`[${name}] ${cause}, so it keeps no positions and cannot be searched for a phrase`);
  }

  /** Notes what was asked for, so that it can be highlighted. */
  seek(words: readonly { offset: number; has(term: string): boolean }[], slop = 0): void {
    this.#context.sought.push({ field: this.field, words, slop });
  }

  /** Turns a matcher's frequencies into scores. `holders` gives the document frequency of each of its terms. */
  scoring(segment: Segment, matcher: Matcher, holders: () => readonly number[]): Matcher {
    const { type, options } = this.field;
    const isPlain = options.similarity === 'boolean' || options.index === false || this.field.computed;
    if (matcher === NONE) return matcher;
    if (isPlain || type === 'match_only_text' || type === 'wildcard') {
      return constant((docs) => matcher.select(docs));
    }
    const norms = options.norms ? statisticsOf(segment, this.field).norms : undefined;
    return this.#bm25(segment).scoring(matcher, holders, norms);
  }

  /** The terms as one word of a phrase. Undefined when the segment has none of them. */
  word(segment: Segment, { offset, terms }: Slot): Word | undefined {
    const postings = postingsOf(segment, this.field);
    const tokens = postings
      ? terms.map((term) => ordinalOf(postings, Buffer.from(term))).filter((token) => token >= 0)
      : [];
    return tokens.length > 0 ? { offset, tokens, list: this.#list(segment, postings!, tokens) } : undefined;
  }

  #list(segment: Segment, postings: Postings, tokens: readonly number[]): List {
    if (tokens.length === 1) return listOf(postings, tokens[0]);
    return segment.derived(`merged/${keyOf(this.field.name, tokens)}`, () =>
      mergeLists(
        tokens.map((token) => listOf(postings, token)),
        postings.norms.length,
      ),
    );
  }

  #term(terms: readonly string[], holders?: (segment: Segment) => number): Query {
    const commonest = (segment: Segment) =>
      Math.max(...terms.map((term) => this.shard(segment).documentFrequency(term)));
    const find = (segment: Segment) => {
      if (this.field.family !== 'text') return this.#values(segment, terms);
      const word = this.word(segment, { offset: 0, terms });
      return word ? matchList(word.list) : NONE;
    };
    return (segment) => this.scoring(segment, find(segment), () => [(holders ?? commonest)(segment)]);
  }

  #values(segment: Segment, terms: readonly string[]): Matcher {
    const vocabulary = vocabularyOf(segment, this.field);
    const ordinals = vocabulary
      ? terms.map((term) => ordinalOf(vocabulary, Buffer.from(term))).filter((ordinal) => ordinal >= 0)
      : [];
    return ordinals.length > 0 ? matchCodeList(segment.column(this.field)!, ordinals) : NONE;
  }

  #phrase(slots: readonly Slot[], slop: number): Query {
    return (segment) => {
      const words = slots.flatMap((slot) => this.word(segment, slot) ?? []);
      if (words.length < slots.length) return NONE;
      const holders = () =>
        slots.flatMap(({ terms }) => terms.map((term) => this.shard(segment).documentFrequency(term)));
      return this.scoring(segment, slop > 0 ? matchSloppyPhrase(words, slop) : matchPhrase(words), holders);
    };
  }

  /** Matches many terms in one step, and opens the query of each only if something is scored. */
  #anyOf(terms: readonly string[], should: readonly Query[]): Query {
    const [set, scoring] = [listedTerms(terms), combine({ should })];
    return (segment) => {
      const union = this.#union(segment, set);
      if (union === NONE) return NONE;
      let scorer: Matcher | undefined;
      return {
        select: (docs) => union.select(docs),
        score: (docs, scores) => (scorer ??= scoring(segment)).score(docs, scores),
      };
    };
  }

  #union(segment: Segment, set: TermSet): Matcher {
    const { field } = this;
    const vocabulary = vocabularyOf(segment, field);
    if (!vocabulary) return NONE;
    if (field.family !== 'text') {
      const ordinals = ordinalsIn(segment, field, set, vocabulary);
      return ordinals.length > 0 ? matchCodeList(segment.column(field)!, ordinals) : NONE;
    }
    const { bits } = segment.derived(`holding/${set.key}/${field.name}`, () => {
      const { firsts, texts, norms } = vocabulary as Postings;
      const tokens = set.ordinals(vocabulary);
      const marks = allocate(Int32Array, tokens.length > 0 ? wordsFor(norms.length) : 0);
      for (const token of tokens)
        for (let at = firsts[token]; at < firsts[token + 1]; at++) setBit(marks, texts[at]);
      return { bits: marks };
    });
    return bits.length > 0 ? matchBits(bits) : NONE;
  }
}
