import { expect, test } from 'vitest';
import { z } from 'zod';
import { parseJson, stringifyJson } from '../../../engine/protocol/json.ts';
import { flag, integer, oneOrMany, parseOptions } from '../../../engine/protocol/options.ts';

const schema = z.strictObject({
  field: z.string(),
  size: integer(1).default(10),
  keyed: flag().default(false),
  order: oneOrMany(z.strictObject({ by: z.enum(['asc', 'desc']) })).optional(),
});
const parse = (value) => parseOptions(schema, value, ['aggs', 'a']);

test('numbers and booleans may be quoted', () => {
  expect(parse({ field: 'x', size: '5', keyed: 'true' })).toEqual({ field: 'x', size: 5, keyed: true });
});

test.each([
  [{ feld: 'x' }, '[aggs.a] unknown option [feld]; did you mean [field]?'],
  [{ feild: 'x' }, '[aggs.a] unknown option [feild]; did you mean [field]?'],
  [{ field: 'x', szie: 1 }, '[aggs.a] unknown option [szie]; did you mean [size]?'],
  [{ field: 'x', zeis: 1 }, /unknown option \[zeis\](?!; did you mean)/],
  [{}, '[aggs.a.field] this option is required'],
  [{ field: 'x', size: 0 }, '[aggs.a.size] must be at least 1, got 0'],
  [{ field: 'x', order: { by: 'up' } }, '[aggs.a.order.by] expected one of [asc, desc], got "up"'],
])('%j is refused with its place and cause', (value, reason) => {
  expect(() => parse(value)).toThrow(reason);
});

test('64-bit integers keep every digit through JSON', () => {
  const text = '{"a":9223372036854775807,"b":0.12345678901234566,"c":[-9007199254740993]}';
  expect(stringifyJson(parseJson(text))).toBe(text);
});

test('invalid JSON is refused with its line and column', () => {
  expect(() => parseJson('{\n  "a": 1\n  "b": 2\n}')).toThrow('line 3, column 3: comma expected');
});
