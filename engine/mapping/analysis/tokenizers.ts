import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import { flag, integer } from '../../protocol/options.ts';
import { compilePattern } from '../patterns.ts';
import { unescape } from './char-filters.ts';
import { strings, type Factories, type Factory } from './component.ts';
import { lowercase } from './folding.ts';
import { classicLogTokenizer, logTokenizer } from './log-lines.ts';
import { DEFAULT_MAX_TOKEN_LENGTH, standardTokenizer, urlEmailTokenizer } from './standard-tokenizer.ts';
import { codePointOffsets, pushSlice, type Token, type Tokenizer } from './token.ts';

/** As members of a `v`-mode class. Java's white space leaves out the spaces that do not break. */
const CHARACTER_CLASSES = new Map(
  Object.entries({
    letter: String.raw`\p{L}`,
    digit: String.raw`\p{Nd}`,
    whitespace: String.raw`[[\t-\r\x1c-\x1f\p{Z}]--[\xa0\u2007\u202f]]`,
    punctuation: String.raw`\p{P}`,
    symbol: String.raw`\p{S}`,
  }),
);

const literally = (characters: string) =>
  Array.from(characters, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`).join('');

function classMembers(name: string): string {
  const members = CHARACTER_CLASSES.get(name.toLowerCase());
  if (members !== undefined) return members;
  throw badRequest(
    `unknown character class [${name}]; use one of [${[...CHARACTER_CLASSES.keys()].join(', ')}]`,
  );
}

/** Tokens are the runs of `members`, cut at `maxLength`. */
function runsOf(members: string, maxLength: number | '' = DEFAULT_MAX_TOKEN_LENGTH): Tokenizer {
  const run = new RegExp(`[${members}]{1,${maxLength}}`, 'gv');
  return (text) => {
    const tokens: Token[] = [];
    for (let match; (match = run.exec(text));) pushSlice(tokens, text, match.index, run.lastIndex);
    return tokens;
  };
}

export const keywordTokenizer: Tokenizer = (text) => [
  { term: text, position: 0, start: 0, end: text.length, type: 'word' },
];
export const letterTokenizer = (maxLength?: number) => runsOf(classMembers('letter'), maxLength);
export const whitespaceTokenizer = (maxLength?: number) =>
  runsOf(`^${classMembers('whitespace')}`, maxLength);

/** Splits at the pattern or, with a `group` from 0 up, keeps that group of each match. */
export function patternTokenizer(pattern: string, flags?: string, group = -1): Tokenizer {
  const compiled = compilePattern(pattern, flags);
  if (group > compiled.groupCount()) throw badRequest(`the pattern [${pattern}] has no group ${group}`);
  return (text) => {
    const tokens: Token[] = [];
    const push = (start: number, end: number) => end > start && pushSlice(tokens, text, start, end);
    let at = 0;
    for (const matcher = compiled.matcher(text); matcher.find(); at = matcher.end()) {
      if (group < 0) push(at, matcher.start());
      else push(matcher.start(group), matcher.end(group));
    }
    if (group < 0) push(at, text.length);
    return tokens;
  };
}

export interface GramSizes {
  readonly min_gram: number;
  readonly max_gram: number;
}

const LONGEST_GRAM = 1024;

export const gramSizes = () => ({
  min_gram: integer(1, LONGEST_GRAM).default(1),
  max_gram: integer(1, LONGEST_GRAM).default(2),
});

/** Gives a function that reports the offsets of a word's n-grams; of those at its start alone if `edge`. */
export function grams({ min_gram: min, max_gram: max }: GramSizes, edge: boolean) {
  if (min > max) throw badRequest(`[min_gram] is ${min}, which is more than the [max_gram] of ${max}`);
  return (word: string, report: (start: number, end: number) => void): void => {
    const offsets = codePointOffsets(word);
    for (let first = 0; first < (edge ? 1 : offsets.length); first++) {
      for (let size = min; size <= max && first + size < offsets.length; size++) {
        report(offsets[first], offsets[first + size]);
      }
    }
  };
}

function gramTokenizer(edge: boolean): Factory<Tokenizer> {
  return (read) => {
    const options = read({
      ...gramSizes(),
      token_chars: strings().default([]),
      custom_token_chars: z.string().default(''),
    });
    const members = options.token_chars.map((name) =>
      name === 'custom' ? literally(options.custom_token_chars) : classMembers(name),
    );
    const words = members.length === 0 ? keywordTokenizer : runsOf(members.join(''), '');
    const eachGram = grams(options, edge);
    return (text) => {
      const tokens: Token[] = [];
      for (const { term, start } of words(text)) {
        eachGram(term, (from, to) => pushSlice(tokens, text, start + from, start + to));
      }
      return tokens;
    };
  };
}

const pathHierarchy: Factory<Tokenizer> = (read) => {
  const {
    delimiter,
    replacement = delimiter,
    skip,
    reverse,
  } = read({
    delimiter: z.string().length(1).default('/'),
    replacement: z.string().length(1).optional(),
    skip: integer().default(0),
    reverse: flag().default(false),
    buffer_size: integer().optional(),
  });
  return (text) => {
    // A delimiter starts the part after it or, in reverse, ends the part before it.
    const cuts = [0];
    for (let at = 1; at < text.length; at++) if (text[reverse ? at - 1 : at] === delimiter) cuts.push(at);
    if (text !== '') cuts.push(text.length);
    const path = text.replaceAll(delimiter, () => replacement);
    const tokens: Token[] = [];
    const last = cuts.length - 1 - skip;
    for (let part = 0; part < last; part++) {
      if (reverse) pushSlice(tokens, path, cuts[part], cuts[last]);
      else pushSlice(tokens, path, cuts[skip], cuts[skip + part + 1]);
    }
    return tokens;
  };
};

/** No word crosses these, and segmenting piece by piece keeps long texts linear. */
const PHRASE = /[^\s。、]{1,1000}/gu;

/** Words by the dictionary of the runtime's ICU, which knows Japanese, Chinese and Thai. */
export function dictionaryTokenizer(): Tokenizer {
  const segmenter = new Intl.Segmenter('ja', { granularity: 'word' });
  return (text) => {
    const tokens: Token[] = [];
    for (const { 0: phrase, index: start } of text.matchAll(PHRASE)) {
      for (const { segment, index, isWordLike } of segmenter.segment(phrase)) {
        if (isWordLike) pushSlice(tokens, text, start + index, start + index + segment.length);
      }
    }
    return tokens;
  };
}

export const maxTokenLength = () => ({
  max_token_length: integer(1, 2 ** 20).default(DEFAULT_MAX_TOKEN_LENGTH),
});

export const TOKENIZERS: Factories<Tokenizer> = {
  standard: (read) => standardTokenizer(read(maxTokenLength()).max_token_length),
  uax_url_email: (read) => urlEmailTokenizer(read(maxTokenLength()).max_token_length),
  whitespace: (read) => whitespaceTokenizer(read(maxTokenLength()).max_token_length),
  ml_standard: () => logTokenizer,
  ml_classic: () => classicLogTokenizer,
  letter: () => letterTokenizer(),
  lowercase() {
    const letters = letterTokenizer();
    return (text) => letters(text).map((token) => ({ ...token, term: lowercase(token.term) }));
  },
  keyword(read) {
    read({ buffer_size: integer().optional() });
    return keywordTokenizer;
  },
  pattern(read) {
    const { pattern, flags, group } = read({
      pattern: z.string().default('\\W+'),
      flags: z.string().optional(),
      group: integer(-1).default(-1),
    });
    return patternTokenizer(pattern, flags, group);
  },
  char_group(read) {
    const options = read({ tokenize_on_chars: strings().default([]), ...maxTokenLength() });
    const separators = options.tokenize_on_chars.map((entry) =>
      unescape(entry).length === 1 ? literally(unescape(entry)) : classMembers(entry),
    );
    return runsOf(`^${separators.join('')}`, options.max_token_length);
  },
  ngram: gramTokenizer(false),
  nGram: gramTokenizer(false),
  edge_ngram: gramTokenizer(true),
  edgeNGram: gramTokenizer(true),
  path_hierarchy: pathHierarchy,
  kuromoji_tokenizer(read) {
    read({ mode: z.enum(['normal', 'search']).optional(), discard_compound_token: flag().optional() });
    return dictionaryTokenizer();
  },
  icu_tokenizer: dictionaryTokenizer,
  ik_max_word: dictionaryTokenizer,
  ik_smart: dictionaryTokenizer,
  smartcn_tokenizer: dictionaryTokenizer,
};
