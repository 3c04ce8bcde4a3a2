import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compilePattern, luceneRegexp, wildcardPattern } from '../../../engine/mapping/patterns.ts';

test.each([
  ['ab.', 'ab😀', 'abcd'],
  ['a~bc', 'adc', 'abc'],
  ['@&~(abc.+)', 'abc', 'abcd'],
  ['aaa.+&.+bbb', 'aaabbb', 'aaab'],
  ['id<1-100>', 'id0080', 'id101'],
  ['id<01-12>', 'id07', 'id7'],
  ['"a.b"|#', 'a.b', 'axb'],
  ['\\d+\\W[^\\sa-c]', '12-d', '12-b'],
  ['^a$', '^a$', 'a'],
])('the regexp %s matches %s but not %s', (pattern, match, other) => {
  const regexp = luceneRegexp(pattern);
  expect([regexp.test(match), regexp.test(other)]).toEqual([true, false]);
});

test('an operator whose flag is off is a plain character', () => {
  expect(luceneRegexp('a@b&c', 'COMPLEMENT').test('a@b&c')).toBe(true);
  expect(luceneRegexp('a@', 'NONE').test('abc')).toBe(false);
});

test('the common syntax agrees with JavaScript', async () => {
  const { pattern } = fc.letrec((tie) => ({
    pattern: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('a', 'b', '.', '[ab]', '[^a]'),
      fc.tuple(tie('pattern'), fc.constantFrom('', '|'), tie('pattern')).map((parts) => parts.join('')),
      fc
        .tuple(tie('pattern'), fc.constantFrom('*', '+', '?', '{2}', '{1,3}', '{2,}'))
        .map(([body, count]) => `(${String(body)})${count}`),
    ),
  }));
  await fc.assert(
    fc.property(pattern, fc.stringMatching(/^[abc]{0,6}$/), (source, text) => {
      expect(luceneRegexp(source).test(text)).toBe(new RegExp(`^(?:${source})$`).test(text));
    }),
    { seed: 7, numRuns: 1500 },
  );
});

test('patterns that make a backtracking matcher hang finish', () => {
  const text = 'a'.repeat(50_000);
  expect(luceneRegexp('(a+)+b').test(text)).toBe(false);
  expect(wildcardPattern(`${'*a'.repeat(30)}b`).test(text)).toBe(false);
  expect(compilePattern('(a+)+b').matches(text)).toBe(false);
});

test.each(['(a', '[a', 'a{2,1}', '<1-x>', '[z-a]', 'a\\'])('the regexp %s is refused', (pattern) => {
  expect(() => luceneRegexp(pattern)).toThrow('invalid regular expression');
});

test('a pattern past the limit is refused', () => {
  expect(() => wildcardPattern('a'.repeat(1001))).toThrow('1,000 characters');
});

test('a wildcard has stars, question marks and escapes, and may ignore case', () => {
  expect(['ki.y*', 'kiy*', 'ki\ny*', 'ki.yz'].map((text) => wildcardPattern('k*i?y\\*').test(text))).toEqual([
    true,
    false,
    true,
    false,
  ]);
  expect(wildcardPattern('É*', true).test('école')).toBe(true);
});

test("Java's spellings and flags are understood", () => {
  expect(compilePattern('\\p{Upper}[\\p{Digit}\\h]+\\u00e9\\p{IsHan}').matches('A1 é漢')).toBe(true);
  expect(compilePattern('a b # comment\n c', 'CASE_INSENSITIVE|COMMENTS').matches('ABC')).toBe(true);
  expect(() => compilePattern('a(?=b)')).toThrow('lookahead');
});
