/** The shapes of filters that look at one token at a time. */

import type { Token, TokenFilter } from './token.ts';

export function changing(change: (term: string) => string): TokenFilter {
  return {
    apply(tokens) {
      for (const token of tokens) token.term = change(token.term);
      return tokens;
    },
  };
}

/** A change that also applies to part of a word, and so to normalizers and wildcards. */
export function normalizing(change: (term: string) => string): TokenFilter {
  return { ...changing(change), normalize: change };
}

/** Dropped tokens leave gaps in the positions, which phrases respect. */
export function keeping(keep: (token: Token) => boolean): TokenFilter {
  return { apply: (tokens) => tokens.filter(keep) };
}

/** Replaces each token with any number of others. */
export function expanding(expand: (token: Token) => Token[]): TokenFilter {
  return { apply: (tokens) => tokens.flatMap(expand) };
}
