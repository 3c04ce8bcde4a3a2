import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import { flag, integer } from '../../protocol/options.ts';
import { icuNormalization, patternEdits } from './char-filters.ts';
import { CJK_TYPES, cjkBigrams } from './cjk-bigrams.ts';
import { strings, type Factories, type Factory } from './component.ts';
import { foldDiacritics, foldDigits, foldToAscii, foldWidth, lowercase, uppercase } from './folding.ts';
import { shingle } from './shingles.ts';
import { katakanaStemmer, snowballFilter, stemmerFilter } from './stemmers.ts';
import { stopFilter, wordSet } from './stop-words.ts';
import { synonym, synonymGraph } from './synonyms.ts';
import { changing, expanding, keeping, normalizing } from './term-filters.ts';
import type { Token, TokenFilter } from './token.ts';
import { grams, gramSizes } from './tokenizers.ts';
import { wordDelimiter } from './word-delimiter.ts';

/** Grams keep the position and offsets of their word. */
function gramFilter(edge: boolean): Factory<TokenFilter> {
  return (read) => {
    const options = read({
      ...gramSizes(),
      preserve_original: flag().default(false),
      side: z.literal('front').optional(),
    });
    const eachGram = grams(options, edge);
    return expanding((token) => {
      const output: Token[] = [];
      eachGram(token.term, (start, end) => output.push({ ...token, term: token.term.slice(start, end) }));
      if (options.preserve_original && !output.some(({ term }) => term === token.term)) output.push(token);
      return output;
    });
  };
}

/** Later repeats go, and leave no gap. */
function unique(onlyOnSamePosition: boolean): TokenFilter {
  return {
    apply(tokens) {
      const seen = new Set<string>();
      let previous = -1;
      let closed = 0;
      return tokens.filter((token) => {
        const step = token.position - previous;
        previous = token.position;
        if (onlyOnSamePosition && step > 0) seen.clear();
        if (seen.has(token.term)) {
          closed += step;
          return false;
        }
        seen.add(token.term);
        token.position = Math.max(0, token.position - closed);
        return true;
      });
    },
  };
}

/** Marks tokens for stemmers to skip, with the term that `settle` gives; undefined leaves a token unmarked. */
function marking(settle: (term: string) => string | undefined): TokenFilter {
  return expanding((token) => {
    const term = token.keyword ? undefined : settle(token.term);
    return [term === undefined ? token : { ...token, term, keyword: true }];
  });
}

export function keywordMarker(words: readonly string[], ignoreCase = false): TokenFilter {
  const isKeyword = wordSet(words, ignoreCase);
  return marking((term) => (isKeyword(term) ? term : undefined));
}

function stemmerOverride(rules: readonly string[]): TokenFilter {
  const stems = new Map<string, string>();
  for (const rule of rules) {
    const sides = rule.split('=>');
    if (sides.length !== 2) throw badRequest(`invalid rule [${rule}]; expected [word, word => stem]`);
    for (const word of sides[0].split(',')) stems.set(word.trim(), sides[1].trim());
  }
  return marking((term) => stems.get(term));
}

export const fingerprintOptions = () => ({
  separator: z.string().default(' '),
  max_output_size: integer().default(255),
});

/** One token: the distinct terms, sorted and joined. */
export function fingerprint(options: { separator: string; max_output_size: number }): TokenFilter {
  return {
    apply(tokens) {
      const term = [...new Set(tokens.map((token) => token.term))].sort().join(options.separator);
      if (tokens.length === 0 || term.length > options.max_output_size) return [];
      return [{ term, position: 0, start: 0, end: tokens[tokens.length - 1].end, type: 'fingerprint' }];
    },
  };
}

const FRENCH_ARTICLES = 'l m t qu n s j d c jusqu quoiqu lorsqu puisqu'.split(' ');

export const LOWERCASE = normalizing(lowercase);

