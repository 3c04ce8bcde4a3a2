import { afterEach, expect, test } from 'vitest';
import { compileScript, toJson } from '../../../engine/script/compile.ts';
import { watch } from '../../../engine/threads/cancel.ts';
import { execute } from './scripts.ts';

afterEach(() => watch(undefined));

test.each([
  ['while (true) {}', 'steps in one run'],
  ['while (true) { try { while (true) {} } catch (Exception e) {} }', 'steps in one run'],
  ['new int[2000000000]', 'steps in one run'],
  ['int f(int n) { f(n + 1) } f(0)', 'recurses too deeply'],
  ["def l = []; l.add(l); '' + l", 'holds itself'],
  ["String s = 'a'; while (true) s += s", 'characters in a string'],
  [`${'('.repeat(20_000)}1${')'.repeat(20_000)}`, 'nested too deeply'],
  [`1${' + 1'.repeat(1000)}`, 'levels in a script'],
  [' '.repeat(70_000), 'characters in a script'],
])('runaway script %# is stopped by name', (source, reason) => {
  expect(() => execute(source)).toThrow(reason);
});

test('a result that holds itself is refused', () => {
  const result = compileScript({ source: 'def l = []; l.add(l); l' }, 'execute').bind()();
  expect(() => toJson(result)).toThrow('levels in a document');
});

test('a script cannot catch its timeout', () => {
  watch({ statuses: new Int32Array(1), slot: 0, deadline: Date.now() - 1 });
  expect(() => execute('try { while (true) {} } catch (Exception e) { return 1 }')).toThrow('[timeout]');
});

test.each([
  "def s = 'a'; s.constructor",
  "def l = []; l['constructor']",
  'def l = []; l.__proto__',
  "def l = []; l.constructor('return process')",
  'def d = Instant.EPOCH; d.zone = 1',
  'process',
  'globalThis.x',
  "new Function('return 1')",
])('%s finds nothing of the host', (source) => {
  expect(() => execute(source)).toThrow(expect.objectContaining({ status: 400, type: 'script_exception' }));
});

test("JavaScript's own names and quotes are plain text", () => {
  expect(execute("def m = [:]; m.__proto__ = 1; m.constructor = '`${x}\\''; m.toString")).toBe('null');
  expect(execute('int at = 1; int t = 2; int k0 = 3; int arguments = 4; at + t + k0 + arguments')).toBe('10');
  const result = compileScript({ source: "['__proto__': ['a': 1]]" }, 'execute').bind()();
  expect(JSON.stringify(toJson(result))).toBe('{"__proto__":{"a":1}}');
});
