import { pushSlice, type Token, type Tokenizer } from './token.ts';
import {
  CONNECTOR,
  DIGIT,
  EXTEND,
  HAN,
  HANGUL,
  HEBREW,
  HIRAGANA,
  KATAKANA,
  LETTER,
  MID_LETTER,
  MID_NUMBER,
  PICTOGRAPH,
  PICTOGRAPHS,
  SOUTHEAST_ASIAN,
  wordClass,
} from './word-break.ts';

export const DEFAULT_MAX_TOKEN_LENGTH = 255;

const ANY_LETTER = LETTER | HEBREW | HANGUL;
const ALPHANUMERIC = ANY_LETTER | DIGIT;
const IN_WORD = ALPHANUMERIC | KATAKANA | CONNECTOR;
const STARTS_TOKEN = IN_WORD | HAN | HIRAGANA | SOUTHEAST_ASIAN | PICTOGRAPH;

const KEYCAP = 0x20e3;
const EMOJI = new RegExp(
  String.raw`\p{RI}{2}|[#*]\uFE0F?\u20E3|[${PICTOGRAPHS}\p{EMod}]` +
    String.raw`(?:(?<=\u200D)[${PICTOGRAPHS}]|(?!\u200B|\uFE0E)[\p{Gr_Ext}\p{Mc}\p{Cf}\p{EMod}])*`,
  'uy',
);

const codeAt = (text: string, index: number) => text.codePointAt(index) ?? 0;
const widthOf = (code: number) => (code > 0xffff ? 2 : 1);

/** The end of the run of characters in `classes` that starts at `from`. */
function skip(text: string, from: number, limit: number, classes: number): number {
  let at = from;
  while (at < limit && wordClass(codeAt(text, at)) & classes) at += widthOf(codeAt(text, at));
  return at;
}

/** Where a word goes on after the punctuation at `at`, as in `can't` and `3.14`; `at` itself if it ends there. */
function bridge(text: string, at: number, limit: number, before: number, mark: number): number {
  const after = skip(text, at + 1, limit, EXTEND);
  const next = after < limit ? wordClass(codeAt(text, after)) : 0;
  if (mark & MID_LETTER && before & ANY_LETTER && next & ANY_LETTER) return after;
  if (mark & MID_NUMBER && before & DIGIT && next & DIGIT) return after;
  return before & HEBREW && (text[at] === "'" || (text[at] === '"' && next & HEBREW)) ? after : at;
}

function wordType(seen: number): string {
  if ((seen & ~CONNECTOR) === DIGIT) return '<NUM>';
  if (seen === HANGUL) return '<HANGUL>';
  return seen === KATAKANA ? '<KATAKANA>' : '<ALPHANUM>';
}

/** Adds the word at `start`, unless it is only connectors, and returns its end. */
function scanWord(text: string, start: number, limit: number, tokens: Token[]): number {
  let at = start;
  let before = CONNECTOR;
  let seen = 0;
  while (at < limit) {
    const code = codeAt(text, at);
    const current = wordClass(code);
    if (current & IN_WORD) {
      if ((current | before) & KATAKANA && (current | before) & ALPHANUMERIC) break;
      before = current;
      seen |= current;
    } else if (!(current & EXTEND)) {
      if (!(current & (MID_LETTER | MID_NUMBER) || before & HEBREW)) break;
      const after = bridge(text, at, limit, before, current);
      if (after === at) break;
      if (before & ANY_LETTER) seen |= LETTER;
      before = CONNECTOR;
      at = after;
      continue;
    }
    at += widthOf(code);
  }
  const isKeycap = seen === DIGIT && at - start <= 3 && text.charCodeAt(at - 1) === KEYCAP;
  if (seen !== CONNECTOR) pushSlice(tokens, text, start, at, isKeycap ? '<EMOJI>' : wordType(seen));
  return at;
}

/** Adds the ideograph, hiragana, unspaced run or emoji at `start`, and returns its end. */
function scanOther(text: string, start: number, limit: number, tokens: Token[]): number {
  const first = wordClass(codeAt(text, start));
  const second = start + widthOf(codeAt(text, start));
  if (first & PICTOGRAPH) {
    EMOJI.lastIndex = start;
    if (!EMOJI.test(text)) return second;
    pushSlice(tokens, text, start, EMOJI.lastIndex, '<EMOJI>');
    return EMOJI.lastIndex;
  }
  const end = skip(text, second, limit, EXTEND | (first & SOUTHEAST_ASIAN));
  const type = first & HAN ? '<IDEOGRAPHIC>' : first & HIRAGANA ? '<HIRAGANA>' : '<SOUTHEAST_ASIAN>';
  pushSlice(tokens, text, start, end, type);
  return end;
}

/** Words by Unicode's boundary rules, with one table look-up for each character. Longer words are cut. */
export function standardTokenizer(maxLength = DEFAULT_MAX_TOKEN_LENGTH): Tokenizer {
  return (text) => {
    const tokens: Token[] = [];
    for (let at = 0; at < text.length;) {
      const code = codeAt(text, at);
      const first = wordClass(code);
      const limit = Math.min(text.length, at + maxLength);
      if (!(first & STARTS_TOKEN)) at += widthOf(code);
      else at = first & IN_WORD ? scanWord(text, at, limit, tokens) : scanOther(text, at, limit, tokens);
    }
    return tokens;
  };
}

/** Bounded lengths, from the standards for mail and host names, keep the search linear. */
const ADDRESS = new RegExp(
  String.raw`(?<![\w.])(?:(?<email>[\w!#$%&'*+/=?^{|}~-][\w!#$%&'*+/=?^{|}~.-]{0,63}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,8})` +
    String.raw`|(?:(?:https?|ftp|file)://[\w/[]|(?:[a-z\d-]{1,63}\.){1,8}(?:com|org|net|edu|gov|info|biz|dev|app|[a-z]{2})(?![\w-]))` +
    String.raw`(?:(?<=://.)[\w.:@\]-]*)?(?::\d+)?(?:[/?#][\w~%!$&'()*+,;=:@/?#.-]*)?)`,
  'gi',
);

/** As the standard tokenizer, but a URL or an email address is one token. */
export function urlEmailTokenizer(maxLength: number): Tokenizer {
  const words = standardTokenizer(maxLength);
  return (text) => {
    const tokens: Token[] = [];
    const pushWords = (from: number, to: number) => {
      for (const { start, end, type } of words(text.slice(from, to))) {
        pushSlice(tokens, text, from + start, from + end, type);
      }
    };
    let at = 0;
    for (const { 0: address, index, groups } of text.matchAll(ADDRESS)) {
      pushWords(at, index);
      at = index + Math.min(address.length, maxLength);
      pushSlice(tokens, text, index, at, groups?.email ? '<EMAIL>' : '<URL>');
    }
    pushWords(at, text.length);
    return tokens;
  };
}
