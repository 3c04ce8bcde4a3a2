import { hash } from 'node:crypto';
import { firstWhere, ordinalOf, rankOf, termCount, type Dictionary } from '../../columns/dictionary.ts';
import { consecutive } from '../../columns/runs.ts';
import { parseRegexp, parseWildcard } from '../../mapping/regexp/lucene-syntax.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { grown } from '../../threads/budget.ts';
import { checkpoint } from '../../threads/cancel.ts';
import type { Bound } from '../column-matchers.ts';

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

/** A state of an automaton that reads code points. */
export interface State {
  /** Whether a term may end here. */
  readonly acceptsEmpty: boolean;
  /** Whether the rest of a term cannot change that. */
  readonly settled: boolean;
  after(code: number): State;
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
  return acceptedTerms(keyOf('wildcard', pattern, ignoreCase), parseWildcard(pattern, ignoreCase));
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

/** How many bytes two terms have in common at their start. */
function sharedBytes({ bytes, starts }: Dictionary, a: number, b: number, most: number): number {
  const [first, second] = [starts[a], starts[b]];
  const end = Math.min(most, starts[b + 1] - second);
  let shared = 0;
  while (shared < end && bytes[first + shared] === bytes[second + shared]) shared++;
  return shared;
}

/** The first term after `ordinal` that does not start with the same `length` bytes. It is usually near. */
function endOfPrefix(dictionary: Dictionary, ordinal: number, length: number): number {
  const differs = (other: number) => sharedBytes(dictionary, ordinal, other, length) < length;
  let step = 1;
  while (ordinal + step < termCount(dictionary) && !differs(ordinal + step)) step *= 2;
  return firstWhere(ordinal + (step >>> 1) + 1, Math.min(ordinal + step, termCount(dictionary)), differs);
}

/** Runs an automaton over sorted terms. A prefix that settles the matter stands for all the terms that share it. */
function walk(dictionary: Dictionary, start: State): Int32Array {
  const { bytes, starts } = dictionary;
  let [found, count] = [new Int32Array(0), 0];
  for (let ordinal = 0, steps = 0; ordinal < termCount(dictionary); steps++) {
    if (steps % 1024 === 0) checkpoint();
    let state = start;
    let at = starts[ordinal];
    for (const end = starts[ordinal + 1]; at < end && !state.settled;) {
      let code = bytes[at++];
      if (code >= 0x80) {
        const following = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;
        code &= 0x3f >>> following;
        for (const last = at + following; at < last; at++) code = (code << 6) | (bytes[at] & 0x3f);
      }
      state = state.after(code);
    }
    const next = state.settled ? endOfPrefix(dictionary, ordinal, at - starts[ordinal]) : ordinal + 1;
    if (state.acceptsEmpty) {
      found = grown(found, count + next - ordinal);
      while (ordinal < next) found[count++] = ordinal++;
    }
    ordinal = next;
  }
  return found.subarray(0, count);
}
