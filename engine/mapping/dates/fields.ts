import {
  civilDate,
  DAY,
  dayOfWeek,
  daysInMonth,
  epochDay,
  epochDayOfWeekDate,
  firstWeekStart,
  HOUR,
  isLeapYear,
  MINUTE,
  SECOND,
  weekDate,
  type CivilDate,
  type WeekRule,
} from './calendar.ts';
import type { Instant } from './layout.ts';
import type { Zone } from './zone.ts';

/** An instant as the clocks of a zone show it. */
export interface Moment extends CivilDate {
  readonly millis: number;
  readonly days: number;
  readonly millisOfDay: number;
  readonly nanoOfSecond: number;
  readonly offset: number;
  readonly zone: Zone;
  readonly weeks: WeekRule;
}

export function momentOf({ millis, nanos }: Instant, zone: Zone, weeks: WeekRule): Moment {
  const offset = zone.offsetAt(millis);
  const days = Math.floor((millis + offset) / DAY);
  const millisOfDay = millis + offset - days * DAY;
  const { year, month, day } = civilDate(days);
  const nanoOfSecond = (millisOfDay % SECOND) * 1e6 + nanos;
  return { year, month, day, millis, days, millisOfDay, nanoOfSecond, offset, zone, weeks };
}

/** A number that a pattern can name. `slot` is its place among the values parsed from a text. */
export interface Field {
  readonly slot: number;
  readonly min: number;
  readonly max: number;
  of(moment: Moment): number;
}

let slots = 0;
const field = (min: number, max: number, of: Field['of']): Field => ({ slot: slots++, min, max, of });

/** Later years do not fit a double's exact milliseconds. */
const LAST_YEAR = 280_000;
const hourOf = ({ millisOfDay }: Moment) => Math.floor(millisOfDay / HOUR);

export const FIELDS = {
  era: field(0, 1, ({ year }) => Number(year > 0)),
  year: field(-LAST_YEAR, LAST_YEAR, ({ year }) => year),
  yearOfEra: field(1, LAST_YEAR, ({ year }) => (year > 0 ? year : 1 - year)),
  quarter: field(1, 4, ({ month }) => Math.ceil(month / 3)),
  month: field(1, 12, ({ month }) => month),
  day: field(1, 31, ({ day }) => day),
  dayOfYear: field(1, 366, ({ days, year }) => days - epochDay(year, 1, 1) + 1),
  weekYear: field(-LAST_YEAR, LAST_YEAR, ({ days, weeks }) => weekDate(days, weeks).year),
  week: field(1, 53, ({ days, weeks }) => weekDate(days, weeks).week),
  weekOfMonth: field(
    0,
    6,
    (at) => Math.floor((at.days - firstWeekStart(at.days - at.day + 1, at.weeks)) / 7) + 1,
  ),
  weekdayInMonth: field(1, 5, ({ day }) => Math.ceil(day / 7)),
  weekday: field(1, 7, ({ days }) => dayOfWeek(days)),
  localWeekday: field(1, 7, ({ days, weeks }) => dayOfWeek(days, weeks)),
  halfDay: field(0, 1, (moment) => Number(hourOf(moment) >= 12)),
  hour: field(0, 23, hourOf),
  hourFrom1: field(1, 24, (moment) => hourOf(moment) || 24),
  halfDayHour: field(0, 11, (moment) => hourOf(moment) % 12),
  halfDayHourFrom1: field(1, 12, (moment) => hourOf(moment) % 12 || 12),
  minute: field(0, 59, ({ millisOfDay }) => Math.floor(millisOfDay / MINUTE) % 60),
  second: field(0, 59, ({ millisOfDay }) => Math.floor(millisOfDay / SECOND) % 60),
  nano: field(0, 999_999_999, ({ nanoOfSecond }) => nanoOfSecond),
  milliOfDay: field(0, DAY - 1, ({ millisOfDay }) => millisOfDay),
  offset: field(-DAY, DAY, ({ offset }) => offset),
} as const;

