import { DAY, daysInMonth, HOUR, MINUTE, SECOND, civilDate } from '../../mapping/dates/calendar.ts';
import { findZone, UTC, type Zone } from '../../mapping/dates/zone.ts';
import { multiplyLongs, type Long } from '../runtime/arithmetic.ts';
import { raise } from '../runtime/exceptions.ts';
import {
  Duration,
  ISO_FIELDS,
  Moment,
  offsetText,
  TIME_FIELDS,
  UNITS,
  withField,
  type TimeField,
  type Unit,
} from '../runtime/moments.ts';
import type { JavaObject } from '../runtime/values.ts';
import { defineClass } from './definition.ts';
import { enumOf, type Constant } from './enums.ts';
import type { Locale } from './strings.ts';

/** `DayOfWeek` or `Month`. Each constant means a day that falls on it, which `letter` formats. */
function cycleOf(name: string, names: string, letter: string, dayOf: (ordinal: number) => number) {
  const { values, statics } = enumOf(
    name,
    Object.fromEntries(names.split(' ').map((text, ordinal) => [text, dayOf(ordinal)])),
  );
  const invalid = (given: unknown) => raise('DateTimeException', `[${String(given)}] is not a valid ${name}`);
  const of = (number: number) => values[number - 1] ?? invalid(number);
  const shift = (self: Constant<number>, by: Long) =>
    values.at((self.ordinal + Number(BigInt(by) % BigInt(values.length))) % values.length);
  const definition = defineClass<Constant<number>>({
    name,
    extends: ['Enum'],
    methods: {
      'int getValue()': (self) => self.ordinal + 1,
      'String getDisplayName(TextStyle, Locale)': (self, style: Constant<number>, { tag }: Locale) =>
        new Moment('LocalDate', self.meaning * DAY).format(letter.repeat(style.meaning), UTC, tag),
      [`${name} plus(long)`]: shift,
      [`${name} minus(long)`]: (self, by: Long) => shift(self, multiplyLongs(by, -1)),
    },
    statics: {
      ...statics,
      [`${name} of(int)`]: of,
      [`${name} valueOf(String)`]: (text: string) =>
        values.find((value) => value.toString() === text) ?? invalid(text),
    },
  });
  return { definition, of };
}

export const DAYS_OF_WEEK = cycleOf(
  'DayOfWeek',
  'MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY',
  'E',
  (ordinal) => ordinal + 4,
);
export const MONTHS = cycleOf(
  'Month',
  'JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER',
  'M',
  (ordinal) => ordinal * 31,
);

const TEXT_STYLE = defineClass({
  name: 'TextStyle',
  extends: ['Enum'],
  statics: enumOf('TextStyle', { FULL: 4, SHORT: 3, NARROW: 5 }).statics,
});

const CHRONO_UNIT = defineClass<Constant<Unit>>({
  name: 'ChronoUnit',
  extends: ['Enum'],
  methods: {
    'long between(Temporal, Temporal)': (self, from: Moment, to: Moment) => from.until(to, self.meaning),
  },
  statics: enumOf<Unit>('ChronoUnit', UNITS).statics,
});

const CHRONO_FIELD = defineClass({
  name: 'ChronoField',
  extends: ['Enum'],
  statics: enumOf<TimeField>('ChronoField', TIME_FIELDS).statics,
});

const isoFields = enumOf<TimeField>('ChronoField', ISO_FIELDS);
const [, week, weekYear] = isoFields.values;

const WEEK_FIELDS = defineClass({
  name: 'WeekFields',
  methods: { 'ChronoField weekOfWeekBasedYear()': () => week, 'ChronoField weekBasedYear()': () => weekYear },
  statics: { 'WeekFields ISO': () => ({ javaClass: 'WeekFields', toString: () => 'ISO' }) },
});

export interface Adjuster extends JavaObject {
  readonly adjust: (moment: Moment) => Moment;
}

const adjuster = (adjust: Adjuster['adjust']): Adjuster => ({
  javaClass: 'TemporalAdjuster',
  adjust,
  toString: () => 'TemporalAdjuster',
});

export function lengthOfMonth({ day }: Moment): number {
  const { year, month } = civilDate(day);
  return daysInMonth(year, month);
}

/** To the nearest such weekday in the direction of `sign` that is at least `least` days away. */
const toWeekday = (sign: number, least: number) => (weekday: Constant<number>) =>
  adjuster((moment) => {
    const ahead = sign * (weekday.ordinal + 1 - TIME_FIELDS.DAY_OF_WEEK.read(moment));
    return moment.plus(sign * (((ahead + 14 - least) % 7) + least), UNITS.DAYS);
  });

const ADJUSTERS = defineClass({
  name: 'TemporalAdjuster',
  aliases: ['TemporalAdjusters'],
  statics: {
    'TemporalAdjuster firstDayOfMonth()': () =>
      adjuster((moment) => withField(moment, TIME_FIELDS.DAY_OF_MONTH, 1)),
    'TemporalAdjuster lastDayOfMonth()': () =>
      adjuster((moment) => withField(moment, TIME_FIELDS.DAY_OF_MONTH, lengthOfMonth(moment))),
    'TemporalAdjuster firstDayOfYear()': () =>
      adjuster((moment) => withField(moment, TIME_FIELDS.DAY_OF_YEAR, 1)),
    'TemporalAdjuster next(DayOfWeek)': toWeekday(1, 1),
    'TemporalAdjuster nextOrSame(DayOfWeek)': toWeekday(1, 0),
    'TemporalAdjuster previous(DayOfWeek)': toWeekday(-1, 1),
    'TemporalAdjuster previousOrSame(DayOfWeek)': toWeekday(-1, 0),
  },
});

