import { badRequest } from '../../protocol/errors.ts';
import { Languages, type Language } from './automaton.ts';

/** The optional operators, by the flag that turns each on. */
const OPERATORS = new Map(
  Object.entries({
    ALL: '~#<&@',
    NONE: '',
    COMPLEMENT: '~',
    EMPTY: '#',
    INTERVAL: '<',
    INTERSECTION: '&',
    ANYSTRING: '@',
  }),
);

/** Pairs of first and last characters. */
const SHORTHANDS = new Map(
  Object.entries({ d: ['09'], s: ['\t\n', '\r\r', '  '], w: ['az', 'AZ', '09', '__'] }),
);

const codeOf = (character: string) => character.codePointAt(0) ?? 0;

function operatorsOf(flags: string): string {
  const operators = (flags.trim() || 'ALL').split('|').map((flag) => {
    const named = flag.trim() === '' ? '' : OPERATORS.get(flag.trim().toUpperCase());
    if (named !== undefined) return named;
    throw badRequest(`unknown regexp flag [${flag}]; use any of [${[...OPERATORS.keys()].join(', ')}]`);
  });
  return operators.join('');
}

function character(build: Languages, text: string, ignoreCase: boolean): Language {
  const forms = ignoreCase ? [text, text.toLowerCase(), text.toUpperCase()] : [text];
  return build.union(
    forms.filter((form) => form.length === text.length).map((form) => build.range(codeOf(form))),
  );
}

/** Digit strings from `low` to `high`, which are equally long. */
function digitsBetween(build: Languages, low: string, high: string): Language {
  const digit = build.range(codeOf('0'), codeOf('9'));
  if (/^0*$/.test(low) && /^9*$/.test(high)) return build.repeat(digit, low.length, low.length);
  const choices: Language[] = [];
  for (let first = codeOf(low); first <= codeOf(high); first++) {
    const from = first === codeOf(low) ? low.slice(1) : '0'.repeat(low.length - 1);
    const to = first === codeOf(high) ? high.slice(1) : '9'.repeat(low.length - 1);
    choices.push(build.concat(build.range(first), digitsBetween(build, from, to)));
  }
  return build.union(choices);
}

/** `<1-100>`. Ends of equal length fix the width; otherwise a number may have any leading zeros. */
function interval(build: Languages, ...ends: [string, string]): Language {
  const [low, high] = ends.toSorted((a, b) => Number(a) - Number(b));
  if (low.length === high.length) return digitsBetween(build, low, high);
  const [least, most] = [String(Number(low)), String(Number(high))];
  const widths: Language[] = [];
  for (let width = least.length; width <= most.length; width++) {
    const to = width === most.length ? most : '9'.repeat(width);
    widths.push(digitsBetween(build, least.padStart(width, '0'), to));
  }
  return build.concat(build.repeat(build.range(codeOf('0')), 0, Infinity), build.union(widths));
}

/** Recursive descent, from the operator that binds least. */
class RegexpParser {
  readonly #build = new Languages();
  readonly #pattern: string;
  readonly #operators: string;
  readonly #ignoreCase: boolean;
  #at = 0;

  constructor(pattern: string, flags: string, ignoreCase: boolean) {
    this.#pattern = pattern;
    this.#operators = operatorsOf(flags);
    this.#ignoreCase = ignoreCase;
  }

