import { badRequest } from '../../protocol/errors.ts';
import type { WeekRule } from './calendar.ts';
import {
  fraction,
  literal,
  named,
  numeric,
  optional,
  padded,
  sequence,
  twoDigitYear,
  type Element,
} from './elements.ts';
import { FIELDS, momentOf, ParsedFields, type Field } from './fields.ts';
import type { Layout } from './layout.ts';
import type { DateLocale, TextWidth } from './locale.ts';
import { gmtOffset, offsetElement, ZONE_ID, zoneName } from './zone-elements.ts';

/** The element for `count` repeats of a letter, if that means anything. */
export type Letters = (letter: string, count: number) => Element | undefined;

const WIDTHS: readonly (TextWidth | undefined)[] = [undefined, 'short', 'short', 'short', 'long', 'narrow'];
const ERAS = { short: ['BC', 'AD'], long: ['Before Christ', 'Anno Domini'], narrow: ['B', 'A'] };
const QUARTERS = {
  short: ['Q1', 'Q2', 'Q3', 'Q4'],
  long: ['1st quarter', '2nd quarter', '3rd quarter', '4th quarter'],
  narrow: ['1', '2', '3', '4'],
};

const YEAR_LETTERS: Readonly<Record<string, Field>> = {
  u: FIELDS.year,
  y: FIELDS.yearOfEra,
  Y: FIELDS.weekYear,
};

/** Letters that are a number when written once or twice. */
export const NUMBER_LETTERS: Readonly<Record<string, Field>> = {
  Q: FIELDS.quarter,
  q: FIELDS.quarter,
  M: FIELDS.month,
  L: FIELDS.month,
  d: FIELDS.day,
  w: FIELDS.week,
  W: FIELDS.weekOfMonth,
  F: FIELDS.weekdayInMonth,
  e: FIELDS.localWeekday,
  c: FIELDS.localWeekday,
  H: FIELDS.hour,
  k: FIELDS.hourFrom1,
  K: FIELDS.halfDayHour,
  h: FIELDS.halfDayHourFrom1,
  m: FIELDS.minute,
  s: FIELDS.second,
};

function numberFor(letter: string, count: number): Element | undefined {
  if (letter in YEAR_LETTERS) {
    if (count === 2) return twoDigitYear(YEAR_LETTERS[letter]);
    return numeric(YEAR_LETTERS[letter], { min: count, max: 19, sign: count < 4 ? 'negative' : 'wide' });
  }
  if (letter in NUMBER_LETTERS && count <= 2) return numeric(NUMBER_LETTERS[letter], { min: count, max: 2 });
  if (letter === 'D' && count <= 3) return numeric(FIELDS.dayOfYear, { min: count, max: 3 });
  if (letter === 'S' && count <= 9) return fraction(count, count);
  if (letter === 'n') return numeric(FIELDS.nano, { min: count, max: 19 });
  return letter === 'A' ? numeric(FIELDS.milliOfDay, { min: count, max: 19 }) : undefined;
}

function wordFor(letter: string, count: number, locale: DateLocale): Element | undefined {
  const width = WIDTHS[count];
  if (!width) return undefined;
  if ('ML'.includes(letter)) return named(FIELDS.month, locale.months(width, letter === 'L'));
  if ('Eec'.includes(letter)) return named(FIELDS.weekday, locale.weekdays(width));
  if ('Qq'.includes(letter)) return named(FIELDS.quarter, QUARTERS[width]);
  if (letter === 'G') return named(FIELDS.era, ERAS[width]);
  return letter === 'a' ? named(FIELDS.halfDay, locale.halfDays()) : undefined;
}

function zoneFor(letter: string, count: number, locale: DateLocale): Element | undefined {
  if (count > 5) return undefined;
  if ('Xx'.includes(letter)) {
    return offsetElement({
      separator: count === 3 || count === 5 ? ':' : '',
      least: Math.min(count, 2),
      most: count > 3 ? 3 : 2,
      zero: letter === 'X' ? 'Z' : undefined,
    });
  }
  if (letter === 'Z') {
    if (count === 4) return gmtOffset(true);
    return count === 5 ? zoneFor('X', 5, locale) : zoneFor('x', 2, locale);
  }
  if (letter === 'O' && (count === 1 || count === 4)) return gmtOffset(count === 4);
  if (letter === 'V' && count === 2) return ZONE_ID;
  return 'zv'.includes(letter) ? zoneName(count >= 4, locale.tag) : undefined;
}

/** The letters of Java's `DateTimeFormatter`. */
export function javaLetters(locale: DateLocale): Letters {
  return (letter, count) =>
    numberFor(letter, count) ?? wordFor(letter, count, locale) ?? zoneFor(letter, count, locale);
}

const PIECE = /'(?<quoted>(?:[^']|'')*)'|(?<padding>p*)(?<run>(?<letter>[A-Za-z])\k<letter>*)|./gs;

/** Compiles letters, quoted text and `[optional]` sections. */
export function compileElements(pattern: string, letters: Letters): Element {
  const refuse = (reason: string) => badRequest(`invalid date format [${pattern}]: ${reason}`);
  const enclosing: Element[][] = [];
  let section: Element[] = [];
  const closeSection = () => {
    const outer = enclosing.pop();
    if (!outer) throw refuse('it has a ] with no [ before it');
    section = [...outer, optional(sequence(section))];
  };
  for (const { 0: piece, groups = {} } of pattern.matchAll(PIECE)) {
    const { quoted, padding, run, letter } = groups as Partial<Record<string, string>>;
    if (run && letter) {
      const element = letters(letter, run.length);
      if (!element) throw refuse(`[${run}] is not a known field; put plain text in single quotes`);
      section.push(padding ? padded(element, padding.length) : element);
    } else if (quoted !== undefined) section.push(literal(quoted.replaceAll("''", "'") || "'"));
    else if (piece === '[') {
      enclosing.push(section);
      section = [];
    } else if (piece === ']') closeSection();
    else if (piece === "'") throw refuse('a quote is never closed');
    else if ('{}#'.includes(piece)) throw refuse(`[${piece}] is reserved; put it in single quotes`);
    else section.push(literal(piece));
  }
  while (enclosing.length > 0) closeSection();
  return sequence(section);
}

export function elementLayout(element: Element, weeks: WeekRule): Layout {
  const fields = new ParsedFields();
  return {
    read(text, zone, roundUp, into) {
      fields.clear();
      return element.parse(text, 0, fields) === text.length && fields.resolve(zone, weeks, roundUp, into);
    },
    write: (instant, zone) => element.print(momentOf(instant, zone, weeks)),
  };
}
