import type * as Chevrotain from 'chevrotain';
import type { IToken, TokenType } from 'chevrotain';
import { CompileFault, type Expression } from './tree.ts';

/** From the loosest to the tightest. */
export const PRECEDENCE = [
  '||',
  '&&',
  '|',
  '^',
  '&',
  '== != === !==',
  'instanceof',
  '< <= > >=',
  '<< >> >>>',
  '+ -',
  '=~ ==~',
  '* / %',
].map((level) => level.split(' '));

const CATEGORIES = {
  operator: PRECEDENCE.flat().filter((text) => text !== 'instanceof'),
  assignment: '= += -= *= /= %= &= |= ^= <<= >>= >>>='.split(' '),
  prefix: '+ - ! ~'.split(' '),
  increment: ['++', '--'],
  dot: ['.', '?.'],
  literal: ['true', 'false', 'null'],
  word: 'if else while do for in continue break return new try catch throw instanceof true false null'.split(
    ' ',
  ),
};
const PUNCTUATION = '( ) [ ] { } , ; : :: ? ?: ->'.split(' ');

const NAME = /(?:java\.(?:[a-z]+\.)+(?=[A-Z]))?(?:Map\.Entry\b|[A-Za-z_$]\w*)/;
const NUMBER = /0[xX][\da-fA-F]+[lL]?|\d+[lL]|\d+(?:\.\d+)?(?:[eE][+-]?\d+)?[fFdD]?/;
const STRING = /"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'/;
const SPACE = /\s+|\/\/[^\n]*|\/\*[^]*?\*\//;
const REGEX = /\/(?:[^/\\\n]|\\.)+\/[a-zA-Z]*/y;

/** A slash after a value divides; anywhere else it opens a regular expression. */
function matchRegex(text: string, offset: number, before: IToken[]): RegExpExecArray | null {
  const previous = before.at(-1)?.image ?? '';
  if (previous !== 'return' && /[\w)\]'"]$|^(\+\+|--)$/.test(previous)) return null;
  REGEX.lastIndex = offset;
  return REGEX.exec(text);
}

/** The token types in the order in which they are tried, by their text or the name of their category. */
export function defineTokens({ createToken, Lexer }: typeof Chevrotain): Map<string, TokenType> {
  const tokens = new Map<string, TokenType>();
  const define = (name: string, config: Omit<Chevrotain.ITokenConfig, 'name'>) =>
    tokens.set(name, createToken({ name, line_breaks: false, ...config }));
  const named = (...names: string[]) => names.flatMap((name) => tokens.get(name) ?? []);

  for (const category of Object.keys(CATEGORIES)) define(category, { pattern: Lexer.NA });
  define('space', { pattern: SPACE, group: Lexer.SKIPPED });
  define('regex', { pattern: matchRegex, start_chars_hint: ['/'], categories: named('literal') });
  define('string', { pattern: STRING, categories: named('literal') });
  define('number', { pattern: NUMBER, categories: named('literal') });
  const name = createToken({ name: 'name', pattern: NAME, categories: named('word') });
  const texts = new Set([...Object.values(CATEGORIES).flat(), ...PUNCTUATION]);
  for (const text of [...texts].sort((a, b) => b.length - a.length)) {
    const within = Object.entries(CATEGORIES).filter(([, members]) => members.includes(text));
    const categories = named(...within.map(([category]) => category));
    define(text, { pattern: text, categories, longer_alt: /\w/.test(text) ? name : [] });
  }
  return tokens.set('name', name);
}

/** `java.util.List` is `List`. */
export function simpleName({ image }: IToken): string {
  return image.replace(/^(?:[a-z]+\.)+/, '');
}

export function literalOf({ image, startOffset: at, tokenType }: IToken): Expression {
  if (tokenType.name === 'number') return { kind: 'literal', at, ...numberOf(image, at) };
  if (tokenType.name === 'string') return { kind: 'literal', at, type: 'String', value: unquote(image, at) };
  if (image === 'null') return { kind: 'literal', at, type: 'null', value: null };
  if (tokenType.name !== 'regex') return { kind: 'literal', at, type: 'boolean', value: image === 'true' };
  const end = image.lastIndexOf('/');
  return { kind: 'regex', at, pattern: image.slice(1, end), flags: image.slice(end + 1) };
}

function numberOf(image: string, at: number) {
  const [, digits, suffix] = /^(0x[\da-f]+|\d+)(l?)$/i.exec(image) ?? [];
  if (digits === undefined) {
    const value = Number.parseFloat(image);
    return /f$/i.test(image) ? { type: 'float', value: Math.fround(value) } : { type: 'double', value };
  }
  if (/^0\d*[89]/.test(digits)) throw new CompileFault(`[${image}] is not an octal number`, at);
  return { type: suffix ? 'long' : 'int', value: BigInt(digits.replace(/^0(?=\d)/, '0o')) };
}

function unquote(image: string, at: number): string {
  return image.slice(1, -1).replaceAll(/\\([^])/g, (escape, character: string, offset: number) => {
    if (character === '\\' || character === image[0]) return character;
    const reason = `[${escape}] is not an escape: a string has only [\\\\] and [\\${image[0]}]`;
    throw new CompileFault(reason, at + 1 + offset);
  });
}
