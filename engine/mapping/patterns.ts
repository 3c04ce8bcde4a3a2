/** Users' patterns. Every kind matches in time linear in the text. */

import type { RE2JS } from 're2js';
import { badRequest } from '../protocol/errors.ts';
import { checkLimit } from '../protocol/limits.ts';
import { lazyLibrary } from './library.ts';
import { accepts } from './regexp/automaton.ts';
import { parseRegexp, parseWildcard } from './regexp/lucene-syntax.ts';

export interface TermPattern {
  /** Whether the whole text matches. */
  test(text: string): boolean;
}

/** Lucene's syntax, as in the `regexp` query. `flags` names the optional operators, as in `COMPLEMENT|INTERVAL`. */
export function luceneRegexp(pattern: string, flags = 'ALL', ignoreCase = false): TermPattern {
  checkLimit('patternLength', pattern.length);
  const language = parseRegexp(pattern, flags, ignoreCase);
  return { test: (text) => accepts(language, text) };
}

/** `*` is any text and `?` any character, unless it follows a backslash. */
export function wildcardPattern(pattern: string, ignoreCase = false): TermPattern {
  checkLimit('patternLength', pattern.length);
  const language = parseWildcard(pattern, ignoreCase);
  return { test: (text) => accepts(language, text) };
}

export const re2 = lazyLibrary<typeof import('re2js')>('re2js');

/** Java's flags, by their inline letters. RE2 always folds case by Unicode and ends lines at `\n`. */
const FLAG_LETTERS = new Map(
  Object.entries({
    CASE_INSENSITIVE: 'i',
    MULTILINE: 'm',
    DOTALL: 's',
    COMMENTS: 'x',
    LITERAL: 'l',
    UNICODE_CASE: '',
    UNIX_LINES: '',
    UNICODE_CHAR_CLASS: 'U',
    UNICODE_CHARACTER_CLASS: 'U',
  }),
);

const UNICODE_CLASSES = new Map(
  Object.entries({ w: '\\pL\\pM\\p{Nd}\\p{Pc}', d: '\\p{Nd}', s: '\\s\\x0B\\x85\\pZ' }),
);
const POSIX_CLASS = /^(Lower|Upper|ASCII|Alpha|Digit|Alnum|Punct|Graph|Print|Blank|Cntrl|XDigit|Space)$/;
const PIECE = /\\Q.*?(?:\\E|$)|\\[pP]\{\w+\}|\\u[\da-fA-F]{4}|\\.|\[\^?\]?|./gs;

/** The members of a class that Java spells differently from RE2, and whether it is negated. */
function javaClass(escape: string, unicode: boolean): [members: string, negated: boolean] | undefined {
  const letter = escape[1].toLowerCase();
  const negated = letter !== escape[1];
  const property = escape.slice(3, -1);
  if (letter === 'p' && POSIX_CLASS.test(property)) {
    return [`[:${negated ? '^' : ''}${property.toLowerCase()}:]`, false];
  }
  const members = letter === 'h' ? '\\t\\p{Zs}' : unicode ? UNICODE_CLASSES.get(letter) : undefined;
  return members === undefined ? undefined : [members, negated];
}

function toRe2(pattern: string, letters: string): string {
  if (letters.includes('l')) return re2().RE2JS.quote(pattern);
  let inClass = false;
  let inComment = false;
  return pattern.replaceAll(PIECE, (piece) => {
    if (letters.includes('x')) {
      inComment = inComment ? piece !== '\n' : piece === '#';
      if (inComment || piece.trim() === '') return '';
    }
    if (inClass && piece.startsWith('[')) throw new Error('a class inside a class is not supported');
    if (piece.startsWith('[') || piece === ']') inClass = piece !== ']';
    if (!piece.startsWith('\\') || piece.length === 1) return piece;
    if (piece.length === 6 && piece[1] === 'u') return `\\x{${piece.slice(2)}}`;
    if (piece === '\\R') return '(?:\\r\\n|[\\n-\\r\\x85\\x{2028}\\x{2029}])';
    const [members, negated] = javaClass(piece, letters.includes('U')) ?? [];
    if (members === undefined || (negated && inClass)) return piece.replace(/^(\\[pP]\{)Is/, '$1');
    return inClass ? members : `[${negated ? '^' : ''}${members}]`;
  });
}

/** Java's syntax, less what needs backtracking. `flags` is a list such as `CASE_INSENSITIVE|COMMENTS`. */
export function compilePattern(pattern: string, flags = ''): RE2JS {
  checkLimit('patternLength', pattern.length);
  const letters = (flags.toUpperCase().match(/[^|\s]+/g) ?? []).map((flag) => {
    const letter = FLAG_LETTERS.get(flag);
    if (letter === undefined) throw badRequest(`unknown regex flag [${flag}]`);
    return letter;
  });
  const inline = letters.join('').replaceAll(/[^ims]/g, '');
  try {
    const { RE2JS } = re2();
    const source = (inline && `(?${inline})`) + toRe2(pattern, letters.join(''));
    return RE2JS.compile(source, /\(\?<[=!]/.test(source) ? RE2JS.LOOKBEHINDS : 0);
  } catch (error) {
    throw badRequest(
      `invalid regular expression [${pattern}]: ${(error as Error).message}. ` +
        'Patterns run in linear time, so they have no lookahead or backreferences',
    );
  }
}