export const FILTERS: Factories<TokenFilter> = {
  lowercase: () => LOWERCASE,
  uppercase: () => normalizing(uppercase),
  trim: () => normalizing((term) => term.trim()),
  decimal_digit: () => normalizing(foldDigits),
  cjk_width: () => normalizing(foldWidth),
  icu_normalizer: (read) => normalizing(icuNormalization(read)),
  icu_folding: () => normalizing(foldDiacritics),
  asciifolding(read) {
    if (!read({ preserve_original: flag().default(false) }).preserve_original)
      return normalizing(foldToAscii);
    const withOriginal = expanding((token) => {
      const term = foldToAscii(token.term);
      return term === token.term ? [token] : [{ ...token, term }, token];
    });
    return { ...withOriginal, normalize: foldToAscii };
  },
  pattern_replace(read) {
    const { pattern, flags, replacement, all } = read({
      pattern: z.string(),
      flags: z.string().optional(),
      replacement: z.string().default(''),
      all: flag().default(true),
    });
    const edit = patternEdits(pattern, flags, replacement);
    return normalizing((term) => edit(term, all).text);
  },
  elision(read) {
    const options = read({
      articles: strings().default(FRENCH_ARTICLES),
      articles_case: flag().default(false),
    });
    const isArticle = wordSet(options.articles, options.articles_case);
    return normalizing((term) =>
      term.replace(/^[^'’]*['’]/, (head) => (isArticle(head.slice(0, -1)) ? '' : head)),
    );
  },
  apostrophe: () => changing((term) => term.replace(/['’].*/s, '')),
  reverse: () => changing((term) => Array.from(term).reverse().join('')),
  truncate(read) {
    const { length } = read({ length: integer(1).default(10) });
    return changing((term) => term.slice(0, length));
  },

  length(read) {
    const { min, max } = read({ min: integer().default(0), max: integer().default(2 ** 31 - 1) });
    return keeping(({ term }) => term.length >= min && term.length <= max);
  },
  limit(read) {
    const options = read({ max_token_count: integer(1).default(1), consume_all_tokens: flag().optional() });
    return { apply: (tokens) => tokens.slice(0, options.max_token_count) };
  },
  stop(read) {
    const options = read({
      stopwords: strings().default(['_english_']),
      ignore_case: flag().default(false),
      remove_trailing: flag().default(true),
    });
    const stop = stopFilter(options.stopwords, options.ignore_case);
    if (options.remove_trailing) return stop;
    return { apply: (tokens) => [...stop.apply(tokens.slice(0, -1)), ...tokens.slice(-1)] };
  },
  keep(read) {
    const options = read({ keep_words: strings(), keep_words_case: flag().default(false) });
    const isKept = wordSet(options.keep_words, options.keep_words_case);
    return keeping(({ term }) => isKept(term));
  },
  unique: (read) => unique(read({ only_on_same_position: flag().default(false) }).only_on_same_position),
  remove_duplicates: () => unique(true),
  fingerprint: (read) => fingerprint(read(fingerprintOptions())),

  porter_stem: () => stemmerFilter('porter'),
  stemmer(read) {
    const { language, name } = read({ language: z.string().optional(), name: z.string().default('porter') });
    return stemmerFilter(language ?? name);
  },
  snowball: (read) => snowballFilter(read({ language: z.string().default('english') }).language),
  keyword_marker(read) {
    const options = read({ keywords: strings(), ignore_case: flag().default(false) });
    return keywordMarker(options.keywords, options.ignore_case);
  },
  keyword_repeat: () => expanding((token) => [{ ...token, keyword: true }, token]),
  stemmer_override: (read) => stemmerOverride(read({ rules: strings() }).rules),

  ngram: gramFilter(false),
  nGram: gramFilter(false),
  edge_ngram: gramFilter(true),
  edgeNGram: gramFilter(true),
  shingle,
  synonym,
  synonym_graph: synonymGraph,
  word_delimiter: wordDelimiter,
  word_delimiter_graph: wordDelimiter,

  cjk_bigram(read) {
    const options = read({
      ignored_scripts: z.array(z.enum(['han', 'hiragana', 'katakana', 'hangul'])).default([]),
      output_unigrams: flag().default(false),
    });
    const ignored = options.ignored_scripts.map((script) => CJK_TYPES[script]);
    return cjkBigrams(
      Object.values(CJK_TYPES).filter((type) => !ignored.includes(type)),
      options.output_unigrams,
    );
  },
  kuromoji_stemmer: (read) => katakanaStemmer(read({ minimum_length: integer(2).default(4) }).minimum_length),
  kuromoji_part_of_speech: () => stopFilter(['_japanese_']),
  // ICU's dictionary has no base forms, so a chain that asks for them keeps the inflected ones.
  kuromoji_baseform: () => ({ apply: (tokens) => tokens }),
  ja_stop: (read) => stopFilter(read({ stopwords: strings().default(['_japanese_']) }).stopwords),
};