  parse(): Language {
    if (this.#pattern === '') return this.#build.emptyText;
    const language = this.#union();
    return this.#at < this.#pattern.length ? this.#fail('expected the end') : language;
  }

  #union(): Language {
    const parts = [this.#intersection()];
    while (this.#take('|')) parts.push(this.#intersection());
    return this.#build.union(parts);
  }

  #intersection(): Language {
    const parts = [this.#sequence()];
    while (this.#takeOperator('&')) parts.push(this.#sequence());
    return this.#build.intersection(parts);
  }

  #sequence(): Language {
    const stops = this.#operators.includes('&') ? ')|&' : ')|';
    const parts = [this.#repeat()];
    while (this.#at < this.#pattern.length && !stops.includes(this.#pattern[this.#at]))
      parts.push(this.#repeat());
    return this.#build.sequence(parts);
  }

  #repeat(): Language {
    let language = this.#atom();
    for (;;) {
      if (this.#take('?')) language = this.#build.repeat(language, 0, 1);
      else if (this.#take('*')) language = this.#build.repeat(language, 0, Infinity);
      else if (this.#take('+')) language = this.#build.repeat(language, 1, Infinity);
      else if (this.#take('{')) {
        const [, min, comma, max] = this.#expect(/(\d+)(,?)(\d*)\}/y, 'a count such as {2} or {2,5}');
        const most = Number(comma ? max || Infinity : min);
        if (most < Number(min)) this.#fail('the counts are out of order');
        language = this.#build.repeat(language, Number(min), most);
      } else return language;
    }
  }

  #atom(): Language {
    const build = this.#build;
    if (this.#takeOperator('~')) return build.complement(this.#atom());
    if (this.#takeOperator('#')) return build.nothing;
    if (this.#takeOperator('@')) return build.everything;
    if (this.#takeOperator('<')) {
      const [, low, high] = this.#expect(/(\d{1,10})-(\d{1,10})>/y, 'an interval such as <1-100>');
      return interval(build, low, high);
    }
    if (this.#take('.')) return build.anyCharacter;
    if (this.#take('[')) return this.#class();
    if (this.#take('"')) {
      const [, quoted] = this.#expect(/([^"]*)"/y, 'a closing quote');
      return build.sequence(Array.from(quoted, (text) => character(build, text, this.#ignoreCase)));
    }
    if (this.#take('()')) return build.emptyText;
    if (!this.#take('(')) return this.#shorthand() ?? character(build, this.#character(), this.#ignoreCase);
    const group = this.#union();
    this.#expect(/\)/y, '[)]');
    return group;
  }

  #class(): Language {
    const negated = this.#take('^');
    const members: Language[] = [];
    do {
      if (this.#at === this.#pattern.length) this.#fail('expected []]');
      members.push(this.#shorthand() ?? this.#range());
    } while (!this.#take(']'));
    return this.#oneOf(members, negated);
  }

  #range(): Language {
    const first = this.#character();
    if (!this.#take('-')) return character(this.#build, first, this.#ignoreCase);
    const last = this.#character();
    if (codeOf(first) > codeOf(last)) this.#fail(`the range [${first}-${last}] is out of order`);
    return this.#build.range(codeOf(first), codeOf(last));
  }

  #shorthand(): Language | undefined {
    const letter = this.#pattern[this.#at] === '\\' ? this.#pattern.charAt(this.#at + 1) : '';
    if (!/[a-z]/i.test(letter)) return undefined;
    const ranges =
      SHORTHANDS.get(letter.toLowerCase()) ?? this.#fail(`[\\${letter}] is not a character class`);
    this.#at += 2;
    const members = ranges.map(([first, last]) => this.#build.range(codeOf(first), codeOf(last)));
    return this.#oneOf(members, !SHORTHANDS.has(letter));
  }

  #oneOf(members: readonly Language[], negated: boolean): Language {
    const build = this.#build;
    const any = build.union(members);
    return negated ? build.intersection([build.anyCharacter, build.complement(any)]) : any;
  }

  #character(): string {
    this.#take('\\');
    return this.#expect(/./suy, 'a character')[0];
  }

  #take(text: string): boolean {
    const found = this.#pattern.startsWith(text, this.#at);
    if (found) this.#at += text.length;
    return found;
  }

  #takeOperator(operator: string): boolean {
    return this.#operators.includes(operator) && this.#take(operator);
  }

  #expect(shape: RegExp, description: string): RegExpExecArray {
    shape.lastIndex = this.#at;
    const match = shape.exec(this.#pattern) ?? this.#fail(`expected ${description}`);
    this.#at = shape.lastIndex;
    return match;
  }

  #fail(reason: string): never {
    throw badRequest(`invalid regular expression [${this.#pattern}]: ${reason} at position ${this.#at}`);
  }
}

export function parseRegexp(pattern: string, flags: string, ignoreCase: boolean): Language {
  return new RegexpParser(pattern, flags, ignoreCase).parse();
}

export function parseWildcard(pattern: string, ignoreCase: boolean): Language {
  const build = new Languages();
  const parts = Array.from(pattern.matchAll(/\*+|\\?(.)/gsu), ([piece, text]) => {
    if (piece.startsWith('*')) return build.everything;
    return piece === '?' ? build.anyCharacter : character(build, text, ignoreCase);
  });
  return build.sequence(parts);
}
