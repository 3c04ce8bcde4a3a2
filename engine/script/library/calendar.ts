import { dayOfWeek, weekDate } from '../../mapping/dates/calendar.ts';
import { UTC } from '../../mapping/dates/zone.ts';
import type { Long } from '../runtime/arithmetic.ts';
import { raise } from '../runtime/exceptions.ts';
import { Moment, TIME_FIELDS, UNITS, type TimeField } from '../runtime/moments.ts';
import type { JavaObject } from '../runtime/values.ts';
import { constants, defineClass } from './definition.ts';
import { DAYS_OF_WEEK, MONTHS, type ZoneId } from './time-units.ts';

const AMERICAN_WEEKS = { firstDay: 7, minimalDays: 1 };

/** Each field with the number that Java gives it. Months count from 0, and weekdays from Sunday. */
const FIELDS: readonly (readonly [name: string, number: number, field: TimeField])[] = [
  ['YEAR', 1, TIME_FIELDS.YEAR],
  ['MONTH', 2, { read: (moment) => TIME_FIELDS.MONTH_OF_YEAR.read(moment) - 1, unit: UNITS.MONTHS }],
  ['WEEK_OF_YEAR', 3, { read: ({ day }) => weekDate(day, AMERICAN_WEEKS).week, unit: UNITS.WEEKS }],
  ['DATE', 5, TIME_FIELDS.DAY_OF_MONTH],
  ['DAY_OF_MONTH', 5, TIME_FIELDS.DAY_OF_MONTH],
  ['DAY_OF_YEAR', 6, TIME_FIELDS.DAY_OF_YEAR],
  ['DAY_OF_WEEK', 7, { read: ({ day }) => dayOfWeek(day, AMERICAN_WEEKS), unit: UNITS.DAYS }],
  ['AM_PM', 9, TIME_FIELDS.AMPM_OF_DAY],
  ['HOUR', 10, TIME_FIELDS.HOUR_OF_AMPM],
  ['HOUR_OF_DAY', 11, TIME_FIELDS.HOUR_OF_DAY],
  ['MINUTE', 12, TIME_FIELDS.MINUTE_OF_HOUR],
  ['SECOND', 13, TIME_FIELDS.SECOND_OF_MINUTE],
  ['MILLISECOND', 14, TIME_FIELDS.MILLI_OF_SECOND],
];

const fieldOf = (wanted: number) =>
  FIELDS.find(([, number]) => number === wanted)?.[2] ??
  raise('IllegalArgumentException', `[${wanted}] is no field of a Calendar`);

class Calendar implements JavaObject {
  readonly javaClass = 'Calendar';
  moment: Moment;

  constructor(zone = UTC) {
    this.moment = new Moment('ZonedDateTime', Date.now(), 0, zone);
  }

  moveTo(millis: number, zone = this.moment.zone): void {
    this.moment = new Moment('ZonedDateTime', millis, 0, zone);
  }

  /** A value that is too large carries over, as the 25th hour does into the next day. */
  set({ read, unit }: TimeField, value: number): void {
    const local = this.moment.as('LocalDateTime');
    this.moment = this.moment.moveTo(local.plus(value - read(local), unit).millis);
  }

  toString(): string {
    return this.moment.toString();
  }
}

const NUMBERS = Object.fromEntries([
  ...FIELDS.map(([name, number]) => [name, number] as const),
  ...MONTHS.values.map((month) => [month.toString(), month.ordinal] as const),
  ...DAYS_OF_WEEK.values.map((day) => [day.toString(), ((day.ordinal + 1) % 7) + 1] as const),
]);

/** Java's older calendar, in UTC unless it is given a zone. */
export const CALENDAR = defineClass<Calendar>({
  name: 'Calendar',
  aliases: ['GregorianCalendar'],
  methods: {
    'int get(int)': ({ moment }, field: number) => fieldOf(field).read(moment),
    'void set(int, int)': (self, field: number, value: number) => self.set(fieldOf(field), value),
    'void add(int, int)': (self, field: number, amount: number) =>
      self.moveTo(self.moment.plus(amount, fieldOf(field).unit).millis),
    'long getTimeInMillis()': ({ moment }) => moment.millis,
    'Date getTime()': ({ moment }) => new Moment('Date', moment.millis),
    'Instant toInstant()': ({ moment }) => new Moment('Instant', moment.millis),
    'void setTimeInMillis(long)': (self, millis: Long) => self.moveTo(Number(millis)),
    'void setTime(Date)': (self, { millis }: Moment) => self.moveTo(millis),
    'void setTimeZone(ZoneId)': (self, { zone }: ZoneId) => self.moveTo(self.moment.millis, zone),
  },
  statics: {
    ...constants('int', NUMBERS),
    'Calendar new()': () => new Calendar(),
    'Calendar getInstance()': () => new Calendar(),
    'Calendar getInstance(ZoneId)': ({ zone }: ZoneId) => new Calendar(zone),
  },
});
