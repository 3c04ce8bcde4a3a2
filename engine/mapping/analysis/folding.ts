/** Ways of making different spellings of a term equal. */

import { lazyLibrary } from '../library.ts';

export const isAscii = (text: string): boolean => !/[\u0080-\uffff]/.test(text);

/** One character at a time, as Java does: no final sigma, and no dot left over from `İ`. */
export function lowercase(term: string): string {
  const lower = term.toLowerCase();
  if (lower === term || !/[İΣ]/.test(term)) return lower;
  return term.replaceAll('İ', 'i').replaceAll('Σ', 'σ').toLowerCase();
}

/** One character at a time, so `ß` stays. */
export function uppercase(term: string): string {
  const upper = term.toUpperCase();
  if (upper.length === term.length) return upper;
  return term.replaceAll(/./gsu, (letter) =>
    letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter,
  );
}

const asciiFolder = lazyLibrary<typeof import('fold-to-ascii')>('fold-to-ascii');

export function foldToAscii(term: string): string {
  return isAscii(term) ? term : asciiFolder().foldMaintaining(term);
}

/** Full-width ASCII, and half-width katakana with its voicing mark. */
export const OTHER_WIDTH = /[\uff01-\uff5e]|[\uff65-\uff9f][\uff9e\uff9f]?/g;

export function foldWidth(term: string): string {
  return term.replaceAll(OTHER_WIDTH, (character) => character.normalize('NFKC'));
}

/** Unicode's case folding, by way of capitals so that `ß` and `ς` fold too. Cherokee folds upwards. */
function foldCase(character: string): string {
  if (/\p{sc=Cherokee}/u.test(character)) return character.toUpperCase();
  return character.toLowerCase().toUpperCase().toLowerCase();
}

/** Unicode's NFKC_Casefold, in which `①` is `1` and `㌦` is `ドル`. `form` chooses whether marks are composed. */
export function foldCompatibility(text: string, form: 'NFKC' | 'NFKD' = 'NFKC'): string {
  if (isAscii(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .replaceAll(/\p{DI}/gu, '')
    .replaceAll(/\p{CWCF}/gu, foldCase)
    .normalize(form);
}

/** As `foldCompatibility`, and without accents. */
export function foldDiacritics(term: string): string {
  const bare = foldCompatibility(term, 'NFKD').replaceAll(/[\p{Diacritic}&&\p{M}]/gv, '');
  return foldToAscii(bare.normalize('NFC'));
}

/** Digits of any script as ASCII. Unicode keeps each script's ten digits together and in order. */
export function foldDigits(term: string): string {
  return term.replaceAll(/[\p{Nd}--[0-9]]/gv, (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let first = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
    return String((code - first) % 10);
  });
}
