import { hash } from 'node:crypto';
import { checkIndex, checkRange, raise } from '../runtime/exceptions.ts';
import { spend, spendOnText } from '../runtime/meter.ts';
import {
  Boxed,
  compare,
  concatenate,
  JavaArray,
  joinTexts,
  textOf,
  type JavaObject,
  type Lambda,
  type Value,
} from '../runtime/values.ts';
import { itemsOf, present, type Collection } from '../runtime/collections.ts';
import { constants, defineClass, type Members } from './definition.ts';
import { replaceMatches, type Pattern } from './regex.ts';
import { Stream } from './streams.ts';
import { formatText } from './string-format.ts';

const OUT_OF_BOUNDS = 'StringIndexOutOfBoundsException';

class StringBuilder implements JavaObject {
  readonly javaClass = 'StringBuilder';
  text: string;

  constructor(text = '') {
    this.text = text;
  }

  splice(from: number, to: number, added = ''): this {
    checkRange(from, to, this.text.length, OUT_OF_BOUNDS);
    spendOnText(this.text.length + added.length, 8);
    this.text = this.text.slice(0, from) + added + this.text.slice(to);
    return this;
  }

  toString(): string {
    return this.text;
  }
}

export type CharSequence = string | StringBuilder;

/** Charges each of these methods for reading its whole text. */
function scanning(methods: Members<string>): Members<CharSequence> {
  const charged = ([signature, run]: [string, Members<string>[string]]) => [
    signature,
    (self: CharSequence, ...args: never[]) => {
      const text = self.toString();
      spendOnText(text.length);
      return run(text, ...args);
    },
  ];
  return Object.fromEntries(Object.entries(methods).map(charged)) as Members<CharSequence>;
}

function substring(self: CharSequence, from: number, to = self.toString().length): string {
  checkRange(from, to, self.toString().length, OUT_OF_BOUNDS);
  return self.toString().slice(from, to);
}

function splitOnToken(text: string, token: string, limit = 0): JavaArray {
  const parts = token === '' ? [text] : text.split(token);
  spend(parts.length);
  if (limit > 0 && parts.length > limit) parts.push(parts.splice(limit - 1).join(token));
  return new JavaArray('String', parts);
}

function replace(text: string, target: CharSequence, replacement: CharSequence): string {
  const parts = target.toString() === '' ? ['', ...text.split(''), ''] : text.split(target.toString());
  return joinTexts(parts, String, replacement.toString());
}

/** Java trims every character up to the space, and no others. */
function trim(text: string): string {
  let [from, to] = [0, text.length];
  while (from < to && text.charCodeAt(from) <= 32) from++;
  while (from < to && text.charCodeAt(to - 1) <= 32) to--;
  return text.slice(from, to);
}

function codesOf(text: string): number[] {
  spend(text.length);
  return Array.from({ length: text.length }, (_, at) => text.charCodeAt(at));
}

const CHAR_SEQUENCE = defineClass<CharSequence>({
  name: 'CharSequence',
  methods: {
    'int length()': (self) => self.toString().length,
    'boolean isEmpty()': (self) => self.toString() === '',
    'char charAt(int)': (self, at: number) =>
      self.toString().charCodeAt(checkIndex(at, self.toString().length, OUT_OF_BOUNDS)),
    'String substring(int)': substring,
    'String substring(int, int)': substring,
    'String subSequence(int, int)': substring,
    ...scanning({
      'int indexOf(String)': (text, part: string) => text.indexOf(part),
      'int indexOf(String, int)': (text, part: string, from: number) => text.indexOf(part, from),
      'int lastIndexOf(String)': (text, part: string) => text.lastIndexOf(part),
      'int lastIndexOf(String, int)': (text, part: string, from: number) =>
        from < 0 ? -1 : text.lastIndexOf(part, from),
      'String replaceAll(Pattern, Function)': (text, pattern: Pattern, by: Lambda) =>
        replaceMatches(pattern.matcher(text), by),
      'String replaceFirst(Pattern, Function)': (text, pattern: Pattern, by: Lambda) =>
        replaceMatches(pattern.matcher(text), by, 1),
    }),
  },
});

