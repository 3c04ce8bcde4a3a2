import { hash } from 'node:crypto';
import { ordinalOf, rankOf, termCount, type Dictionary } from '../../columns/dictionary.ts';
import { consecutive } from '../../columns/runs.ts';
import { parseRegexp, parseWildcard } from '../../mapping/regexp/lucene-syntax.ts';
import { checkLimit } from '../../protocol/limits.ts';
import type { Bound } from '../column-matchers.ts';
import { searchFor, walk, type State } from './walk.ts';

/** The terms that a list, a range or a pattern stands for. */
export interface TermSet {
  /** Equal for equal sets. */
  readonly key: string;
  has(term: string): boolean;
  /** Those that a dictionary holds, ascending. */
  ordinals(dictionary: Dictionary): Int32Array;
  /** How near a member is to what was asked for, up to 1. Absent when all are equally near. */
  readonly likeness?: (term: string) => number;
}

export const keyOf = (...parts: unknown[]) => hash('sha1', JSON.stringify(parts), 'base64url');

export function listedTerms(terms: readonly string[]): TermSet {
  const distinct = new Set(terms);
  return {
    key: keyOf('list', terms),
    has: (term) => distinct.has(term),
    ordinals: (dictionary) =>
      Int32Array.from(distinct, (term) => ordinalOf(dictionary, Buffer.from(term)))
        .filter((ordinal) => ordinal >= 0)
        .sort(),
  };
}

/** The first ordinal in a range of terms, and the one after its last. */
export function ordinalRange(dictionary: Dictionary, from?: Bound<Uint8Array>, to?: Bound<Uint8Array>) {
  const past = (term: Uint8Array, itself: boolean) =>
    rankOf(dictionary, term) + Number(itself && ordinalOf(dictionary, term) >= 0);
  return [
    from ? past(from.value, !from.inclusive) : 0,
    to ? past(to.value, to.inclusive) : termCount(dictionary),
  ];
}

export function termsBetween(from?: Bound<Uint8Array>, to?: Bound<Uint8Array>): TermSet {
  const ordinals = (dictionary: Dictionary) => {
    const [first, end] = ordinalRange(dictionary, from, to);
    return consecutive(first, end);
  };
  return {
    key: keyOf('range', from, to),
    has(term) {
      const bytes = Buffer.from(term);
      return ordinals({ bytes, starts: Int32Array.of(0, bytes.length) }).length > 0;
    },
    ordinals,
  };
}

export const escapeWildcards = (text: string) => text.replaceAll(/[*?\\]/g, '\\$&');

/** Changes the text between a pattern's wildcards and escapes. */
export const normalizeWildcard = (pattern: string, normalize: (text: string) => string) =>
  pattern.replaceAll(/\\.|([^*?\\]+)/gs, (escaped, text?: string) => (text ? normalize(text) : escaped));

export function termsStarting(prefix: string, ignoreCase = false): TermSet {
  if (ignoreCase) return wildcardTerms(`${escapeWildcards(prefix)}*`, true);
  const value = Buffer.from(prefix);
  // No UTF-8 holds this byte.
  const beyond = Buffer.concat([value, Uint8Array.of(0xff)]);
  return termsBetween({ value, inclusive: true }, { value: beyond, inclusive: false });
}

export function wildcardTerms(pattern: string, ignoreCase = false): TermSet {
  checkLimit('patternLength', pattern.length);
  const start = parseWildcard(pattern, ignoreCase);
  const set = acceptedTerms(keyOf('wildcard', pattern, ignoreCase), start);
  const literals = pattern.match(/(?:[^*?\\]|\\.)+/gs) ?? [];
  const longest = literals.reduce((a, b) => (b.length > a.length ? b : a), '').replaceAll(/\\(.)/gs, '$1');
  if (ignoreCase || longest.length < 2 || !pattern.startsWith('*')) return set;
  return { ...set, ordinals: (terms) => searchFor(terms, Buffer.from(longest), start) };
}

export function regexpTerms(pattern: string, flags = 'ALL', ignoreCase = false): TermSet {
  checkLimit('patternLength', pattern.length);
  return acceptedTerms(keyOf('regexp', pattern, flags, ignoreCase), parseRegexp(pattern, flags, ignoreCase));
}

export function stateAfter<Kind extends State>(start: Kind, term: string): Kind {
  let state = start;
  for (const character of term) if (!state.settled) state = state.after(character.codePointAt(0)!) as Kind;
  return state;
}

export function acceptedTerms(key: string, start: State): TermSet {
  return {
    key,
    has: (term) => stateAfter(start, term).acceptsEmpty,
    ordinals: (terms) => walk(terms, start),
  };
}