/** The fields found in one text. A bit in `found` says that a slot is set, so undoing a guess is one store. */
export class ParsedFields {
  readonly #values = new Int32Array(slots);
  found = 0;
  zone: Zone | undefined;

  clear(): void {
    this.found = 0;
    this.zone = undefined;
  }

  /** False for a value out of range, or at odds with one found earlier. */
  set(target: Field, value: number): boolean {
    if (value < target.min || value > target.max || (this.get(target) ?? value) !== value) return false;
    this.#values[target.slot] = value;
    this.found |= 1 << target.slot;
    return true;
  }

  get({ slot }: Field): number | undefined {
    return this.found & (1 << slot) ? this.#values[slot] : undefined;
  }

  /** False if there is no such date. A missing date part is its first value; so is a time part, unless `roundUp`. */
  resolve(zone: Zone, weeks: WeekRule, roundUp: boolean, into: Instant): boolean {
    const days = this.#epochDay(weeks);
    if (days === undefined) return false;
    const nano = this.get(FIELDS.nano) ?? (roundUp ? 999_999_999 : 0);
    const milli = Math.floor(nano / 1e6);
    const time =
      this.get(FIELDS.milliOfDay) ??
      (this.#hour() ?? (roundUp ? 23 : 0)) * HOUR +
        (this.get(FIELDS.minute) ?? (roundUp ? 59 : 0)) * MINUTE +
        (this.get(FIELDS.second) ?? (roundUp ? 59 : 0)) * SECOND +
        milli;
    const local = days * DAY + time;
    const offset = this.get(FIELDS.offset);
    into.millis = offset === undefined ? (this.zone ?? zone).toInstant(local) : local - offset;
    into.nanos = nano - milli * 1e6;
    return true;
  }

  #hour(): number | undefined {
    const ofDay = this.get(FIELDS.hour) ?? this.get(FIELDS.hourFrom1);
    if (ofDay !== undefined) return ofDay % 24;
    const ofHalf = this.get(FIELDS.halfDayHour) ?? this.get(FIELDS.halfDayHourFrom1);
    const half = this.get(FIELDS.halfDay);
    return ofHalf === undefined || half === undefined ? ofHalf : (ofHalf % 12) + 12 * half;
  }

  #year(): number | undefined {
    const ofEra = this.get(FIELDS.yearOfEra);
    if (ofEra === undefined) return this.get(FIELDS.year);
    return this.get(FIELDS.era) === 0 ? 1 - ofEra : ofEra;
  }

  #epochDay(weeks: WeekRule): number | undefined {
    const named = this.#year();
    const weekYear = this.get(FIELDS.weekYear);
    const year = named ?? weekYear ?? 1970;
    const dayOfYear = this.get(FIELDS.dayOfYear);
    const month = this.get(FIELDS.month);
    if (month === undefined && dayOfYear !== undefined) {
      return dayOfYear === 366 && !isLeapYear(year) ? undefined : epochDay(year, 1, dayOfYear);
    }
    if (month === undefined && (weekYear ?? this.get(FIELDS.week)) !== undefined) {
      return this.#weekDate(weekYear ?? year, weeks);
    }
    const day = this.get(FIELDS.day);
    const monthOrFirst = month ?? (this.get(FIELDS.quarter) ?? 1) * 3 - 2;
    if (day === undefined) return epochDay(year, monthOrFirst, 1);
    if (day > daysInMonth(year, monthOrFirst)) return undefined;
    const days = epochDay(year, monthOrFirst, day);
    const weekday = named === undefined ? undefined : this.get(FIELDS.weekday);
    return weekday === undefined || weekday === dayOfWeek(days) ? days : undefined;
  }

  #weekDate(year: number, weeks: WeekRule): number | undefined {
    const weekday = this.get(FIELDS.weekday);
    const fromName = weekday === undefined ? 1 : ((weekday - weeks.firstDay + 7) % 7) + 1;
    const inWeek = this.get(FIELDS.localWeekday) ?? fromName;
    const days = epochDayOfWeekDate(year, this.get(FIELDS.week) ?? 1, inWeek, weeks);
    return weekDate(days, weeks).year === year ? days : undefined;
  }
}