const STRING = defineClass<string>({
  name: 'String',
  extends: ['CharSequence', 'Comparable'],
  methods: {
    'String concat(String)': concatenate,
    'boolean startsWith(String)': (self, part: string) => self.startsWith(part),
    'boolean startsWith(String, int)': (self, part: string, at: number) =>
      at >= 0 && self.startsWith(part, at),
    'boolean endsWith(String)': (self, part: string) => self.endsWith(part),
    'int codePointAt(int)': (self, at: number) =>
      self.codePointAt(checkIndex(at, self.length, OUT_OF_BOUNDS)),
    ...scanning({
      'boolean contains(CharSequence)': (text, part: CharSequence) => text.includes(part.toString()),
      'boolean contentEquals(CharSequence)': (text, other: CharSequence) => text === other.toString(),
      'boolean equalsIgnoreCase(def)': (text, other: Value) =>
        typeof other === 'string' && text.toLowerCase() === other.toLowerCase(),
      'int compareToIgnoreCase(String)': (text, other: string) =>
        compare(text.toLowerCase(), other.toLowerCase()),
      'boolean isBlank()': (text) => text.trim() === '',
      'String trim()': trim,
      'String toLowerCase()': (text) => text.toLowerCase(),
      'String toUpperCase()': (text) => text.toUpperCase(),
      'String toLowerCase(Locale)': (text, { tag }: Locale) => text.toLocaleLowerCase(tag),
      'String toUpperCase(Locale)': (text, { tag }: Locale) => text.toLocaleUpperCase(tag),
      'String replace(CharSequence, CharSequence)': replace,
      'String[] splitOnToken(String)': splitOnToken,
      'String[] splitOnToken(String, int)': splitOnToken,
      'char[] toCharArray()': (text) => new JavaArray('char', codesOf(text)),
      'Stream chars()': (text) => new Stream(codesOf(text), 'int'),
      'String encodeBase64()': (text) => Buffer.from(text).toString('base64'),
      'String decodeBase64()': (text) => Buffer.from(text, 'base64').toString(),
      'String sha1()': (text) => hash('sha1', text),
      'String sha256()': (text) => hash('sha256', text),
      'String sha512()': (text) => hash('sha512', text),
    }),
  },
  statics: {
    'String new()': () => '',
    'String valueOf(def)': textOf,
    'String join(CharSequence, Collection)': (separator: CharSequence, items: Collection) =>
      joinTexts(itemsOf(items), textOf, separator.toString()),
    'String format(String, def[])': (template: string, args: JavaArray) =>
      formatText(template, args.toList()),
    'String format(Locale, String, def[])': (_: Locale, template: string, args: JavaArray) =>
      formatText(template, args.toList()),
  },
});

const STRING_BUILDER = defineClass<StringBuilder>({
  name: 'StringBuilder',
  aliases: ['StringBuffer'],
  extends: ['CharSequence'],
  methods: {
    'StringBuilder append(def)': (self, value: Value) => (
      (self.text = concatenate(self.text, textOf(value))),
      self
    ),
    'StringBuilder insert(int, def)': (self, at: number, value: Value) => self.splice(at, at, textOf(value)),
    'StringBuilder delete(int, int)': (self, from: number, to: number) =>
      self.splice(from, Math.min(to, self.text.length)),
    'StringBuilder deleteCharAt(int)': (self, at: number) => self.splice(at, at + 1),
    'StringBuilder replace(int, int, String)': (self, from: number, to: number, text: string) =>
      self.splice(from, Math.min(to, self.text.length), text),
    'void setCharAt(int, char)': (self, at: number, code: number) =>
      self.splice(at, at + 1, String.fromCharCode(code)),
    'void setLength(int)': (self, length: number) => self.splice(length, self.text.length),
    'StringBuilder reverse()': (self) => {
      spend(self.text.length);
      return self.splice(0, self.text.length, Array.from(self.text).reverse().join(''));
    },
  },
  statics: {
    'StringBuilder new()': () => new StringBuilder(),
    'StringBuilder new(def)': (start: Value) =>
      new StringBuilder(typeof start === 'number' ? '' : textOf(start)),
  },
});

function joiner(...texts: CharSequence[]) {
  const [separator, prefix = '', suffix = ''] = texts.map(String);
  const parts: string[] = [];
  const toString = () => joinTexts([prefix, joinTexts(parts, String, separator), suffix], String, '');
  return { javaClass: 'StringJoiner', parts, toString };
}

const STRING_JOINER = defineClass<ReturnType<typeof joiner>>({
  name: 'StringJoiner',
  methods: {
    'StringJoiner add(def)': (self, part: Value) => (self.parts.push(textOf(part)), self),
    'int length()': (self) => self.toString().length,
  },
  statics: {
    'StringJoiner new(CharSequence)': joiner,
    'StringJoiner new(CharSequence, CharSequence, CharSequence)': joiner,
  },
});

