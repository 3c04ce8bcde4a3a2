/** Lucene's classic syntax, as in `service:checkout AND status:>=500`. */

import { badRequest } from '../../protocol/errors.ts';
import { checkLimit } from '../../protocol/limits.ts';
import type { Bound } from '../column-matchers.ts';
import type { Expression, Leaf, Occur } from './expression.ts';

const SPACE = String.raw` \t\n\r\u3000`;
const IN_WORD = String.raw`(?:[^${SPACE}!():^[\]"{}~\\/]|\\.)`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const sticky = (source: string) => new RegExp(source, 'sy');

const SPACES = sticky(`[${SPACE}]*`);
/** A sign that a space follows is a word of its own. */
const TOKEN = sticky(
  String.raw`(?<word>[+\-!](?=[${SPACE}])|(?![+-])${IN_WORD}+)|(?<quoted>${QUOTED})|(?<regexp>/(?:[^/\\]|\\.)*/)` +
    String.raw`|(?<tilde>~(?:(?![*?])${IN_WORD})*)|(?<boost>\^\d+(?:\.\d+)?)|(?<mark>[-+!():[{])`,
);
const RANGE_END = String.raw`${QUOTED}|[^${SPACE}\]}]+`;
const RANGE = sticky(
  String.raw`[${SPACE}]*(${RANGE_END})[${SPACE}]+TO[${SPACE}]+(${RANGE_END})[${SPACE}]*([\]}])`,
);
const OPERATORS = new Map(Object.entries({ AND: 'AND', '&&': 'AND', OR: 'OR', '||': 'OR', NOT: '!' }));

interface Token {
  /** `word`, `pattern`, `quoted`, `regexp`, `tilde`, `boost`, `range`, `AND`, `OR`, `end`, or a mark itself. */
  readonly type: string;
  readonly text: string;
  readonly offset: number;
  readonly range?: { readonly from?: Bound<string>; readonly to?: Bound<string> };
}

const fault = (reason: string, offset: number) =>
  badRequest(`cannot read the search at character ${offset + 1}: ${reason}`, [], 'query_shard_exception');

const unescape = (text: string) =>
  text.replaceAll(
    /\\(?:u([\da-fA-F]{4})|(.))/gs,
    (_, hex?: string, character?: string) => character ?? String.fromCharCode(parseInt(hex!, 16)),
  );

/** The text with a plain letter in place of each escaped character. */
const masked = (text: string) => text.replaceAll(/\\./gs, 'x');

