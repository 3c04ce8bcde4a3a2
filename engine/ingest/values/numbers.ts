import { TermTable } from '../../columns/term-table.ts';
import { pairOfInteger } from '../../mapping/types/numbers.ts';
import { nearestDouble, POWERS } from './decimal.ts';
import { joinDigits, MINUS, notDigits } from './digits.ts';
import { DOUBLE, LONG, UNSIGNED } from './readings.ts';

export const POINT = 46;
export const COMMA = 44;
const PLUS = 43;
const ZERO = 48;
const LETTER_E = 101;

/** A double holds every integer with this many digits. */
const EXACT_DIGITS = 15;
const MOST_TAIL_DIGITS = 7;
const LONGEST_DECORATED = 64;
/** A plus sign before this many digits makes a telephone number. */
const TELEPHONE_DIGITS = 9;

const isDigit = (byte: number) => byte >= ZERO && byte <= ZERO + 9;

/** What stands around a number's digits, with `#` in their place. */
const UNIT = String.raw`(?:[A-Z]{0,2}\p{Sc}|%|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr\.?|zł|Kč|円|元)`;
const DECORATION = new RegExp(
  String.raw`^(?<before>${UNIT})?(?<sign>[-−+(])?(?<inner>${UNIT})?#(?<after>${UNIT})?(?<end>[-)])?(?<last>${UNIT})?$`,
  'u',
);

interface Decoration {
  readonly negative: boolean;
  readonly unit: string;
}

function parseDecoration(text: string): Decoration | null {
  const parts = DECORATION.exec(text.replaceAll(/\s/g, ''))?.groups;
  if (!parts) return null;
  const { before, sign, inner, after, end, last } = parts;
  const units = [before, inner, after, last].filter(Boolean);
  if (units.length > 1 || (sign === '(') !== (end === ')') || (sign && end === '-')) return null;
  return { negative: end !== undefined || sign === '-' || sign === '−', unit: units[0] ?? '' };
}

/** How many bytes the thousands separator at `at` takes, or 0 if there is none. */
function separatorLength(bytes: Buffer, at: number, mark: number): number {
  const byte = bytes[at];
  if (byte === POINT + COMMA - mark || byte === 32 || byte === 39) return 1;
  if (byte === 0xc2) return bytes[at + 1] === 0xa0 ? 2 : 0;
  // A thin space, a narrow no-break space or a typographic apostrophe.
  return byte === 0xe2 && bytes[at + 1] === 0x80 && [0x89, 0xaf, 0x99].includes(bytes[at + 2]) ? 3 : 0;
}

const scratch = Buffer.alloc(LONGEST_DECORATED + 1);
const scratchView = new DataView(scratch.buffer, scratch.byteOffset, scratch.length);
const MOST_DECORATIONS = 1000;
let decorationIds = new TermTable();
let decorations: (Decoration | null)[] = [];

function decorationOf(bytes: Buffer, start: number, first: number, last: number, end: number) {
  if (decorations.length > MOST_DECORATIONS) [decorationIds, decorations] = [new TermTable(), []];
  let length = 0;
  for (let at = start; at < first; at++) scratch[length++] = bytes[at];
  scratch[length++] = 35;
  for (let at = last; at < end; at++) scratch[length++] = bytes[at];
  const id = decorationIds.intern(scratch, 0, length);
  if (id === decorations.length) decorations.push(parseDecoration(scratch.toString('utf8', 0, length)));
  return decorations[id];
}

/** Reads numbers as people write them. What it found last stays in its fields, so that nothing is allocated. */
export class NumberReader {
  value = 0.5;
  /** See `Column.minors`. */
  minor = 0;
  /** Whether it holds a decimal mark or a separator, and so may read otherwise with the other mark. */
  marked = false;
  /** A currency or a percent sign, or nothing. */
  unit = '';
  /** The digits of a long number: the first fifteen that count, and some of the rest. */
  #head = 0.5;
  #tail = 0;
  #tailDigits = 0;
  #bytes: Buffer = scratch;
  #view: DataView = scratchView;

  /** The kinds of number that the text fits, given its decimal mark; 0 when it is no number. */
  read(bytes: Buffer, start: number, end: number, mark: number): number {
    this.unit = '';
    return this.#plain(bytes, start, end, mark) || this.#decorated(bytes, start, end, mark);
  }

