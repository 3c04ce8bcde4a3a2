/** The steps by which machine-made messages are analysed before they are sorted into categories. */

import { pushSlice, type CharFilter, type Token, type Tokenizer } from './token.ts';

/** Keeps the first line that has a match, without its line break. */
export function firstLineWith(wanted: RegExp): CharFilter {
  return {
    normalizes: false,
    apply(text) {
      const found = text.search(wanted);
      if (found < 0) return { text: '' };
      const start = text.lastIndexOf('\n', found) + 1;
      const line = text.slice(start).split(/\r?\n/, 1)[0];
      return {
        text: line,
        offsets: start > 0 ? Array.from({ length: line.length + 1 }, (_, at) => start + at) : undefined,
      };
    },
  };
}

/** What starts with a digit, or could be hexadecimal, is a value and not a word. */
const VALUE = /^\p{N}|^[\da-f_.@/\\-]*$/iu;

function wordsLike(shape: RegExp): Tokenizer {
  return (text) => {
    const tokens: Token[] = [];
    for (const { 0: word, index } of text.matchAll(shape)) {
      if (!VALUE.test(word)) pushSlice(tokens, text, index, index + word.length);
    }
    return tokens;
  };
}

/** Keeps paths, URLs and mail addresses whole. */
export const logTokenizer = wordsLike(/\/?[\p{L}\p{N}]+(?:(?::[/\\]|[_.@/\\-])+[\p{L}\p{N}]+)*/gu);

export const classicLogTokenizer = wordsLike(/[\p{L}\p{N}]+(?:[_.-]+[\p{L}\p{N}]+)*/gu);
