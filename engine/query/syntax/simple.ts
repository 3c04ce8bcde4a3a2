/** The syntax of `simple_query_string`, in which whatever makes no sense is left out. */

import { badRequest } from '../../protocol/errors.ts';
import { checkLimit } from '../../protocol/limits.ts';
import type { Expression, Leaf } from './expression.ts';

/** The characters that each flag makes special. `NEAR` and `FUZZY` share `~`, so a letter stands for each. */
const FLAGS = new Map(
  Object.entries({
    AND: '+',
    OR: '|',
    NOT: '-',
    PREFIX: '*',
    PHRASE: '"',
    PRECEDENCE: '()',
    ESCAPE: '\\',
    WHITESPACE: ' \t\n\r',
    FUZZY: 'f',
    NEAR: 'n',
    SLOP: 'n',
    NONE: '',
  }),
);

function specialsOf(flags: string): string {
  const specials = flags.split('|').map((flag) => {
    const name = flag.trim().toUpperCase();
    const characters = ['ALL', '-1', ''].includes(name) ? [...FLAGS.values()].join('') : FLAGS.get(name);
    if (characters === undefined)
      throw badRequest(`unknown flag [${flag}]; use ALL or some of [${[...FLAGS.keys()].join('|')}]`);
    return characters;
  });
  return specials.join('');
}

class Parser {
  readonly #text: string;
  readonly #specials: string;
  /** Where each `(` is closed. */
  readonly #closings = new Map<number, number>();
  #at = 0;

  constructor(text: string, specials: string) {
    this.#text = text;
    this.#specials = specials;
    const open: number[] = [];
    for (let at = 0; at < text.length; at++) {
      if (this.#is(at, '\\')) at++;
      else if (text[at] === '(') open.push(at);
      else if (text[at] === ')' && open.length > 0) this.#closings.set(open.pop()!, at);
    }
  }

  chain(end: number, depth: number): Expression {
    checkLimit('queryDepth', depth);
    const links: { occur?: 'must' | 'should'; inner: Expression }[] = [];
    let occur: 'must' | 'should' | undefined;
    let negated = false;
    while (this.#at < end) {
      const start = this.#at;
      const inner = this.#operand(end, depth);
      if (inner) links.push({ occur, inner: negated ? { kind: 'not', inner } : inner });
      if (inner || this.#at > start + 1) occur = undefined;
      else if (this.#is(start, '+|')) occur ??= this.#text[start] === '+' ? 'must' : 'should';
      negated = this.#is(start, '-') && !negated;
    }
    return { kind: 'chain', links };
  }

  /** Whether the character at `at` is one of these, and special. */
  #is(at: number, characters: string): boolean {
    return characters.includes(this.#text[at]) && this.#specials.includes(this.#text[at]);
  }

  #endsWord(at: number): boolean {
    return this.#is(at, '"|+() \t\n\r');
  }

  /** Reads a group, a phrase or a word, or else passes over one character. */
  #operand(end: number, depth: number): Expression | undefined {
    const start = this.#at;
    if (!this.#endsWord(start) && !this.#is(start, '-')) return this.#word(end);
    this.#at++;
    if (this.#is(start, '"')) return this.#phrase(end);
    const closing = this.#is(start, '(') ? this.#closings.get(start) : undefined;
    if (closing === undefined || closing >= end) return undefined;
    const inner = closing > start + 1 ? this.chain(closing, depth + 1) : undefined;
    this.#at = closing + 1;
    return inner;
  }

  /** Reads up to where `stops`, without the backslashes that escape. */
  #read(end: number, stops: (at: number, read: string) => boolean): { text: string; lastIsEscaped: boolean } {
    let [text, lastIsEscaped] = ['', false];
    while (this.#at < end && !stops(this.#at, text)) {
      lastIsEscaped = this.#is(this.#at, '\\');
      if (lastIsEscaped) this.#at++;
      if (this.#at < end) text += this.#text[this.#at++];
    }
    return { text, lastIsEscaped };
  }

  /** The number after a `~`, if `flag` allows one here. */
  #amount(end: number, flag: string): number | undefined {
    if (this.#at >= end || this.#text[this.#at] !== '~' || !this.#specials.includes(flag)) return undefined;
    const start = ++this.#at;
    while (this.#at < end && !this.#endsWord(this.#at)) this.#at++;
    const digits = this.#text.slice(start, this.#at);
    return digits === '' ? 2 : /^\d{1,9}$/.test(digits) ? Number(digits) : 0;
  }

  #phrase(end: number): Leaf | undefined {
    const start = this.#at;
    const { text } = this.#read(end, (at) => this.#text[at] === '"');
    this.#at = this.#at < end ? this.#at + 1 : start;
    if (this.#at <= start + 1) return undefined;
    return { kind: 'phrase', text, slop: this.#at + 1 < end ? this.#amount(end, 'n') : undefined };
  }

  #word(end: number): Leaf | undefined {
    const isTilde = (at: number) => this.#text[at] === '~' && this.#specials.includes('f');
    const { text, lastIsEscaped } = this.#read(
      end,
      (at, read) => this.#endsWord(at) || (read !== '' && isTilde(at)),
    );
    const isPrefix = text.length > 1 && !lastIsEscaped && this.#is(this.#at - 1, '*');
    const edits = this.#amount(end, 'f');
    if (edits) return { kind: 'fuzzy', text, edits };
    if (isPrefix && edits === undefined) return { kind: 'prefix', text: text.slice(0, -1) };
    return text === '' ? undefined : { kind: 'words', text };
  }
}

export function parseSimple(search: string, flags: string): Expression {
  checkLimit('searchLength', search.length);
  const specials = specialsOf(flags);
  return search.trim() === '*' ? { kind: 'all' } : new Parser(search, specials).chain(search.length, 1);
}
