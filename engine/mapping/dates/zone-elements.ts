import { HOUR, MINUTE, SECOND } from './calendar.ts';
import { either, NO_MATCH, type Element } from './elements.ts';
import { FIELDS } from './fields.ts';
import { digitAt } from './layout.ts';
import { findZone, formatOffset, LARGEST_OFFSET } from './zone.ts';

interface OffsetStyle {
  readonly separator: '' | ':';
  /** Of hours, minutes and seconds, how many are always written, and how many may be. */
  readonly least: number;
  readonly most: number;
  /** What stands for no offset, such as `Z`. */
  readonly zero?: string;
}

const PART_MILLIS = [HOUR, MINUTE, SECOND];

export function offsetElement({ separator, least, most, zero }: OffsetStyle): Element {
  return {
    parse(text, at, fields) {
      const sign = text[at];
      if (sign !== '+' && sign !== '-') {
        const isZero = zero !== undefined && text.startsWith(zero, at) && fields.set(FIELDS.offset, 0);
        return isZero ? at + zero.length : NO_MATCH;
      }
      let end = at + 1;
      let size = 0;
      let parts = 0;
      for (; parts < most && (parts === 0 || text.startsWith(separator, end)); parts++) {
        const start = parts === 0 ? end : end + separator.length;
        const value = digitAt(text, start) * 10 + digitAt(text, start + 1);
        if (!(value < 60)) break;
        size += value * PART_MILLIS[parts];
        end = start + 2;
      }
      const valid = parts >= least && size <= LARGEST_OFFSET;
      return valid && fields.set(FIELDS.offset, sign === '-' ? -size : size) ? end : NO_MATCH;
    },
    print({ offset }) {
      if (offset === 0 && zero !== undefined) return zero;
      const parts = formatOffset(offset).split(':').slice(0, most);
      if (parts.length > least && parts.at(-1) === '00') parts.pop();
      return parts.join(separator);
    },
  };
}

/** Reads the longest start of what `shape` matches that is a zone's id. */
function zoneReader(shape: RegExp): Element['parse'] {
  return (text, at, fields) => {
    shape.lastIndex = at;
    for (let id = shape.exec(text)?.[0] ?? ''; id !== ''; id = id.slice(0, -1)) {
      const zone = findZone(id);
      if (!zone) continue;
      fields.zone = zone;
      return at + id.length;
    }
    return NO_MATCH;
  };
}

/** `Europe/Paris`, `UTC` or `+01:00`. */
export const ZONE_ID: Element = {
  parse: zoneReader(/(?:UTC|GMT|UT)?[+-]\d\d:\d\d(?::\d\d)?|[A-Z][\w/+-]{0,40}/y),
  print: ({ zone }) => zone.id,
};

/** `GMT+1`, or `GMT+01:00` if `full`. */
export function gmtOffset(full: boolean): Element {
  return {
    parse: zoneReader(/GMT(?:[+-]\d\d?(?::\d\d){0,2})?/y),
    print({ offset }) {
      if (offset === 0) return 'GMT';
      return `GMT${
        full
          ? formatOffset(offset)
          : formatOffset(offset)
              .replace(/(?<=^.)0/, '')
              .replace(/:00$/, '')
      }`;
    },
  };
}

const COLON_OFFSET = offsetElement({ separator: ':', least: 2, most: 3, zero: 'Z' });
const COMPACT_OFFSET = offsetElement({ separator: '', least: 1, most: 2, zero: 'Z' });

/** Whatever may end an ISO 8601 time in the named formats. */
export const ISO_ZONE = either(
  offsetElement({ separator: ':', least: 2, most: 2, zero: 'Z' }),
  COLON_OFFSET,
  COMPACT_OFFSET,
  ZONE_ID,
);

/** The usual meaning of each abbreviation, in hours. Intl can print these names but cannot read them. */
// oxfmt-ignore
const ABBREVIATIONS = new Map(Object.entries({
  HST: -10, AKST: -9, AKDT: -8, PST: -8, PDT: -7, MST: -7, MDT: -6, CST: -6, CDT: -5, EST: -5, EDT: -4,
  AST: -4, ADT: -3, NST: -3.5, NDT: -2.5, BRT: -3, WET: 0, WEST: 1, BST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3,
  SAST: 2, MSK: 3, IST: 5.5, SGT: 8, HKT: 8, AWST: 8, JST: 9, KST: 9, ACST: 9.5, ACDT: 10.5, AEST: 10,
  AEDT: 11, NZST: 12, NZDT: 13,
}));

/** `PST`, or `Pacific Standard Time` if `long`. Only abbreviations and ids can be read. */
export function zoneName(long: boolean, locale: string): Element {
  const printers = new Map<string, Intl.DateTimeFormat>();
  const abbreviation = /[A-Z]{3,4}(?![\w/+-])/y;
  return {
    parse(text, at, fields) {
      abbreviation.lastIndex = at;
      const hours = ABBREVIATIONS.get(abbreviation.exec(text)?.[0] ?? '');
      if (hours === undefined) return ZONE_ID.parse(text, at, fields);
      return fields.set(FIELDS.offset, hours * HOUR) ? abbreviation.lastIndex : NO_MATCH;
    },
    print({ zone, millis }) {
      if (zone.fixedOffset !== undefined) return zone.id;
      let printer = printers.get(zone.id);
      if (!printer) {
        printer = new Intl.DateTimeFormat(locale, {
          timeZone: zone.id,
          timeZoneName: long ? 'long' : 'short',
        });
        printers.set(zone.id, printer);
      }
      return printer.formatToParts(millis).find(({ type }) => type === 'timeZoneName')?.value ?? zone.id;
    },
  };
}