function matchAt(pattern: RegExp, text: string, offset: number) {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function rangeEnd(text: string, inclusive: boolean): Bound<string> | undefined {
  return text === '*'
    ? undefined
    : { value: unescape(/^".*"$/s.test(text) ? text.slice(1, -1) : text), inclusive };
}

function explainCharacter(character: string): string {
  if (character === '"') return 'this quote is never closed';
  if (character === '/') return 'a [/] starts a regular expression; put a path in quotes, or write [\\/]';
  return character === '^' ? 'a number must follow [^]' : `unexpected [${character}]; put the text in quotes`;
}

function readToken(search: string, offset: number): Token {
  const found = matchAt(TOKEN, search, offset);
  if (!found) throw fault(explainCharacter(search[offset]), offset);
  const [type, text] = Object.entries(found.groups!).find(([, part]) => part !== undefined)!;
  if (type === 'word')
    return { type: OPERATORS.get(text) ?? (/[*?]/.test(masked(text)) ? 'pattern' : type), text, offset };
  if (text !== '[' && text !== '{') return { type: type === 'mark' ? text : type, text, offset };
  const ends = matchAt(RANGE, search, offset + 1);
  if (!ends) throw fault('a range is written as [1 TO 5]; put other brackets in quotes', offset);
  const range = { from: rangeEnd(ends[1], text === '['), to: rangeEnd(ends[2], ends[3] === ']') };
  return { type: 'range', text: text + ends[0], offset, range };
}

function tokenize(search: string): Token[] {
  const tokens: Token[] = [];
  for (let offset = 0; ; offset += tokens[tokens.length - 1].text.length) {
    offset += matchAt(SPACES, search, offset)![0].length;
    if (offset === search.length) return [...tokens, { type: 'end', text: '', offset }];
    tokens.push(readToken(search, offset));
  }
}

/** `>=5` is a range, in a field that is named. */
function wordLeaf(field: string | undefined, text: string): Leaf {
  const [, side, equals, value] = (field === undefined ? undefined : /^([<>])(=?)(.+)$/s.exec(text)) ?? [];
  if (!side) return { kind: 'words', field, text };
  return { kind: 'range', field, [side === '>' ? 'from' : 'to']: { value, inclusive: equals === '=' } };
}

class Parser {
  readonly #tokens: readonly Token[];
  readonly #usual: Occur;
  #next = 0;

  constructor(tokens: readonly Token[], usual: Occur) {
    this.#tokens = tokens;
    this.#usual = usual;
  }

  /** Clauses up to the `closing` token. An operator binds only its two neighbours: there is no precedence. */
  group(field: string | undefined, closing: Token['type'], depth: number): Expression {
    checkLimit('queryDepth', depth);
    const clauses: { occur: Occur; inner: Expression }[] = [];
    do {
      const previous = clauses.at(-1);
      const operator = previous && this.#take('AND', 'OR')?.type;
      const sign = this.#take('+', '-', '!')?.type;
      const joined = operator === 'AND' ? 'must' : operator === 'OR' ? 'should' : this.#usual;
      const binds = operator === 'AND' || (operator === 'OR' && this.#usual === 'must');
      if (binds && previous!.occur !== 'mustNot') previous!.occur = joined;
      const inner = (operator || sign ? undefined : this.#words(field)) ?? this.#clause(field, depth);
      const required = sign === '+' && this.#usual === 'should';
      clauses.push({ occur: sign === '-' || sign === '!' ? 'mustNot' : required ? 'must' : joined, inner });
      if (clauses.length === 1 && !sign && this.#take(closing)) return inner;
      if (closing === ')' && this.#peek().type === 'end')
        throw fault('a [(] is never closed', this.#peek().offset);
    } while (!this.#take(closing));
    return { kind: 'group', clauses };
  }

  #peek(ahead = 0): Token {
    return this.#tokens[Math.min(this.#next + ahead, this.#tokens.length - 1)];
  }

  #take(...types: string[]): Token | undefined {
    return types.includes(this.#peek().type) ? this.#tokens[this.#next++] : undefined;
  }

  /** Plain words in a row are one text, so that a synonym or a keyword can span them. */
  #words(field: string | undefined): Leaf | undefined {
    const isFree = (ahead: number) => {
      const [{ type, text }, after] = [this.#peek(ahead), this.#peek(ahead + 1)];
      return (
        type === 'word' &&
        !/^[+\-!]$/.test(text) &&
        after.text !== '*' &&
        ![':', 'tilde', 'boost', 'AND', 'OR'].includes(after.type)
      );
    };
    if (this.#peek().type !== 'word' || /^[+\-!]$/.test(this.#peek().text) || !isFree(1)) return undefined;
    const words = [this.#take('word')!.text];
    while (isFree(0)) words.push(this.#take('word')!.text);
    return wordLeaf(field, unescape(words.join(' ')));
  }

  #clause(outerField: string | undefined, depth: number): Expression {
    const isNamed = ['word', 'pattern'].includes(this.#peek().type) && this.#peek(1).type === ':';
    const field = isNamed ? unescape(this.#peek().text) : outerField;
    if (isNamed) this.#next += 2;
    const token = this.#take('(', 'word', 'pattern', 'quoted', 'regexp', 'range') ?? this.#unexpected();
    const group = token.type === '(' ? this.group(field, ')', depth + 1) : undefined;
    const takeTilde = () => (group || token.range ? undefined : this.#take('tilde'));
    let tilde = takeTilde();
    const boost = this.#take('boost');
    tilde ??= takeTilde();
    const inner = group ?? leafOf(field, token, tilde);
    return boost ? { kind: 'boost', inner, boost: Number(boost.text.slice(1)) } : inner;
  }

  #unexpected(): never {
    const { type, text, offset } = this.#peek();
    if (type === 'end') throw fault(`something must follow [${this.#tokens[this.#next - 1].text}]`, offset);
    const advice = type === ':' || type === '-' ? `; put a value with [${text}] in quotes` : '';
    throw fault(`unexpected [${text}]${advice}`, offset);
  }
}

function leafOf(field: string | undefined, { type, text, range }: Token, tilde: Token | undefined): Leaf {
  if (range) return { kind: 'range', field, ...range };
  if (type === 'regexp') return { kind: 'regexp', field, text: text.slice(1, -1) };
  if (type === 'pattern') {
    const isPrefix = /^[^*?]+\*$/.test(masked(text));
    return isPrefix
      ? { kind: 'prefix', field, text: unescape(text.slice(0, -1)) }
      : { kind: 'wildcard', field, text };
  }
  const amount =
    tilde && /^~\d+(\.\d+)?$/.test(tilde.text) ? Math.floor(Number(tilde.text.slice(1))) : undefined;
  if (type === 'quoted') return { kind: 'phrase', field, text: unescape(text.slice(1, -1)), slop: amount };
  if (!tilde) return wordLeaf(field, unescape(text));
  if (amount === undefined && !/^~(auto)?$/i.test(tilde.text))
    throw fault('a number of edits must follow [~]', tilde.offset);
  return { kind: 'fuzzy', field, text: unescape(text), edits: amount };
}

/** `field` is that of the clauses that name none, if there is just one. */
export function parseLucene(search: string, operator: 'and' | 'or', field?: string): Expression {
  checkLimit('searchLength', search.length);
  const tokens = tokenize(search);
  if (tokens.length === 1) return { kind: 'group', clauses: [] };
  return new Parser(tokens, operator === 'and' ? 'must' : 'should').group(field, 'end', 1);
}
