import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  insertSource,
  removeValue,
  renameKey,
  setSource,
  setValue,
  sourceAt,
} from '../../renderer/features/request/edits.ts';
import { parseRequest, valueAt } from '../../renderer/features/request/parse.ts';

const REQUEST = `{
  // only totals
  "size": 0, // no hits
  "query": { "term": { "id": 9007199254740993 } },
  "aggs": {
    "2": { "terms": { "field": "a", "size": 5 } } // first
  }
}`;

test('setting a value changes nothing else', () => {
  expect(setValue(REQUEST, ['aggs', '2', 'terms', 'size'], 7)).toBe(REQUEST.replace('5 }', '7 }'));
});

test('a new key goes on its own line, after the comment of the key before it', () => {
  expect(setValue(REQUEST, ['aggs', '1'], { max: { field: 'b' } })).toBe(
    REQUEST.replace(' // first', ', // first\n    "1": { "max": { "field": "b" } }'),
  );
});

test('a new key in a one-line object stays on that line', () => {
  expect(setValue('{ "a": 1 }', ['b'], 2n ** 63n)).toBe('{ "a": 1, "b": 9223372036854775808 }');
});

test('the objects and lists that lead to a value are made, even in an empty text', () => {
  expect(setValue('// note', ['a', 0], 1)).toBe('// note\n{\n  "a": [\n    1\n  ]\n}');
});

test('removing a key takes its line and keeps the comments around it', () => {
  expect(removeValue(REQUEST, ['query'])).toBe(REQUEST.replace(/ {2}"query".*\n/, ''));
  expect(removeValue(REQUEST, ['size'])).toBe(REQUEST.replace('"size": 0, ', ''));
  expect(removeValue('{\n  "a": 1\n}', ['a'])).toBe('{}');
});

test('a key is renamed in place', () => {
  expect(renameKey(REQUEST, ['aggs', '2'], 'a "b"')).toBe(REQUEST.replace('"2"', '"a \\"b\\""'));
});

test('a value moves with its comments and takes its new indent', () => {
  const text = '{\n  "a": {\n    // why\n    "b": 1.0\n  }\n}';
  expect(setSource('{}', ['x', 'y'], sourceAt(text, ['a']))).toBe(
    '{\n  "x": {\n    "y": {\n      // why\n      "b": 1.0\n    }\n  }\n}',
  );
});

test('64-bit numbers are read with every digit', () => {
  expect(valueAt(parseRequest(REQUEST).request, ['query', 'term', 'id'])).toBe(9007199254740993n);
});

test('inserting and removing agree with an array, and keep every comment, however the list is laid out', async () => {
  const gap = fc.constantFrom(
    '',
    ' ',
    '\n  ',
    '\r\n\t',
    ' // c, ]\n',
    '/* c, */',
    ' /* c\n */ ',
    '\n// c /*\n',
  );
  const comments = (text) => text.match(/ c/g)?.length;
  const property = fc.property(
    fc.array(fc.tuple(gap, gap), { maxLength: 4 }),
    gap,
    fc.nat(4),
    (gaps, last, at) => {
      const items = gaps.map((_, index) => index);
      const text = `{"a": [${gaps.map(([before, after], index) => before + index + after).join(',')}${last}]}`;
      for (const [edited, expected] of [
        [insertSource(text, ['a', at], '9'), items.toSpliced(at, 0, 9)],
        [removeValue(text, ['a', at]), items.toSpliced(at, 1)],
      ]) {
        expect(parseRequest(edited).request).toEqual({ a: expected });
        expect(comments(edited)).toBe(comments(text));
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