function tokenizer(text: string, separators = ' \t\n\r\f') {
  spend(text.length * (1 + (separators.length >> 4)));
  const marked = Array.from(text, (character) =>
    separators.includes(character) ? separators[0] : character,
  );
  const rest = marked.join('').split(separators[0]).filter(Boolean).reverse();
  return { javaClass: 'StringTokenizer', rest, toString: () => text };
}

const STRING_TOKENIZER = defineClass<ReturnType<typeof tokenizer>>({
  name: 'StringTokenizer',
  methods: {
    'boolean hasMoreTokens()': ({ rest }) => rest.length > 0,
    'int countTokens()': ({ rest }) => rest.length,
    'String nextToken()': ({ rest }) => present(rest.pop()),
  },
  statics: { 'StringTokenizer new(String)': tokenizer, 'StringTokenizer new(String, String)': tokenizer },
});

const isOf = (kind: RegExp) => (code: number) =>
  code >= 0 && code <= 0x10ffff && kind.test(String.fromCodePoint(code));

function recased(code: number, change: 'toUpperCase' | 'toLowerCase'): number {
  const changed = String.fromCharCode(code)[change]();
  return changed.length === 1 ? changed.charCodeAt(0) : code;
}

const CHARACTER = defineClass<Boxed>({
  name: 'Character',
  extends: ['Comparable'],
  methods: { 'char charValue()': ({ value }) => value },
  statics: {
    'boolean isDigit(int)': isOf(/\p{Nd}/u),
    'boolean isLetter(int)': isOf(/\p{L}/u),
    'boolean isAlphabetic(int)': isOf(/\p{Alphabetic}/u),
    'boolean isLetterOrDigit(int)': isOf(/[\p{L}\p{Nd}]/u),
    'boolean isUpperCase(int)': isOf(/\p{Uppercase}/u),
    'boolean isLowerCase(int)': isOf(/\p{Lowercase}/u),
    'boolean isWhitespace(int)': isOf(/[^\S\u00a0\u2007\u202f\ufeff]/u),
    'char toUpperCase(char)': (code: number) => recased(code, 'toUpperCase'),
    'char toLowerCase(char)': (code: number) => recased(code, 'toLowerCase'),
    'int getNumericValue(int)': (code: number) =>
      '0123456789abcdefghijklmnopqrstuvwxyz'.indexOf(String.fromCharCode(code).toLowerCase()),
    'String toString(char)': (code: number) => String.fromCharCode(code),
    'Character valueOf(char)': (code: number) => new Boxed('char', code),
  },
});

export interface Locale extends JavaObject {
  readonly tag: string;
}

function locale(tag: string): Locale {
  if (!/^[a-z]{2,3}(-[a-z]{2})?$/i.test(tag))
    raise('IllegalArgumentException', `unknown locale [${tag.slice(0, 80)}]`);
  return { javaClass: 'Locale', tag, toString: () => tag.replace('-', '_'), identity: () => `locale ${tag}` };
}

const LOCALE_TAGS = {
  ROOT: 'en',
  ENGLISH: 'en',
  US: 'en-US',
  UK: 'en-GB',
  FRENCH: 'fr',
  FRANCE: 'fr-FR',
  GERMAN: 'de',
  GERMANY: 'de-DE',
  CANADA: 'en-CA',
  ITALY: 'it-IT',
  JAPANESE: 'ja',
  JAPAN: 'ja-JP',
  CHINESE: 'zh',
  CHINA: 'zh-CN',
  KOREA: 'ko-KR',
};

const LOCALE = defineClass({
  name: 'Locale',
  statics: {
    ...constants(
      'Locale',
      Object.fromEntries(Object.entries(LOCALE_TAGS).map(([name, tag]) => [name, locale(tag)])),
    ),
    'Locale getDefault()': () => locale('en'),
    'Locale forLanguageTag(String)': locale,
    'Locale new(String)': locale,
    'Locale new(String, String)': (language: string, country: string) => locale(`${language}-${country}`),
  },
});

export const STRING_CLASSES = [
  CHAR_SEQUENCE,
  STRING,
  STRING_BUILDER,
  STRING_JOINER,
  STRING_TOKENIZER,
  CHARACTER,
  LOCALE,
];
