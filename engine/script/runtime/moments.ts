import {
  addMonths,
  civilDate,
  DAY,
  dayOfWeek,
  epochDay,
  floorMod,
  HOUR,
  MINUTE,
  SECOND,
  WEEK,
  weekDate,
} from '../../mapping/dates/calendar.ts';
import { dateFormat } from '../../mapping/dates/format.ts';
import { formatOffset, UTC, type Zone } from '../../mapping/dates/zone.ts';
import { addLongs, divideLongs, multiplyLongs, remainderOfLongs, type Long } from './arithmetic.ts';
import { raise } from './exceptions.ts';
import type { JavaObject } from './values.ts';

const NANOS_IN_MILLI = 1e6;

/** A length of time: a number of months, or of milliseconds, or a part of one millisecond. */
export type Unit = { readonly months: number } | { readonly millis: number } | { readonly nanos: number };

export const UNITS = {
  NANOS: { nanos: 1 },
  MICROS: { nanos: 1000 },
  MILLIS: { millis: 1 },
  SECONDS: { millis: SECOND },
  MINUTES: { millis: MINUTE },
  HOURS: { millis: HOUR },
  HALF_DAYS: { millis: 12 * HOUR },
  DAYS: { millis: DAY },
  WEEKS: { millis: WEEK },
  MONTHS: { months: 1 },
  YEARS: { months: 12 },
  DECADES: { months: 120 },
  CENTURIES: { months: 1200 },
} as const satisfies Record<string, Unit>;

/** Milliseconds, and then nanoseconds from 0 to 999,999. On its own it is a `Duration`. */
export class TimeAmount {
  // Only declared, for speed: see `Boxed`.
  declare readonly millis: number;
  declare readonly nanos: number;

  constructor(millis: number, nanos = 0) {
    this.millis = nanos === 0 ? millis + 0 : millis + Math.floor(nanos / NANOS_IN_MILLI);
    this.nanos = nanos === 0 ? 0 : floorMod(nanos, NANOS_IN_MILLI);
    if (!(Math.abs(this.millis) <= 8.6e15)) raise('DateTimeException', 'this time is out of range');
  }

  toNanos(): bigint {
    return BigInt(this.millis) * 1_000_000n + BigInt(this.nanos);
  }

  compareTo(other: TimeAmount): number {
    return Math.sign(this.millis - other.millis || this.nanos - other.nanos);
  }
}

export class Duration extends TimeAmount implements JavaObject {
  readonly javaClass = 'Duration';

  static of(amount: Long, unit: Unit): Duration {
    if ('months' in unit) raise('DateTimeException', 'months and years have no exact length');
    if ('millis' in unit) return new Duration(Number(amount) * unit.millis);
    const inMilli = NANOS_IN_MILLI / unit.nanos;
    return new Duration(
      Number(divideLongs(amount, inMilli)),
      Number(remainderOfLongs(amount, inMilli)) * unit.nanos,
    );
  }

  static between(from: TimeAmount, to: TimeAmount): Duration {
    return new Duration(to.millis - from.millis, to.nanos - from.nanos);
  }

  /** How many whole units it holds. */
  count(unit: Unit): Long {
    if ('months' in unit) raise('DateTimeException', 'months and years have no exact length');
    if ('nanos' in unit)
      return divideLongs(addLongs(multiplyLongs(this.millis, NANOS_IN_MILLI), this.nanos), unit.nanos);
    return divideLongs(this.millis < 0 && this.nanos > 0 ? this.millis + 1 : this.millis, unit.millis);
  }

  identity(): string {
    return this.toString();
  }

  override toString(): string {
    const [hours, minutes] = [Number(this.count(UNITS.HOURS)), Number(this.count(UNITS.MINUTES))];
    const seconds = ((this.millis - minutes * MINUTE) * NANOS_IN_MILLI + this.nanos) / 1e9;
    const text = `${hours}H ${minutes % 60}M ${seconds.toFixed(9).replace(/\.?0+$/, '')}S`;
    return `PT${
      text
        .split(' ')
        .filter((part) => !/^0\D$/.test(part))
        .join('') || '0S'
    }`;
  }
}

export type MomentClass =
  | 'ZonedDateTime'
  | 'Instant'
  | 'LocalDateTime'
  | 'LocalDate'
  | 'LocalTime'
  | 'YearMonth'
  | 'Date';

export const isZoneless = (javaClass: MomentClass) =>
  javaClass.startsWith('Local') || javaClass === 'YearMonth';

