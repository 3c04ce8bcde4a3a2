import { SECOND } from '../../mapping/dates/calendar.ts';
import type { Long } from '../runtime/arithmetic.ts';
import { Duration, UNITS, type Moment, type Unit } from '../runtime/moments.ts';
import type { JavaObject } from '../runtime/values.ts';
import { defineClass } from './definition.ts';
import type { Constant } from './enums.ts';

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
  extends: ['Comparable', 'TemporalAmount'],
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

function period(months: number, days: number): Period {
  const parts = `${Math.trunc(months / 12)}Y ${months % 12}M ${days}D`
    .split(' ')
    .filter((part) => !part.startsWith('0'));
  return { javaClass: 'Period', months, days, toString: () => `P${parts.join('') || '0D'}` };
}

function periodBetween(from: Moment, to: Moment): Period {
  const months = Number(from.until(to, UNITS.MONTHS));
  return period(months, to.day - from.plus(months, UNITS.MONTHS).day);
}

const PERIOD = defineClass<Period>({
  name: 'Period',
  extends: ['TemporalAmount'],
  methods: {
    'int getYears()': ({ months }) => (months / 12) | 0,
    'int getMonths()': ({ months }) => (months % 12) | 0,
    'int getDays()': ({ days }) => days,
    'long toTotalMonths()': ({ months }) => months,
  },
  statics: {
    'Period between(LocalDate, LocalDate)': periodBetween,
    'Period ofDays(int)': (days: number) => period(0, days),
    'Period ofWeeks(int)': (weeks: number) => period(0, 7 * weeks),
    'Period ofMonths(int)': (months: number) => period(months, 0),
    'Period ofYears(int)': (years: number) => period(12 * years, 0),
  },
});

/** A moment moved on by a `Duration` or a `Period`, or back if `sign` is -1. */
export const movedBy = (sign: number) => (moment: Moment, amount: Duration | Period) =>
  amount instanceof Duration
    ? moment.after(amount, sign)
    : moment.plus(sign * amount.months, UNITS.MONTHS).plus(sign * amount.days, UNITS.DAYS);

export const TIME_AMOUNT_CLASSES = [defineClass({ name: 'TemporalAmount' }), DURATION, PERIOD];