  /** The short forms, in few enough steps to be inlined into a loop. Nine digits stay a 32-bit integer. */
  #plain(bytes: Buffer, start: number, end: number, mark: number): number {
    const negative = bytes[start] === MINUS;
    const first = negative ? start + 1 : start;
    if (end - first > 9 || end === first) return this.#long(bytes, start, end, mark);
    let digits = 0;
    let markAt = end;
    for (let at = first; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >>> 0 <= 9) digits = (digits * 10 + digit) | 0;
      else if (bytes[at] === mark && markAt === end && at < end - 1) markAt = at;
      else return this.#long(bytes, start, end, mark);
    }
    if (markAt - first > 1 && bytes[first] === ZERO) return 0;
    const size = markAt < end ? digits / POWERS[end - markAt - 1] : digits;
    this.value = negative ? -size : size;
    this.minor = 0;
    this.marked = markAt < end;
    return markAt < end ? DOUBLE : negative ? LONG | DOUBLE : LONG | UNSIGNED | DOUBLE;
  }

  #long(bytes: Buffer, start: number, end: number, mark: number): number {
    const sign = bytes[start];
    const first = sign === MINUS || sign === PLUS ? start + 1 : start;
    this.#head = this.#tail = this.#tailDigits = 0;
    let at = this.#digits(bytes, first, end);
    const whole = at - first;
    if (whole > 1 && bytes[first] === ZERO) return 0;
    this.minor = 0;
    this.marked = at < end;
    if (at === end) {
      if (whole === 0 || (sign === PLUS && whole >= TELEPHONE_DIGITS)) return 0;
      if (whole > EXACT_DIGITS) return this.#largeInteger(bytes.toString('latin1', start, end));
      this.value = sign === MINUS ? -this.#head : this.#head;
      return sign === MINUS ? LONG | DOUBLE : LONG | UNSIGNED | DOUBLE;
    }
    const places = bytes[at] === mark ? this.#digits(bytes, at + 1, end) - at - 1 : 0;
    if (places > 0) at += places + 1;
    const exponent = at === end ? 0 : readExponent(bytes, at, end);
    if (whole + places === 0 || Number.isNaN(exponent)) return 0;
    const shift = places - exponent;
    const quick = this.#tailDigits <= MOST_TAIL_DIGITS && shift >= 0 && shift < POWERS.length;
    const size = quick ? nearestDouble(this.#head, this.#tail, this.#tailDigits, shift) : NaN;
    if (Number.isNaN(size)) this.value = Number(bytes.toString('latin1', start, end).replace(',', '.'));
    else this.value = sign === MINUS ? -size : size;
    // A value that overflows or underflows, such as the code 12E456, would be changed.
    return Number.isFinite(this.value) && (this.value !== 0 || this.#head === 0) ? DOUBLE : 0;
  }

  /** Takes a run of digits, four at a time while it can, into the head and then the tail. Returns where it ends. */
  #digits(bytes: Buffer, start: number, end: number): number {
    let at = start;
    let head = this.#head;
    const view = bytes === scratch ? scratchView : this.#viewOf(bytes);
    for (; at + 4 <= end && head < 1e11; at += 4) {
      const digits = view.getInt32(at, true) ^ 0x30303030;
      if (notDigits(digits) !== 0) break;
      head = head * 10_000 + joinDigits(digits);
    }
    for (; at < end && isDigit(bytes[at]); at++) {
      if (head < 1e14) head = head * 10 + (bytes[at] - ZERO);
      else if (++this.#tailDigits <= MOST_TAIL_DIGITS) this.#tail = this.#tail * 10 + (bytes[at] - ZERO);
    }
    this.#head = head;
    return at;
  }

  #viewOf(bytes: Buffer): DataView {
    if (bytes !== this.#bytes)
      this.#view = new DataView((this.#bytes = bytes).buffer, bytes.byteOffset, bytes.length);
    return this.#view;
  }

  #largeInteger(text: string): number {
    this.value = Number(text);
    const asDouble = Number.isSafeInteger(this.value) || String(this.value) === text ? DOUBLE : 0;
    if (text.length > 20) return asDouble;
    const integer = BigInt(text);
    const long = BigInt.asIntN(64, integer) === integer ? LONG : 0;
    const unsigned = BigInt.asUintN(64, integer) === integer ? UNSIGNED : 0;
    if (long | unsigned) this.minor = pairOfInteger(integer)[1];
    return long | unsigned | asDouble;
  }

  /** Takes off units, brackets and thousands separators, and reads what is left. */
  #decorated(bytes: Buffer, start: number, end: number, mark: number): number {
    if (end - start >= LONGEST_DECORATED) return 0;
    let first = start;
    let last = end;
    while (first < end && !isDigit(bytes[first])) first++;
    if (first === end) return 0;
    if (first > start && bytes[first - 1] === mark) first--;
    while (!isDigit(bytes[last - 1])) last--;
    const decoration =
      first === start && last === end ? undefined : decorationOf(bytes, start, first, last, end);
    if (decoration === null) return 0;
    const length = ungroup(bytes, first, last, mark, decoration?.negative ?? false);
    const signed = bytes[start] === PLUS && !decoration?.unit;
    if (length === 0 || (signed && (length >= TELEPHONE_DIGITS || bytes.subarray(start, end).includes(32))))
      return 0;
    const kinds = this.#plain(scratch, 0, length, mark);
    this.marked = true;
    this.unit = decoration?.unit ?? '';
    return kinds;
  }
}

function readExponent(bytes: Buffer, start: number, end: number): number {
  const sign = bytes[start + 1];
  let at = sign === MINUS || sign === PLUS ? start + 2 : start + 1;
  if ((bytes[start] | 32) !== LETTER_E || at >= end) return NaN;
  let exponent = 0;
  for (; at < end; at++) exponent = isDigit(bytes[at]) ? exponent * 10 + bytes[at] - ZERO : NaN;
  return sign === MINUS ? -exponent : exponent;
}

/** Copies a number to `scratch` without its thousands separators. Returns its length, or 0 if one is out of place. */
function ungroup(bytes: Buffer, first: number, last: number, mark: number, negative: boolean): number {
  let length = 0;
  if (negative) scratch[length++] = MINUS;
  let at = first;
  let run = 0;
  let separator = 0;
  while (at < last) {
    if (isDigit(bytes[at])) {
      scratch[length++] = bytes[at++];
      run++;
      continue;
    }
    const skipped = separatorLength(bytes, at, mark);
    if (skipped === 0) break;
    // India groups by two above the thousands: 12,34,567.
    const fits = separator
      ? bytes[at] === separator && (run === 3 || (run === 2 && separator === COMMA))
      : run > 0 && run <= 3;
    if (!fits) return 0;
    separator = bytes[at];
    at += skipped;
    run = 0;
  }
  if (separator && run !== 3) return 0;
  while (at < last) scratch[length++] = bytes[at++];
  return length;
}
