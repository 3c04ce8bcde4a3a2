import { expect, test } from 'vitest';
import { badRequest } from '../../engine/protocol/errors.ts';
import { difference } from '../../renderer/features/editor/difference.ts';
import { fixFor } from '../../renderer/features/editor/fixes.ts';
import { engineProblem, syntaxProblem } from '../../renderer/features/editor/problems.ts';

const fixed = (text) => fixFor(text).apply(text);

test.for([
  ['{ “a”: “b”, "c”: [1,], }', '{ "a": "b", "c": [1] }'],
  [
    '{ "a": "say “hi”, ] // #", /* “x”, } */ "b": 1, // end\n}',
    '{ "a": "say “hi”, ] // #", /* “x”, } */ "b": 1 // end\n}',
  ],
  ['{\u00a0"a": 1 # why\n}', '{ "a": 1 // why\n}'],
  ['{ "a": """x == "y"""" }', '{ "a": "x == \\"y\\"" }'],
])('%j is mended outside its strings and comments', ([text, expected]) => {
  expect(fixed(text)).toBe(expected);
});

test('nothing is offered for a good request, or for one that the fix would leave broken', () => {
  expect(fixFor('{ "query": { "term": { "a": "“b”" } } }')).toBeUndefined();
  expect(fixFor('{ "a": 1 "b": 2, }')).toBeUndefined();
});

test('old syntax is updated in place, around the comments', () => {
  const text =
    '{ "aggs": { "t": { "date_histogram": {\n  "interval": "month", // billing\n  "field": "at"\n} } } }';
  expect(fixed(text)).toBe(text.replace('"interval"', '"calendar_interval"'));
});

test('a refusal is underlined at the unknown key, at the bad value, or at what lacks an option', () => {
  const text = '{ "a": { "terms": { "feild": "x", "size": -1 } } }';
  const underlined = (reason, ...path) => {
    const { start, end } = engineProblem(text, badRequest(reason, ['a', 'terms', ...path]));
    return text.slice(start, end);
  };
  expect(underlined('unknown option [feild]')).toBe('"feild"');
  expect(underlined('must be at least 1', 'size')).toBe('-1');
  expect(underlined('this option is required', 'field')).toBe('"terms"');
});

test('a syntax error is named at its place', () => {
  expect(syntaxProblem('{ "a": 1 "b": 2 }')).toEqual({ start: 9, end: 12, message: 'Comma expected' });
});

test('the editor is given whole characters to replace', () => {
  expect(difference('a😀b', 'a😁b')).toEqual({ start: 1, end: 3, text: '😁' });
  expect(difference('aa', 'aaa')).toEqual({ start: 2, end: 2, text: 'a' });
});
