import { z } from 'zod';
import { flag } from '../../protocol/options.ts';
import { WIDTH_CHAR_FILTER } from './char-filters.ts';
import { cjkBigrams } from './cjk-bigrams.ts';
import { strings, type Factories } from './component.ts';
import { fingerprint, fingerprintOptions, keywordMarker, LOWERCASE } from './filters.ts';
import { foldCompatibility, foldToAscii, foldWidth } from './folding.ts';
import { standardTokenizer } from './standard-tokenizer.ts';
import { katakanaStemmer, snowballFilter, stemmerFilter } from './stemmers.ts';
import { stopFilter } from './stop-words.ts';
import { normalizing } from './term-filters.ts';
import { chain, type Analyzer } from './token.ts';
import {
  dictionaryTokenizer,
  keywordTokenizer,
  letterTokenizer,
  maxTokenLength,
  patternTokenizer,
  whitespaceTokenizer,
} from './tokenizers.ts';

const stopwords = (...list: string[]) => ({ stopwords: strings().default(list) });

/** No step at all for no words, which is the default of the analyzer that nearly all text goes through. */
const stopping = (options: { stopwords: string[] }) =>
  options.stopwords.length > 0 ? [stopFilter(options.stopwords)] : [];

const chinese = () => chain([WIDTH_CHAR_FILTER], dictionaryTokenizer(), [LOWERCASE]);

export const ANALYZERS: Factories<Analyzer> = {
  standard(read) {
    const options = read({ ...maxTokenLength(), ...stopwords() });
    return chain([], standardTokenizer(options.max_token_length), [LOWERCASE, ...stopping(options)]);
  },
  simple: () => chain([], letterTokenizer(), [LOWERCASE]),
  whitespace: () => chain([], whitespaceTokenizer(), []),
  keyword: () => chain([], keywordTokenizer, []),
  stop: (read) => chain([], letterTokenizer(), [LOWERCASE, ...stopping(read(stopwords('_english_')))]),
  pattern(read) {
    const options = read({
      pattern: z.string().default('\\W+'),
      flags: z.string().optional(),
      lowercase: flag().default(true),
      ...stopwords(),
    });
    const filters = [...(options.lowercase ? [LOWERCASE] : []), ...stopping(options)];
    return chain([], patternTokenizer(options.pattern, options.flags), filters);
  },
  fingerprint(read) {
    const options = read({ ...fingerprintOptions(), ...stopwords() });
    const filters = [LOWERCASE, normalizing(foldToAscii), ...stopping(options), fingerprint(options)];
    return chain([], standardTokenizer(), filters);
  },
  english(read) {
    const options = read({ ...stopwords('_english_'), stem_exclusion: strings().default([]) });
    return chain([], standardTokenizer(), [
      stemmerFilter('possessive_english'),
      LOWERCASE,
      ...stopping(options),
      ...(options.stem_exclusion.length > 0 ? [keywordMarker(options.stem_exclusion)] : []),
      stemmerFilter('english'),
    ]);
  },
  snowball(read) {
    const options = read({ language: z.string().default('English'), stopwords: strings().optional() });
    const english = options.language.toLowerCase() === 'english';
    return chain([], standardTokenizer(), [
      ...(english ? [stemmerFilter('possessive_english')] : []),
      LOWERCASE,
      stopFilter(options.stopwords ?? (english ? ['_english_'] : [])),
      snowballFilter(options.language),
    ]);
  },
  cjk(read) {
    const filters = [normalizing(foldWidth), LOWERCASE, cjkBigrams(), ...stopping(read(stopwords('_cjk_')))];
    return chain([], standardTokenizer(), filters);
  },
  kuromoji(read) {
    const options = read({ mode: z.enum(['normal', 'search']).optional(), ...stopwords('_japanese_') });
    return chain([WIDTH_CHAR_FILTER], dictionaryTokenizer(), [
      ...stopping(options),
      katakanaStemmer(),
      LOWERCASE,
    ]);
  },
  icu_analyzer: () => chain([WIDTH_CHAR_FILTER], dictionaryTokenizer(), [normalizing(foldCompatibility)]),
  ik_max_word: chinese,
  ik_smart: chinese,
  smartcn: chinese,
};
