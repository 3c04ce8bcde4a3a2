import type * as Re2 from 're2js';
import { re2 } from '../../mapping/patterns.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { notNull, raise } from '../runtime/exceptions.ts';
import { spend } from '../runtime/meter.ts';
import {
  concatenate,
  JavaArray,
  textOf,
  type JavaObject,
  type Lambda,
  type Value,
} from '../runtime/values.ts';
import { defineClass } from './definition.ts';

/** Matches in linear time, so it has no lookahead and no backreferences. */
export class Pattern implements JavaObject {
  readonly javaClass = 'Pattern';
  readonly compiled: Re2.RE2JS;
  readonly #source: string;

  constructor(source: string, compiled: Re2.RE2JS) {
    this.#source = source;
    this.compiled = compiled;
  }

  matcher(input: Value): Matcher {
    return new Matcher(this, textOf(input));
  }

  toString(): string {
    return this.#source;
  }
}

class Matcher implements JavaObject {
  readonly javaClass = 'Matcher';
  readonly input: string;
  readonly #matcher: Re2.Matcher;

  constructor(pattern: Pattern, input: string) {
    spend(input.length + 10);
    this.input = input;
    this.#matcher = pattern.compiled.matcher(input);
  }

  /** Asks the library's matcher, whose complaints become exceptions that a script can catch. */
  ask<Answer>(question: (matcher: Re2.Matcher) => Answer): Answer {
    spend(10);
    try {
      return question(this.#matcher);
    } catch (error) {
      return raise('IllegalStateException', (error as Error).message);
    }
  }

  toString(): string {
    return this.javaClass;
  }
}

export function compilePattern(source: string, flags: string): Pattern {
  checkLimit('patternLength', source.length);
  const { RE2JS } = re2();
  const unknown = /[^imslu]/.exec(flags);
  if (unknown)
    throw new Error(
      `the flag [${unknown[0]}] is not supported; a pattern can have [i], [m], [s], [l] and [u]`,
    );
  const bits = { i: RE2JS.CASE_INSENSITIVE, m: RE2JS.MULTILINE, s: RE2JS.DOTALL };
  const chosen = Object.entries(bits).reduce(
    (all, [flag, bit]) => (flags.includes(flag) ? all | bit : all),
    RE2JS.LOOKBEHINDS,
  );
  return new Pattern(source, RE2JS.compile(flags.includes('l') ? RE2JS.quote(source) : source, chosen));
}

export function findsPattern(text: string, pattern: Pattern | null): boolean {
  spend(text.length);
  return notNull(pattern).compiled.test(text);
}

export function matchesPattern(text: string, pattern: Pattern | null): boolean {
  spend(text.length);
  return notNull(pattern).compiled.testExact(text);
}

/** The places of the matches, from the start of the input. */
function* spansOf(matcher: Matcher): Generator<[start: number, end: number]> {
  matcher.ask((it) => it.reset());
  while (matcher.ask((it) => it.find())) yield matcher.ask((it) => [it.start(), it.end()]);
}

export function replaceMatches(matcher: Matcher, replacement: Lambda, most = Infinity): string {
  let [result, done] = ['', 0];
  for (const [start, end] of spansOf(matcher).take(most)) {
    result = concatenate(result + matcher.input.slice(done, start), textOf(replacement(matcher)));
    done = end;
  }
  return concatenate(result, matcher.input.slice(done));
}

/** Expands `$1`, `${name}` and backslash escapes. */
function template(matcher: Matcher, text: string): Lambda {
  const parts = text.split(/(\\.|\$\d|\$\{\w+\})/s);
  const expand = (part: string, position: number) => {
    if (position % 2 === 0) return part;
    if (part.startsWith('\\')) return part.slice(1);
    return matcher.ask((it) => it.group(part.length === 2 ? Number(part[1]) : part.slice(2, -1))) ?? '';
  };
  return () => parts.map(expand).reduce(concatenate);
}

function split(pattern: Pattern, input: Value, limit = 0): JavaArray {
  const matcher = pattern.matcher(input);
  const parts: string[] = [];
  let done = 0;
  for (const [start, end] of spansOf(matcher)) {
    if (limit > 0 && parts.length === limit - 1) break;
    if (end > 0) parts.push(matcher.input.slice(done, start));
    done = end;
  }
  parts.push(matcher.input.slice(done));
  if (limit === 0 && done > 0) parts.length = parts.findLastIndex((part) => part !== '') + 1;
  return new JavaArray('String', parts);
}

const PATTERN = defineClass<Pattern>({
  name: 'Pattern',
  methods: {
    'Matcher matcher(CharSequence)': (self, input: Value) => self.matcher(input),
    'String pattern()': textOf,
    'String[] split(CharSequence)': split,
    'String[] split(CharSequence, int)': split,
  },
});

const MATCHER = defineClass<Matcher>({
  name: 'Matcher',
  methods: {
    'boolean matches()': (self) => self.ask((it) => it.matches()),
    'boolean lookingAt()': (self) => self.ask((it) => it.lookingAt()),
    'boolean find()': (self) => self.ask((it) => it.find()),
    'boolean find(int)': (self, from: number) => self.ask((it) => it.find(from)),
    'String group()': (self) => self.ask((it) => it.group()),
    'String group(int)': (self, group: number) => self.ask((it) => it.group(group)),
    'String namedGroup(String)': (self, name: string) => self.ask((it) => it.group(name)),
    'int groupCount()': (self) => self.ask((it) => it.groupCount()),
    'int start()': (self) => self.ask((it) => it.start()),
    'int start(int)': (self, group: number) => self.ask((it) => it.start(group)),
    'int end()': (self) => self.ask((it) => it.end()),
    'int end(int)': (self, group: number) => self.ask((it) => it.end(group)),
    'Matcher reset()': (self) => (self.ask((it) => it.reset()), self),
    'String replaceAll(String)': (self, text: string) => replaceMatches(self, template(self, text)),
    'String replaceFirst(String)': (self, text: string) => replaceMatches(self, template(self, text), 1),
  },
});

export const REGEX_CLASSES = [PATTERN, MATCHER];
