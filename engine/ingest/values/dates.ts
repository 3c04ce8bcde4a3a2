import { TermTable } from '../../columns/term-table.ts';
import { DAY, daysInMonth, epochDay, HOUR, MINUTE, SECOND } from '../../mapping/dates/calendar.ts';
import { LARGEST_OFFSET, type Zone } from '../../mapping/dates/zone.ts';
import { layoutOf, type DateLayout, type Digits } from './date-layout.ts';
import { POWERS } from './decimal.ts';
import { DATES, DAY_FIRST, MONTH_FIRST } from './readings.ts';

const SHORTEST = 6;
const LONGEST = 64;
/** As in POSIX, a year of two digits from this one on lies in the twentieth century. */
const PIVOT_YEAR = 69;
const MOST_LAYOUTS = 20_000;

const skeleton = Buffer.alloc(LONGEST);
let layoutIds = new TermTable();
let layouts: (DateLayout | null)[] = [];

function findLayout(bytes: Buffer, start: number, length: number): DateLayout | null {
  if (length < SHORTEST || length > LONGEST) return null;
  if (layouts.length > MOST_LAYOUTS) [layoutIds, layouts] = [new TermTable(), []];
  for (let at = 0; at < length; at++) {
    const byte = bytes[start + at];
    skeleton[at] = byte > 48 && byte <= 57 ? 48 : byte;
  }
  const id = layoutIds.intern(skeleton, 0, length);
  if (id === layouts.length) layouts.push(layoutOf(skeleton.toString('latin1', 0, length)));
  return layouts[id];
}

function integerAt(bytes: Buffer, start: number, { from, to }: Digits): number {
  let value = 0;
  for (let at = start + from; at < start + to; at++) value = (value * 10 + bytes[at] - 48) | 0;
  return value;
}

/** As `integerAt`, for the first two digits at most. */
function smallAt(bytes: Buffer, start: number, { from, to }: Digits): number {
  if (to === from) return 0;
  const first = bytes[start + from] & 15;
  return to - from === 1 ? first : 10 * first + (bytes[start + from + 1] & 15);
}

/** The day on which each month of a four-digit year starts, once it is known; else 0. */
const monthStarts = new Int32Array(12 * 10_000 + 1);

const monthStart = (year: number, month: number) =>
  (monthStarts[12 * year + month] ||= epochDay(year, month, 1));

const isDay = (year: number, month: number, day: number) =>
  month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= daysInMonth(year, month));

/** Reads dates as people write them. What it found last stays in its fields, so that nothing is allocated. */
export class DateReader {
  millis = 0.5;
  /** Within the millisecond. */
  nanos = 0;
  /** Of the clocks that showed it, in milliseconds. NaN for a time that they skipped. */
  offset = 0;
  monthFirst = false;
  /** Whether the other order would give another day. */
  twofold = false;
  layout: DateLayout | null = null;
  readonly zone: Zone;
  #bytes: Buffer | undefined;
  #view: DataView = new DataView(skeleton.buffer);

  /** `zone` is that of dates that name none. */
  constructor(zone: Zone) {
    this.zone = zone;
  }

  /** Which of the `allowed` orders fit the text. If both do, the date is read in the `preferred` one. */
  read(bytes: Buffer, start: number, end: number, allowed: number, preferred: number): number {
    if (bytes !== this.#bytes)
      this.#view = new DataView((this.#bytes = bytes).buffer, bytes.byteOffset, bytes.length);
    let { layout } = this;
    if (layout === null || layout.length !== end - start || !layout.matches(this.#view, start)) {
      layout = this.layout = findLayout(bytes, start, end - start);
      if (layout === null) return 0;
    }
    let year = smallAt(bytes, start, layout.year);
    if (layout.year.to - layout.year.from === 2) year += year < PIVOT_YEAR ? 2000 : 1900;
    else year = 100 * year + smallAt(bytes, start + 2, layout.year);
    const month = layout.namedMonth || smallAt(bytes, start, layout.month);
    const day = smallAt(bytes, start, layout.day);
    let fits = isDay(year, month, day) ? DATES : 0;
    if (layout.swappable) fits = (fits & DAY_FIRST) | (isDay(year, day, month) ? MONTH_FIRST : 0);
    fits &= allowed;
    if (fits === 0) return 0;
    this.twofold = layout.swappable && fits === DATES && day !== month;
    this.monthFirst = layout.swappable && (fits === DATES ? preferred & DAY_FIRST : fits & DAY_FIRST) === 0;
    this.millis =
      (this.monthFirst ? monthStart(year, day) + month - 1 : monthStart(year, month) + day - 1) * DAY;
    this.nanos = 0;
    if (layout.hour.to > 0 && !this.#addTime(layout, bytes, start)) return 0;
    return this.#takeOffset(layout, bytes, start) ? fits : 0;
  }

  #addTime(layout: DateLayout, bytes: Buffer, start: number): boolean {
    const { half, fraction } = layout;
    const hour = smallAt(bytes, start, layout.hour);
    const minute = smallAt(bytes, start, layout.minute);
    const second = smallAt(bytes, start, layout.second);
    this.millis += (half < 0 ? hour : (hour % 12) + half) * HOUR + minute * MINUTE + second * SECOND;
    if (fraction.to > 0) {
      const nanos = (integerAt(bytes, start, fraction) * POWERS[9 - fraction.to + fraction.from]) | 0;
      this.nanos = nanos % 1_000_000;
      this.millis += (nanos - this.nanos) / 1_000_000;
    }
    return (half < 0 ? hour < 24 : hour >= 1 && hour <= 12) && minute < 60 && second < 60;
  }

  #takeOffset(layout: DateLayout, bytes: Buffer, start: number): boolean {
    if (layout.offsetHours.to > 0) {
      const minutes = smallAt(bytes, start, layout.offsetMinutes);
      const size = smallAt(bytes, start, layout.offsetHours) * HOUR + minutes * MINUTE;
      this.offset = layout.offsetSign < 0 ? 0 - size : size;
      if (minutes > 59 || size > LARGEST_OFFSET) return false;
    } else if (layout.zoned || this.zone.fixedOffset !== undefined) {
      this.offset = layout.zoned ? layout.namedOffset : this.zone.fixedOffset!;
    } else {
      const local = this.millis;
      this.millis = this.zone.toInstant(local);
      this.offset = this.zone.offsetAt(this.millis) === local - this.millis ? local - this.millis : NaN;
      return true;
    }
    this.millis -= this.offset;
    return true;
  }
}
