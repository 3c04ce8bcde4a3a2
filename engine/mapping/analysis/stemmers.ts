import { stemmer } from 'stemmer';
import { badRequest } from '../../protocol/errors.ts';
import { lazyLibrary } from '../library.ts';
import { changing } from './term-filters.ts';
import type { TokenFilter } from './token.ts';

const snowball = lazyLibrary<typeof import('snowball-stemmers')>('snowball-stemmers');

const MOST_REMEMBERED = 50_000;

/** Stemming costs microseconds and words repeat, so stems are remembered. */
function stemming(stem: (term: string) => string): TokenFilter {
  const stems = new Map<string, string>();
  return {
    apply(tokens) {
      if (stems.size > MOST_REMEMBERED) stems.clear();
      for (const token of tokens) {
        if (token.keyword) continue;
        let found = stems.get(token.term);
        if (found === undefined) stems.set(token.term, (found = stem(token.term)));
        token.term = found;
      }
      return tokens;
    },
  };
}

/** The library lowercases. To Lucene a capital is just a consonant, so each is hidden from it and put back. */
function porter(term: string): string {
  if (term === term.toLowerCase()) return stemmer(term);
  const hidden = term.replaceAll(/[^a-z]/g, '#');
  return stemmer(hidden).replaceAll('#', (_, index: number) => term[index]);
}

/** Removes only the endings of plurals. */
function singular(term: string): string {
  if (term.length < 3 || !/[^us]s$/.test(term)) return term;
  if (/[^ae]ies$/.test(term)) return `${term.slice(0, -3)}y`;
  return /[iaoe]es$/.test(term) ? term : term.slice(0, -1);
}

function withoutPossessive(term: string): string {
  const last = term[term.length - 1];
  return (last === 's' || last === 'S') && "'’＇".includes(term[term.length - 2]) ? term.slice(0, -2) : term;
}

export function snowballFilter(language: string): TokenFilter {
  const algorithm = language.toLowerCase();
  const known = snowball().algorithms();
  if (!known.includes(algorithm)) {
    throw badRequest(`there is no stemmer for [${language}]; use one of [${known.join(', ')}]`);
  }
  const algorithmic = snowball().newStemmer(algorithm);
  return stemming((term) => algorithmic.stem(term));
}

export function stemmerFilter(language: string): TokenFilter {
  switch (language.toLowerCase()) {
    case 'english':
    case 'porter':
      return stemming(porter);
    case 'porter2':
      return snowballFilter('english');
    case 'minimal_english':
      return stemming(singular);
    case 'possessive_english':
      return changing(withoutPossessive);
    default:
      return snowballFilter(language);
  }
}

/** Drops the long vowel mark that ends a katakana word, so that コンピューター finds コンピュータ. */
export function katakanaStemmer(minimumLength = 4): TokenFilter {
  return stemming((term) =>
    term.length >= minimumLength && /^[\u30a0-\u30ff]+ー$/.test(term) ? term.slice(0, -1) : term,
  );
}
