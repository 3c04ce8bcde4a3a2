import { advance } from '../../threads/cancel.ts';

export interface Token {
  term: string;
  /** From 0. Removed tokens leave gaps, and alternatives share a position. */
  position: number;
  /** UTF-16 offsets into the original text. */
  start: number;
  end: number;
  type: string;
  /** The positions that the token spans, if more than one. */
  positionLength?: number;
  /** Set on a token that stemmers must leave alone. */
  keyword?: boolean;
}

export interface Analyzer {
  analyze(text: string): Token[];
  /** Applies only the steps that work on part of a word: for prefix, wildcard, fuzzy and range terms. */
  normalize(text: string): string;
}

export type Tokenizer = (text: string) => Token[];

export interface TokenFilter {
  /** May change the tokens that it is given. */
  apply(tokens: Token[]): Token[];
  /** Set on a filter that also makes sense for part of a word. */
  readonly normalize?: (term: string) => string;
}

export interface FilteredText {
  readonly text: string;
  /** For each offset in `text`, and its end, the offset in the input. Absent when they are the same. */
  readonly offsets?: readonly number[];
}

export interface CharFilter {
  apply(text: string): FilteredText;
  readonly normalizes: boolean;
}

/** Adds a token at the next position. */
export function pushSlice(tokens: Token[], text: string, start: number, end: number, type = 'word'): void {
  tokens.push({ term: text.slice(start, end), position: tokens.length, start, end, type });
}

/** The offset of each code point, and the end. */
export function codePointOffsets(text: string): number[] {
  const offsets = [0];
  for (const character of text) offsets.push(offsets[offsets.length - 1] + character.length);
  return offsets;
}

export function chain(
  charFilters: readonly CharFilter[],
  tokenize: Tokenizer,
  filters: readonly TokenFilter[],
): Analyzer {
  function tokenizeFrom(text: string, step: number): Token[] {
    if (step === charFilters.length) return tokenize(text);
    const { text: filtered, offsets } = charFilters[step].apply(text);
    const tokens = tokenizeFrom(filtered, step + 1);
    if (!offsets) return tokens;
    for (const token of tokens) {
      token.start = offsets[token.start];
      token.end = offsets[token.end];
    }
    return tokens;
  }
  return {
    analyze(text) {
      advance(1 + text.length);
      let tokens = tokenizeFrom(text, 0);
      for (const filter of filters) tokens = filter.apply(tokens);
      return tokens;
    },
    normalize(text) {
      let term = text;
      for (const filter of charFilters) if (filter.normalizes) term = filter.apply(term).text;
      for (const { normalize } of filters) if (normalize) term = normalize(term);
      return term;
    },
  };
}
