import type { Zone } from '../../mapping/dates/zone.ts';
import { parseIp } from '../../mapping/ip.ts';
import { DateReader } from './dates.ts';
import { COMMA, NumberReader, POINT } from './numbers.ts';
import {
  ADDRESS,
  BOOLEAN,
  COMMA_SHIFT,
  DATES,
  DAY_FIRST,
  MONTH_FIRST,
  NUMBERS,
  WITH_COMMA,
  WITH_POINT,
} from './readings.ts';

const NULL_MARKERS = ['', 'na', 'n/a', '#n/a', 'null', 'nan', '-'];
const LONGEST_ADDRESS = 45;
const COLON = 58;

const isBlank = (byte: number) => byte === 32 || byte === 9;

/** `word` is in lower case. */
function isWord(bytes: Buffer, start: number, end: number, word: string): boolean {
  if (end - start !== word.length) return false;
  for (let at = 0; at < word.length; at++) {
    const byte = bytes[start + at];
    if ((byte >= 65 && byte <= 90 ? byte + 32 : byte) !== word.charCodeAt(at)) return false;
  }
  return true;
}

/** Whether the text stands for no value among numbers, dates, booleans or addresses. */
export function isNullMarker(bytes: Buffer, from: number, to: number): boolean {
  let [start, end] = [from, to];
  while (start < end && isBlank(bytes[start])) start++;
  while (start < end && isBlank(bytes[end - 1])) end--;
  return end - start <= 4 && NULL_MARKERS.some((marker) => isWord(bytes, start, end, marker));
}

/** Reads a value in every way that is still open. What it found last stays in its fields. */
export class ValueReader {
  /** The number, the date's milliseconds, or 1 for true. */
  value = 0.5;
  /** See `Column.minors`. */
  minor = 0;
  /** If the value reads in two ways, the readings of the way that was taken; otherwise 0. */
  assumed = 0;
  /** The decimal mark and the date order to take where both fit. */
  readonly preferred: number;
  /** Its sixteen bytes, as little-endian words. */
  readonly address = new Int32Array(4);
  readonly addressBytes = new Uint8Array(this.address.buffer);
  readonly numbers = new NumberReader();
  readonly dates: DateReader;

  constructor(zone: Zone, preferred = WITH_POINT | DAY_FIRST) {
    this.preferred = preferred;
    this.dates = new DateReader(zone);
  }

  /** Which of the `open` readings fit the text. */
  read(bytes: Buffer, from: number, to: number, open: number): number {
    let start = from;
    let end = to;
    while (start < end && isBlank(bytes[start])) start++;
    while (start < end && isBlank(bytes[end - 1])) end--;
    this.assumed = 0;
    // Addresses come first, since 192.168.100.200 is also a number with dots between its thousands.
    let fits = open & ADDRESS && this.#address(bytes, start, end);
    if (fits === 0 && open & NUMBERS) fits = this.#number(bytes, start, end, open);
    if (fits === 0 && open & DATES) fits = this.#date(bytes, start, end, open);
    return fits === 0 && open & BOOLEAN ? this.#boolean(bytes, start, end) : fits;
  }

  #number(bytes: Buffer, start: number, end: number, open: number): number {
    const { numbers } = this;
    const commaFirst = (open & WITH_POINT) === 0;
    const kinds = numbers.read(bytes, start, end, commaFirst ? COMMA : POINT);
    this.value = numbers.value;
    this.minor = numbers.minor;
    if (commaFirst || (open & WITH_COMMA) === 0 || (kinds !== 0 && !numbers.marked)) {
      return (kinds | (kinds << COMMA_SHIFT)) & open;
    }
    const withPoint = kinds & open;
    const { unit } = numbers;
    const withComma = (numbers.read(bytes, start, end, COMMA) << COMMA_SHIFT) & open;
    if (withPoint && withComma && numbers.value !== this.value) this.assumed = this.preferred & NUMBERS;
    if (withComma === 0) numbers.unit = unit;
    else if (withPoint === 0 || this.assumed === WITH_COMMA) {
      this.value = numbers.value;
      this.minor = numbers.minor;
    }
    return withPoint | withComma;
  }

  #date(bytes: Buffer, start: number, end: number, open: number): number {
    const { dates } = this;
    const fits = dates.read(bytes, start, end, open, this.preferred);
    if (fits === 0) return 0;
    this.value = dates.millis;
    this.minor = dates.nanos;
    if (dates.twofold) this.assumed = dates.monthFirst ? MONTH_FIRST : DAY_FIRST;
    return fits;
  }

  #boolean(bytes: Buffer, start: number, end: number): number {
    this.value = end - start === 4 ? 1 : 0;
    this.minor = 0;
    return isWord(bytes, start, end, end - start === 4 ? 'true' : 'false') ? BOOLEAN : 0;
  }

  /** Sets `value` to the length of a dotted quad, which is written in only one way, and to 0 for another address. */
  #address(bytes: Buffer, start: number, end: number): number {
    const { address } = this;
    let quad = 0;
    let shift = 0;
    let value = -1;
    let at = start;
    for (; at < end && value <= 255; at++) {
      const digit = bytes[at] - 48;
      if (digit >>> 0 <= 9 && value !== 0) value = Math.max(value, 0) * 10 + digit;
      else if (bytes[at] === POINT && value >= 0 && shift < 24) {
        quad |= value << shift;
        shift += 8;
        value = -1;
      } else break;
    }
    if (at === end && shift === 24 && value >= 0 && value <= 255) {
      address[0] = address[1] = 0;
      address[2] = 0xffff << 16;
      address[3] = quad | (value << 24);
      this.value = end - start;
      return ADDRESS;
    }
    // In IPv6, a colon ends the first group.
    const isGrouped =
      end - start <= LONGEST_ADDRESS &&
      [0, 1, 2, 3, 4].some((ahead) => start + ahead < end && bytes[start + ahead] === COLON);
    if (!isGrouped) return 0;
    const text = bytes.toString('latin1', start, end);
    // An address with a scope would lose it.
    const parsed = text.includes('%') ? undefined : parseIp(text);
    if (!parsed) return 0;
    this.addressBytes.set(parsed);
    this.value = 0;
    return ADDRESS;
  }
}
