import { DAY, daysInMonth, HOUR, MINUTE, SECOND, civilDate } from '../../mapping/dates/calendar.ts';
import { findZone, UTC, type Zone } from '../../mapping/dates/zone.ts';
import { multiplyLongs, type Long } from '../runtime/arithmetic.ts';
import { raise } from '../runtime/exceptions.ts';
import {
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

/** `DayOfWeek` or `Month`. Each constant means a day that falls on it, which `letter` formats, and sets `field`. */
function cycleOf(
  name: string,
  names: string,
  letter: string,
  dayOf: (ordinal: number) => number,
  field: TimeField,
) {
  const { values, statics } = enumOf(
    name,
    Object.fromEntries(names.split(' ').map((text, ordinal) => [text, dayOf(ordinal)])),
  );
  for (const value of values)
    Object.assign(value, { adjust: (moment: Moment) => withField(moment, field, value.ordinal + 1) });
  const invalid = (given: unknown) => raise('DateTimeException', `[${String(given)}] is not a valid ${name}`);
  const of = (number: number) => values[number - 1] ?? invalid(number);
  const shift = (self: Constant<number>, by: Long) =>
    values.at((self.ordinal + Number(BigInt(by) % BigInt(values.length))) % values.length);
  const definition = defineClass<Constant<number>>({
    name,
    extends: ['Enum', 'TemporalAdjuster'],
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
  return { definition, values, of };
}

export const DAYS_OF_WEEK = cycleOf(
  'DayOfWeek',
  'MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY',
  'E',
  (ordinal) => ordinal + 4,
  TIME_FIELDS.DAY_OF_WEEK,
);
export const MONTHS = cycleOf(
  'Month',
  'JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER',
  'M',
  (ordinal) => ordinal * 31,
  TIME_FIELDS.MONTH_OF_YEAR,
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

const startOfNextYear = (moment: Moment) =>
  withField(moment, TIME_FIELDS.DAY_OF_YEAR, 1).plus(1, UNITS.YEARS);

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
    'TemporalAdjuster lastDayOfYear()': () =>
      adjuster((moment) => startOfNextYear(moment).plus(-1, UNITS.DAYS)),
    'TemporalAdjuster firstDayOfNextYear()': () => adjuster(startOfNextYear),
    'TemporalAdjuster firstDayOfNextMonth()': () =>
      adjuster((moment) => withField(moment, TIME_FIELDS.DAY_OF_MONTH, 1).plus(1, UNITS.MONTHS)),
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

export const offsetIn = (zone: Zone, { millis }: Moment) => ZoneId.of(offsetText(zone.offsetAt(millis)));

const ZONE_RULES = defineClass<{ zone: Zone }>({
  name: 'ZoneRules',
  methods: { 'ZoneId getOffset(Instant)': ({ zone }, instant: Moment) => offsetIn(zone, instant) },
});

const ZONE_ID = defineClass<ZoneId>({
  name: 'ZoneId',
  aliases: ['ZoneOffset'],
  methods: {
    'String getId()': ({ zone }) => zone.id,
    'ZoneRules getRules()': ({ zone }) => ({ javaClass: 'ZoneRules', zone, toString: () => zone.id }),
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

export const TIME_UNIT_CLASSES = [
  DAYS_OF_WEEK.definition,
  MONTHS.definition,
  TEXT_STYLE,
  CHRONO_UNIT,
  CHRONO_FIELD,
  defineClass({ name: 'IsoFields', statics: enumOf<TimeField>('ChronoField', ISO_FIELDS).statics }),
  ADJUSTERS,
  ZONE_ID,
  ZONE_RULES,
];