export class ZoneId implements JavaObject {
  readonly javaClass = 'ZoneId';
  readonly zone: Zone;

  constructor(zone: Zone) {
    this.zone = zone;
  }

  static of(this: void, id: string): ZoneId {
    return new ZoneId(findZone(id) ?? raise('DateTimeException', `unknown time zone [${id.slice(0, 80)}]`));
  }

  identity(): string {
    return `zone ${this.zone.id}`;
  }

  toString(): string {
    return this.zone.id;
  }
}

const ZONE_ID = defineClass<ZoneId>({
  name: 'ZoneId',
  aliases: ['ZoneOffset'],
  methods: {
    'String getId()': ({ zone }) => zone.id,
    'int getTotalSeconds()': ({ zone }) =>
      (zone.fixedOffset ?? raise('DateTimeException', `[${zone.id}] is not an offset`)) / SECOND,
  },
  statics: {
    'ZoneId UTC': () => new ZoneId(UTC),
    'ZoneId of(String)': ZoneId.of,
    'ZoneId systemDefault()': () => ZoneId.of('UTC'),
    'ZoneId ofHours(int)': (hours: number) => ZoneId.of(offsetText(hours * HOUR)),
    'ZoneId ofHoursMinutes(int, int)': (hours: number, minutes: number) =>
      ZoneId.of(offsetText(hours * HOUR + minutes * MINUTE)),
  },
});

/** The units in the names of methods, as in `plusDays`. */
export const NAMED_UNITS = Object.entries({
  Nanos: UNITS.NANOS,
  Millis: UNITS.MILLIS,
  Seconds: UNITS.SECONDS,
  Minutes: UNITS.MINUTES,
  Hours: UNITS.HOURS,
  Days: UNITS.DAYS,
  Weeks: UNITS.WEEKS,
  Months: UNITS.MONTHS,
  Years: UNITS.YEARS,
});

const ZERO = new Duration(0);
const negated = (length: Duration) => Duration.between(length, ZERO);
const minus = (a: Duration, b: Duration) => Duration.between(b, a);
const exactUnits = NAMED_UNITS.slice(0, 6);

const DURATION = defineClass<Duration>({
  name: 'Duration',
  extends: ['Comparable'],
  methods: {
    ...Object.fromEntries(
      exactUnits.flatMap(([name, unit]) => [
        [`long to${name}()`, (self: Duration) => self.count(unit)],
        [
          `Duration plus${name}(long)`,
          (self: Duration, amount: Long) => minus(self, negated(Duration.of(amount, unit))),
        ],
        [
          `Duration minus${name}(long)`,
          (self: Duration, amount: Long) => minus(self, Duration.of(amount, unit)),
        ],
      ]),
    ),
    'long getSeconds()': ({ millis }) => Math.floor(millis / SECOND),
    'boolean isNegative()': ({ millis }) => millis < 0,
    'boolean isZero()': (self) => self.compareTo(ZERO) === 0,
    'Duration negated()': negated,
    'Duration abs()': (self) => (self.millis < 0 ? negated(self) : self),
    'Duration plus(Duration)': (self, other: Duration) => minus(self, negated(other)),
    'Duration minus(Duration)': minus,
  },
  statics: {
    ...Object.fromEntries(
      exactUnits.map(([name, unit]) => [
        `Duration of${name}(long)`,
        (amount: Long) => Duration.of(amount, unit),
      ]),
    ),
    'Duration ZERO': () => ZERO,
    'Duration of(long, ChronoUnit)': (amount: Long, unit: Constant<Unit>) =>
      Duration.of(amount, unit.meaning),
    'Duration between(Temporal, Temporal)': (from: Moment, to: Moment) => Duration.between(from, to),
  },
});

interface Period extends JavaObject {
  readonly months: number;
  readonly days: number;
}

function periodBetween(from: Moment, to: Moment): Period {
  const months = Number(from.until(to, UNITS.MONTHS));
  const days = to.day - from.plus(months, UNITS.MONTHS).day;
  const parts = `${Math.trunc(months / 12)}Y ${months % 12}M ${days}D`
    .split(' ')
    .filter((part) => !part.startsWith('0'));
  return { javaClass: 'Period', months, days, toString: () => `P${parts.join('') || '0D'}` };
}

const PERIOD = defineClass<Period>({
  name: 'Period',
  methods: {
    'int getYears()': ({ months }) => (months / 12) | 0,
    'int getMonths()': ({ months }) => (months % 12) | 0,
    'int getDays()': ({ days }) => days,
    'long toTotalMonths()': ({ months }) => months,
  },
  statics: { 'Period between(LocalDate, LocalDate)': periodBetween },
});

export const TIME_UNIT_CLASSES = [
  DAYS_OF_WEEK.definition,
  MONTHS.definition,
  TEXT_STYLE,
  CHRONO_UNIT,
  CHRONO_FIELD,
  defineClass({ name: 'IsoFields', statics: isoFields.statics }),
  WEEK_FIELDS,
  ADJUSTERS,
  ZONE_ID,
  DURATION,
  PERIOD,
];
