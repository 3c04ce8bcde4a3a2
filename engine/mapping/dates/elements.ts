import { FIELDS, type Field, type Moment, type ParsedFields } from './fields.ts';
import { digitAt } from './layout.ts';

export const NO_MATCH = -1;

/** One piece of a date pattern. */
export interface Element {
  /** Returns the index after the piece, or `NO_MATCH`. */
  parse(text: string, at: number, fields: ParsedFields): number;
  print(moment: Moment): string;
  /** Set on a number that always has this many digits. */
  readonly fixedDigits?: number;
  /** Set on a number of varying width: the same number, leaving `digits` for those that touch it. */
  readonly leaving?: (digits: number) => Element;
}

export function literal(characters: string): Element {
  return {
    parse: (text, at) => (text.startsWith(characters, at) ? at + characters.length : NO_MATCH),
    print: () => characters,
  };
}

export interface Digits {
  readonly min: number;
  readonly max: number;
  /** The width when printed, by default `min`. */
  readonly pad?: number;
  /** `negative` allows a minus; `wide` also wants a plus before more than `min` digits, as ISO years do. */
  readonly sign?: 'negative' | 'wide';
}

export function numeric(field: Field, digits: Digits, reserved = 0): Element {
  const { min, max, pad = min, sign } = digits;
  return {
    fixedDigits: min === max ? min : undefined,
    leaving: min === max ? undefined : (count) => numeric(field, digits, count),
    parse(text, at, fields) {
      const minus = sign !== undefined && text[at] === '-';
      const plus = sign === 'wide' && text[at] === '+';
      const start = minus || plus ? at + 1 : at;
      let count = 0;
      while (count < max + reserved && digitAt(text, start + count) >= 0) count++;
      if (count < min) return NO_MATCH;
      count = Math.max(min, count - reserved);
      if (sign === 'wide' && !minus && plus !== count > min) return NO_MATCH;
      let value = 0;
      for (let index = start; index < start + count; index++)
        value = value * 10 + text.charCodeAt(index) - 48;
      return fields.set(field, minus ? -value : value) ? start + count : NO_MATCH;
    },
    print(moment) {
      const value = field.of(moment);
      const text = String(Math.abs(value)).padStart(pad, '0');
      if (value < 0) return `-${text}`;
      return sign === 'wide' && text.length > pad ? `+${text}` : text;
    },
  };
}

/** A year from 2000 to 2099. */
export function twoDigitYear(field: Field): Element {
  return {
    fixedDigits: 2,
    parse(text, at, fields) {
      const year = digitAt(text, at) * 10 + digitAt(text, at + 1);
      return year >= 0 && fields.set(field, 2000 + year) ? at + 2 : NO_MATCH;
    },
    print: (moment) => String(Math.abs(field.of(moment)) % 100).padStart(2, '0'),
  };
}

/** The digits of a second after its point. Zeros at the end are printed only up to `min`. */
export function fraction(min: number, max: number): Element {
  return {
    fixedDigits: min === max ? min : undefined,
    parse(text, at, fields) {
      let nano = 0;
      let count = 0;
      for (let scale = 1e8; count < max && digitAt(text, at + count) >= 0; scale /= 10) {
        nano += digitAt(text, at + count++) * scale;
      }
      return count >= min && fields.set(FIELDS.nano, nano) ? at + count : NO_MATCH;
    },
    print({ nanoOfSecond }) {
      const digits = String(nanoOfSecond).padStart(9, '0');
      let end = max;
      while (end > min && digits[end - 1] === '0') end--;
      return digits.slice(0, end);
    },
  };
}

/** A field written as one of `names`, which start at its least value. */
export function named(field: Field, names: readonly string[]): Element {
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  return {
    parse(text, at, fields) {
      const name = longestFirst.find((candidate) => text.startsWith(candidate, at));
      return name !== undefined && fields.set(field, field.min + names.indexOf(name))
        ? at + name.length
        : NO_MATCH;
    },
    print: (moment) => names[field.of(moment) - field.min],
  };
}

/** Right-aligned in `width` characters, as syslog writes its days. */
export function padded(element: Element, width: number): Element {
  return {
    parse(text, at, fields) {
      let start = at;
      while (start < at + width && text[start] === ' ') start++;
      const end = element.parse(text.slice(0, at + width), start, fields);
      return end === at + width ? end : NO_MATCH;
    },
    print: (moment) => element.print(moment).padStart(width),
  };
}

/** In `yyyyMMdd`, the year must leave four digits for the numbers of fixed width that follow it. */
function shareDigits(element: Element, index: number, elements: readonly Element[]): Element {
  let reserved = 0;
  for (const { fixedDigits } of elements.slice(index + 1)) {
    if (fixedDigits === undefined) break;
    reserved += fixedDigits;
  }
  return element.leaving?.(reserved) ?? element;
}

export function sequence(parts: readonly Element[]): Element {
  const elements = parts.map(shareDigits);
  return {
    parse(text, start, fields) {
      let at = start;
      for (let index = 0; index < elements.length && at !== NO_MATCH; index++) {
        at = elements[index].parse(text, at, fields);
      }
      return at;
    },
    print(moment) {
      let text = '';
      for (const element of elements) text += element.print(moment);
      return text;
    },
  };
}

/** Always printed, and skipped in a text that does not have it. */
export function optional(element: Element): Element {
  return {
    parse(text, at, fields) {
      const { found, zone } = fields;
      const end = element.parse(text, at, fields);
      if (end !== NO_MATCH) return end;
      fields.found = found;
      fields.zone = zone;
      return at;
    },
    print: (moment) => element.print(moment),
  };
}

/** Parses as the first of `choices` that matches, and prints as `printer`. */
export function either(printer: Element, ...choices: readonly Element[]): Element {
  return {
    parse(text, at, fields) {
      for (const choice of choices) {
        const end = choice.parse(text, at, fields);
        if (end !== NO_MATCH) return end;
      }
      return NO_MATCH;
    },
    print: (moment) => printer.print(moment),
  };
}