/** Any of Java's dates and times. Those with no zone are held as if they were in UTC. */
export class Moment extends TimeAmount implements JavaObject {
  declare readonly javaClass: MomentClass;
  declare readonly zone: Zone;

  constructor(javaClass: MomentClass, millis: number, nanos = 0, zone = UTC) {
    super(millis, nanos);
    this.javaClass = javaClass;
    this.zone = zone;
  }

  /** What the clocks of its zone show, in milliseconds. */
  get local(): number {
    return this.millis + this.zone.offsetAt(this.millis);
  }

  get day(): number {
    return Math.floor(this.local / DAY);
  }

  /** The same reading of the clocks, as another class or in another zone. */
  as(javaClass: MomentClass, zone = UTC): Moment {
    return new Moment(javaClass, 0, 0, zone).atLocal(this.local, this.nanos);
  }

  atLocal(local: number, nanos = this.nanos): Moment {
    const { javaClass, zone } = this;
    if (javaClass === 'LocalDate') return new Moment(javaClass, local - floorMod(local, DAY));
    if (javaClass === 'LocalTime') return new Moment(javaClass, floorMod(local, DAY), nanos);
    if (javaClass === 'YearMonth') {
      const { year, month } = civilDate(Math.floor(local / DAY));
      return new Moment(javaClass, epochDay(year, month, 1) * DAY);
    }
    return new Moment(javaClass, zone.toInstant(new TimeAmount(local).millis), nanos, zone);
  }

  /** Like `atLocal`, but an hour that the clocks repeat keeps this moment's offset. */
  moveTo(local: number, nanos = this.nanos): Moment {
    const moved = this.atLocal(local, nanos);
    const offset = this.zone.offsetAt(this.millis);
    const kept =
      moved.millis + this.zone.offsetAt(moved.millis) === local &&
      this.zone.offsetAt(local - offset) === offset;
    return kept ? new Moment(this.javaClass, local - offset, nanos, this.zone) : moved;
  }

  /** Days and longer units move the calendar; shorter ones move the instant. */
  plus(amount: Long, unit: Unit): Moment {
    if ('months' in unit) {
      const months = Math.max(-1e7, Math.min(1e7, Number(amount) * unit.months));
      return this.moveTo(addMonths(this.day, months) * DAY + floorMod(this.local, DAY));
    }
    const length = Duration.of(amount, unit);
    return 'millis' in unit && unit.millis >= DAY
      ? this.moveTo(this.local + length.millis)
      : this.after(length);
  }

  after(length: TimeAmount, sign = 1): Moment {
    const moved = new Moment(
      this.javaClass,
      this.millis + sign * length.millis,
      this.nanos + sign * length.nanos,
      this.zone,
    );
    return isZoneless(this.javaClass) ? moved.as(this.javaClass) : moved;
  }

  /** Whole units from this moment to `end`. */
  until(end: Moment, unit: Unit): Long {
    if ('nanos' in unit || ('millis' in unit && unit.millis < DAY))
      return Duration.between(this, end).count(unit);
    const [from, to] = [this, new Moment('ZonedDateTime', end.millis, end.nanos, this.zone)].map((each) =>
      each.as('LocalDateTime'),
    );
    if ('millis' in unit) return Duration.between(from, to).count(unit);
    const [a, b] = [civilDate(from.day), civilDate(to.day)];
    const months = (b.year - a.year) * 12 + b.month - a.month;
    const rest = b.day - a.day || to.as('LocalTime').compareTo(from.as('LocalTime'));
    return divideLongs(months * rest < 0 ? months - Math.sign(months) : months, unit.months);
  }

  truncatedTo(unit: Unit): Moment {
    if ('nanos' in unit) return this.moveTo(this.local, this.nanos - (this.nanos % unit.nanos));
    if ('months' in unit || unit.millis > DAY)
      raise('DateTimeException', 'this unit is too large to truncate to');
    return this.moveTo(this.local - floorMod(this.local, unit.millis), 0);
  }

  format(pattern: string, zone = this.zone, locale?: string): string {
    const format = dateFormat(pattern, locale);
    return this.nanos === 0 ? format.format(this.millis, zone) : format.formatNanos(this.toNanos(), zone);
  }

  identity(): string {
    return `${this.javaClass} ${this.millis} ${this.nanos} ${this.zone.id}`;
  }

  toJson(): string {
    return this.javaClass === 'ZonedDateTime' || this.javaClass === 'Instant'
      ? this.format('strict_date_optional_time_nanos')
      : this.toString();
  }

