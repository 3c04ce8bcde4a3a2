import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { textAt } from '../../../engine/columns/dictionary.ts';
import { TermTable } from '../../../engine/columns/term-table.ts';
import { fuzzyTerms } from '../../../engine/query/text/fuzzy-terms.ts';
import { wildcardTerms } from '../../../engine/query/text/term-sets.ts';
import { lengthOf, normOf } from '../../../engine/segment/postings/norms.ts';

const textOf = (...characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 5 });
const term = textOf('a', 'b', 'é', '😀');
const terms = fc.uniqueArray(term, { maxLength: 80, size: 'max' });

function selected(set, all: string[]): Set<string> {
  const table = new TermTable();
  for (const text of all) table.internText(text);
  const { dictionary } = table.sorted();
  return new Set(Array.from(set.ordinals(dictionary), (ordinal: number) => textAt(dictionary, ordinal)));
}

/** The edit distance, straight from its definition. */
function distance(a: string[], b: string[], swaps: boolean): number {
  if (a.length === 0 || b.length === 0) return a.length + b.length;
  const rest = (fromA, fromB) => distance(a.slice(fromA), b.slice(fromB), swaps);
  if (a[0] === b[0]) return rest(1, 1);
  const isSwap = swaps && a[0] === b[1] && a[1] === b[0];
  return 1 + Math.min(rest(1, 1), rest(1, 0), rest(0, 1), isSwap ? rest(2, 2) : Infinity);
}

test('a fuzzy term selects exactly the terms within its edits', async () => {
  const edits = fc.record({ most: fc.nat(2), prefixLength: fc.nat(2), transpositions: fc.boolean() });
  await fc.assert(
    fc.property(terms, term, edits, (all, wanted, { most, prefixLength, transpositions }) => {
      const kept = Array.from(wanted).slice(0, prefixLength).join('');
      const tail = (text) => Array.from(text.slice(kept.length));
      const near = all.filter(
        (text) => text.startsWith(kept) && distance(tail(text), tail(wanted), transpositions) <= most,
      );
      expect(selected(fuzzyTerms(wanted, { most, prefixLength, transpositions }), all)).toEqual(
        new Set(near),
      );
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a wildcard selects exactly the terms that its regular expression does', async () => {
  await fc.assert(
    fc.property(terms, textOf('a', 'é', '😀', '*', '?'), (all, pattern) => {
      const regexp = new RegExp(`^${pattern.replaceAll('*', '.*').replaceAll('?', '.')}$`, 'u');
      expect(selected(wildcardTerms(pattern), all)).toEqual(new Set(all.filter((text) => regexp.test(text))));
    }),
    { seed: 1, numRuns: 600 },
  );
});

test('a norm keeps short lengths, and rounds long ones down to four bits above 24', () => {
  const lengths = [0, 39, 40, 41, 57, 100, 1000, 2 ** 31 - 1];
  expect(lengths.map((length) => lengthOf(normOf(length)))).toEqual([
    0,
    39,
    40,
    40,
    56,
    96,
    984,
    24 + 15 * 2 ** 27,
  ]);
  expect(normOf(2 ** 31 - 1)).toBe(255);
});