  override toString(): string {
    const { javaClass, zone } = this;
    if (javaClass === 'YearMonth') return this.format('uuuu-MM');
    const date = this.format('uuuu-MM-dd');
    if (javaClass === 'LocalDate') return date;
    const full = this.format('HH:mm:ss.SSSSSSSSS').replace(/\.0+$|(000)+$/, '');
    const time = javaClass === 'Instant' ? full : full.replace(/:00$/, '');
    if (javaClass === 'LocalTime') return time;
    if (javaClass === 'LocalDateTime') return `${date}T${time}`;
    const offset = offsetText(zone.offsetAt(this.millis));
    return `${date}T${time}${offset}${zone.id === offset ? '' : `[${zone.id}]`}`;
  }
}

export const offsetText = (offset: number) => (offset === 0 ? 'Z' : formatOffset(offset));

/** A part of a date or time. `unit` is what it counts, and `range` its least and greatest values. */
export interface TimeField {
  readonly read: (moment: Moment) => number;
  readonly unit: Unit;
  readonly range?: readonly [number, number];
}

function clockField(unit: number, size: number): TimeField {
  return {
    read: ({ local }) => floorMod(Math.floor(local / unit), size),
    unit: { millis: unit },
    range: [0, size - 1],
  };
}

const yearOf = ({ day }: Moment) => civilDate(day).year;
const monthOf = ({ day }: Moment) => civilDate(day).month;

export const TIME_FIELDS = {
  YEAR: { read: yearOf, unit: UNITS.YEARS },
  MONTH_OF_YEAR: { read: monthOf, unit: UNITS.MONTHS, range: [1, 12] },
  DAY_OF_MONTH: { read: ({ day }) => civilDate(day).day, unit: UNITS.DAYS, range: [1, 31] },
  DAY_OF_YEAR: {
    read: (moment) => moment.day - epochDay(yearOf(moment), 1, 1) + 1,
    unit: UNITS.DAYS,
    range: [1, 366],
  },
  DAY_OF_WEEK: { read: ({ day }) => dayOfWeek(day), unit: UNITS.DAYS, range: [1, 7] },
  EPOCH_DAY: { read: ({ day }) => day, unit: UNITS.DAYS },
  ALIGNED_WEEK_OF_YEAR: {
    read: (moment) => Math.floor((moment.day - epochDay(yearOf(moment), 1, 1)) / 7) + 1,
    unit: UNITS.WEEKS,
  },
  ALIGNED_WEEK_OF_MONTH: { read: ({ day }) => Math.ceil(civilDate(day).day / 7), unit: UNITS.WEEKS },
  AMPM_OF_DAY: clockField(12 * HOUR, 2),
  HOUR_OF_AMPM: clockField(HOUR, 12),
  HOUR_OF_DAY: clockField(HOUR, 24),
  MINUTE_OF_HOUR: clockField(MINUTE, 60),
  MINUTE_OF_DAY: clockField(MINUTE, 24 * 60),
  SECOND_OF_MINUTE: clockField(SECOND, 60),
  SECOND_OF_DAY: clockField(SECOND, DAY / SECOND),
  MILLI_OF_SECOND: clockField(1, SECOND),
  MILLI_OF_DAY: clockField(1, DAY),
  NANO_OF_SECOND: {
    read: ({ millis, nanos }) => floorMod(millis, SECOND) * NANOS_IN_MILLI + nanos,
    unit: UNITS.NANOS,
    range: [0, 1e9 - 1],
  },
  INSTANT_SECONDS: { read: ({ millis }) => Math.floor(millis / SECOND), unit: UNITS.SECONDS },
} as const satisfies Record<string, TimeField>;

export const ISO_FIELDS = {
  QUARTER_OF_YEAR: { read: (moment) => Math.ceil(monthOf(moment) / 3), unit: { months: 3 }, range: [1, 4] },
  WEEK_OF_WEEK_BASED_YEAR: { read: ({ day }) => weekDate(day).week, unit: UNITS.WEEKS, range: [1, 53] },
  WEEK_BASED_YEAR: { read: ({ day }) => weekDate(day).year, unit: UNITS.YEARS },
} as const satisfies Record<string, TimeField>;

export function withField(moment: Moment, { read, unit, range }: TimeField, wanted: Long): Moment {
  const value = Number(wanted);
  const invalid = () => raise('DateTimeException', `[${value}] is not a valid value for this part of a date`);
  if (range && (value < range[0] || value > range[1])) invalid();
  const local = moment.as('LocalDateTime');
  const changed = local.plus(value - read(local), unit);
  return read(changed) === value ? moment.moveTo(changed.millis, changed.nanos) : invalid();
}
