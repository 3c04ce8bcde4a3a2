import { DAY, HOUR, isLeapYear, SECOND } from '../../mapping/dates/calendar.ts';
import { UTC } from '../../mapping/dates/zone.ts';
import { multiplyLongs, type Long } from '../runtime/arithmetic.ts';
import {
  Duration,
  ISO_FIELDS,
  Moment,
  TIME_FIELDS,
  UNITS,
  withField,
  type MomentClass,
  type TimeField,
  type Unit,
} from '../runtime/moments.ts';
import type { Value } from '../runtime/values.ts';
import {
  DATE_TIME_FORMATTER,
  format,
  LEGACY_DATE_CLASSES,
  parse,
  type Formatter,
} from './date-formatters.ts';
import { defineClass, type Members } from './definition.ts';
import type { Constant } from './enums.ts';
import { movedBy, NAMED_UNITS } from './time-amounts.ts';
import { DAYS_OF_WEEK, lengthOfMonth, MONTHS, offsetIn, ZoneId, type Adjuster } from './time-units.ts';

type Parts = readonly (readonly [getter: string, wither: string, field: TimeField])[];

const DATE_PARTS: Parts = [
  ['getYear', 'withYear', TIME_FIELDS.YEAR],
  ['getMonthValue', 'withMonth', TIME_FIELDS.MONTH_OF_YEAR],
  ['getDayOfMonth', 'withDayOfMonth', TIME_FIELDS.DAY_OF_MONTH],
];
const TIME_PARTS: Parts = [
  ['getHour', 'withHour', TIME_FIELDS.HOUR_OF_DAY],
  ['getMinute', 'withMinute', TIME_FIELDS.MINUTE_OF_HOUR],
  ['getSecond', 'withSecond', TIME_FIELDS.SECOND_OF_MINUTE],
  ['getNano', 'withNano', TIME_FIELDS.NANO_OF_SECOND],
];

const TEMPORAL = defineClass<Moment>({
  name: 'Temporal',
  aliases: ['TemporalAccessor'],
  extends: ['Comparable'],
  methods: {
    'boolean isBefore(Temporal)': (self, other: Moment) => self.compareTo(other) < 0,
    'boolean isAfter(Temporal)': (self, other: Moment) => self.compareTo(other) > 0,
    'boolean isEqual(Temporal)': (self, other: Moment) => self.compareTo(other) === 0,
    'int get(ChronoField)': (self, field: Constant<TimeField>) => field.meaning.read(self) | 0,
    'long getLong(ChronoField)': (self, field: Constant<TimeField>) => field.meaning.read(self),
    'long until(Temporal, ChronoUnit)': (self, end: Moment, unit: Constant<Unit>) =>
      self.until(end, unit.meaning),
    'String format(DateTimeFormatter)': format,
  },
});

const weekdayOf = (moment: Moment) => DAYS_OF_WEEK.of(TIME_FIELDS.DAY_OF_WEEK.read(moment));
const monthOf = (moment: Moment) => MONTHS.of(TIME_FIELDS.MONTH_OF_YEAR.read(moment));

const CALENDAR: Members<Moment> = {
  'int getDayOfYear()': TIME_FIELDS.DAY_OF_YEAR.read,
  'DayOfWeek getDayOfWeek()': weekdayOf,
  'Month getMonth()': monthOf,
  'LocalDate toLocalDate()': (self) => self.as('LocalDate'),
};

const zoned = ({ millis, nanos }: Moment, { zone }: ZoneId) =>
  new Moment('ZonedDateTime', millis, nanos, zone);
const instant = ({ millis, nanos }: Moment) => new Moment('Instant', millis, nanos);
const inZone = (local: Moment, { zone }: ZoneId) => local.as('ZonedDateTime', zone);
const together = (date: Moment, time: Moment) => date.as('LocalDateTime').after(time);

/** Builds a moment from its parts, the largest first, as in `LocalDate.of(2024, 2, 29)`. */
function assemble(name: MomentClass, parts: Parts, values: number[]): Moment {
  return values.reduce((moment, value, at) => withField(moment, parts[at][2], value), new Moment(name, 0));
}

function momentClass(
  name: MomentClass,
  parts: Parts,
  methods: Members<Moment>,
  statics: Members<never>,
  aliases?: string[],
) {
  const minus = (self: Moment, amount: Long, unit: Unit) => self.plus(multiplyLongs(amount, -1), unit);
  const byPart = parts.flatMap(([getter, wither, field]) => [
    [`int ${getter}()`, field.read],
    [`${name} ${wither}(int)`, (self: Moment, value: number) => withField(self, field, value)],
  ]);
  const byUnit = NAMED_UNITS.flatMap(([units, unit]) => [
    [`${name} plus${units}(long)`, (self: Moment, amount: Long) => self.plus(amount, unit)],
    [`${name} minus${units}(long)`, (self: Moment, amount: Long) => minus(self, amount, unit)],
  ]);
  return defineClass<Moment>({
    name,
    aliases,
    extends: ['Temporal'],
    methods: {
      ...(Object.fromEntries([...byPart, ...byUnit]) as Members<Moment>),
      [`${name} plus(long, ChronoUnit)`]: (self, amount: Long, unit: Constant<Unit>) =>
        self.plus(amount, unit.meaning),
      [`${name} minus(long, ChronoUnit)`]: (self, amount: Long, unit: Constant<Unit>) =>
        minus(self, amount, unit.meaning),
      [`${name} plus(TemporalAmount)`]: movedBy(1),
      [`${name} minus(TemporalAmount)`]: movedBy(-1),
      [`${name} with(ChronoField, long)`]: (self, field: Constant<TimeField>, value: Long) =>
        withField(self, field.meaning, value),
      [`${name} with(TemporalAdjuster)`]: (self, { adjust }: Adjuster) => adjust(self),
      [`${name} truncatedTo(ChronoUnit)`]: (self, unit: Constant<Unit>) => self.truncatedTo(unit.meaning),
      ...methods,
    },
    statics: {
      [`${name} parse(CharSequence)`]: (text: Value) => parse(name, text),
      [`${name} parse(CharSequence, DateTimeFormatter)`]: (text: Value, formatter: Formatter) =>
        parse(name, text, formatter),
      ...statics,
    },
  });
}

/** `of(int, ...)` for each of these numbers of parts. */
function factories(name: MomentClass, parts: Parts, ...counts: number[]): Members<never> {
  const signature = (count: number) => `${name} of(${Array(count).fill('int').join(', ')})`;
  return Object.fromEntries(
    counts.map((count) => [signature(count), (...values: number[]) => assemble(name, parts, values)]),
  );
}

const ALL_PARTS = [...DATE_PARTS, ...TIME_PARTS];

const ZONED_DATE_TIME = momentClass(
  'ZonedDateTime',
  ALL_PARTS,
  {
    ...CALENDAR,
    'DayOfWeek getDayOfWeekEnum()': weekdayOf,
    'long getMillis()': ({ millis }) => millis,
    'long toEpochMilli()': ({ millis }) => millis,
    'long toEpochSecond()': TIME_FIELDS.INSTANT_SECONDS.read,
    'int getHourOfDay()': TIME_FIELDS.HOUR_OF_DAY.read,
    'int getMinuteOfHour()': TIME_FIELDS.MINUTE_OF_HOUR.read,
    'int getMinuteOfDay()': TIME_FIELDS.MINUTE_OF_DAY.read,
    'int getSecondOfMinute()': TIME_FIELDS.SECOND_OF_MINUTE.read,
    'int getSecondOfDay()': TIME_FIELDS.SECOND_OF_DAY.read,
    'int getWeekOfWeekyear()': ISO_FIELDS.WEEK_OF_WEEK_BASED_YEAR.read,
    'int getWeekyear()': ISO_FIELDS.WEEK_BASED_YEAR.read,
    'int getMonthOfYear()': TIME_FIELDS.MONTH_OF_YEAR.read,
    'Instant toInstant()': instant,
    'LocalDateTime toLocalDateTime()': (self) => self.as('LocalDateTime'),
    'LocalTime toLocalTime()': (self) => self.as('LocalTime'),
    'ZoneId getZone()': ({ zone }) => new ZoneId(zone),
    'ZoneId getOffset()': (self) => offsetIn(self.zone, self),
    'ZonedDateTime toOffsetDateTime()': (self) => zoned(self, offsetIn(self.zone, self)),
    'ZonedDateTime toZonedDateTime()': (self) => self,
    'ZonedDateTime withOffsetSameInstant(ZoneId)': zoned,
    'ZonedDateTime atZoneSameInstant(ZoneId)': zoned,
    'ZonedDateTime withZoneSameInstant(ZoneId)': zoned,
    'ZonedDateTime withZoneSameLocal(ZoneId)': inZone,
  },
  {
    'ZonedDateTime ofInstant(Instant, ZoneId)': zoned,
    'ZonedDateTime of(LocalDateTime, ZoneId)': inZone,
    'ZonedDateTime of(LocalDate, LocalTime, ZoneId)': (date: Moment, time: Moment, zone: ZoneId) =>
      inZone(together(date, time), zone),
    'ZonedDateTime of(int, int, int, int, int, int, int, ZoneId)': (...args: (number | ZoneId)[]) =>
      inZone(assemble('LocalDateTime', ALL_PARTS, args.slice(0, -1) as number[]), args.at(-1) as ZoneId),
  },
  ['OffsetDateTime', 'JodaCompatibleZonedDateTime'],
);

const INSTANT = momentClass(
  'Instant',
  [],
  {
    'long toEpochMilli()': ({ millis }) => millis,
    'long getEpochSecond()': TIME_FIELDS.INSTANT_SECONDS.read,
    'int getNano()': TIME_FIELDS.NANO_OF_SECOND.read,
    'ZonedDateTime atZone(ZoneId)': zoned,
    'ZonedDateTime atOffset(ZoneId)': zoned,
  },
  {
    'Instant EPOCH': () => new Moment('Instant', 0),
    'Instant from(Temporal)': instant,
    'Instant ofEpochMilli(long)': (millis: Long) => new Moment('Instant', Number(millis)),
    'Instant ofEpochSecond(long)': (seconds: Long) => new Moment('Instant', Number(seconds) * SECOND),
    'Instant ofEpochSecond(long, long)': (seconds: Long, nanos: Long) =>
      new Moment('Instant', Number(seconds) * SECOND).after(Duration.of(nanos, UNITS.NANOS)),
  },
);

const LOCAL_DATE_TIME = momentClass(
  'LocalDateTime',
  ALL_PARTS,
  {
    ...CALENDAR,
    'LocalTime toLocalTime()': (self) => self.as('LocalTime'),
    'ZonedDateTime atZone(ZoneId)': inZone,
    'ZonedDateTime atOffset(ZoneId)': inZone,
    'Instant toInstant(ZoneId)': (self, zone: ZoneId) => instant(inZone(self, zone)),
    'long toEpochSecond(ZoneId)': (self, zone: ZoneId) =>
      TIME_FIELDS.INSTANT_SECONDS.read(inZone(self, zone)),
  },
  {
    ...factories('LocalDateTime', ALL_PARTS, 5, 6, 7),
    'LocalDateTime of(LocalDate, LocalTime)': together,
    'LocalDateTime from(Temporal)': (moment: Moment) => moment.as('LocalDateTime'),
    'LocalDateTime ofEpochSecond(long, int, ZoneId)': (seconds: Long, nanos: number, zone: ZoneId) =>
      zoned(new Moment('Instant', Number(seconds) * SECOND, nanos), zone).as('LocalDateTime'),
    'LocalDateTime ofInstant(Instant, ZoneId)': (moment: Moment, zone: ZoneId) =>
      zoned(moment, zone).as('LocalDateTime'),
  },
);

const atTime = (date: Moment, ...values: number[]) =>
  together(date, assemble('LocalTime', TIME_PARTS, values));

const LOCAL_DATE = momentClass(
  'LocalDate',
  DATE_PARTS,
  {
    ...CALENDAR,
    'long toEpochDay()': ({ day }) => day,
    'int lengthOfMonth()': lengthOfMonth,
    'boolean isLeapYear()': (self) => isLeapYear(TIME_FIELDS.YEAR.read(self)),
    'LocalDateTime atStartOfDay()': (self) => self.as('LocalDateTime', UTC),
    'ZonedDateTime atStartOfDay(ZoneId)': inZone,
    'LocalDateTime atTime(LocalTime)': together,
    'LocalDateTime atTime(int, int)': atTime,
    'LocalDateTime atTime(int, int, int)': atTime,
  },
  {
    ...factories('LocalDate', DATE_PARTS, 3),
    'LocalDate from(Temporal)': (moment: Moment) => moment.as('LocalDate'),
    'LocalDate ofEpochDay(long)': (day: Long) => new Moment('LocalDate', Number(day) * DAY),
  },
);

const LOCAL_TIME = momentClass(
  'LocalTime',
  TIME_PARTS,
  { 'int toSecondOfDay()': TIME_FIELDS.SECOND_OF_DAY.read },
  {
    ...factories('LocalTime', TIME_PARTS, 2, 3, 4),
    'LocalTime MIN': () => new Moment('LocalTime', 0),
    'LocalTime MIDNIGHT': () => new Moment('LocalTime', 0),
    'LocalTime NOON': () => new Moment('LocalTime', 12 * HOUR),
  },
);

const MONTH_PARTS = DATE_PARTS.slice(0, 2);
const atDay = (month: Moment, day: number) => withField(month.as('LocalDate'), TIME_FIELDS.DAY_OF_MONTH, day);

const YEAR_MONTH = momentClass(
  'YearMonth',
  MONTH_PARTS,
  {
    'Month getMonth()': monthOf,
    'int lengthOfMonth()': lengthOfMonth,
    'LocalDate atDay(int)': atDay,
    'LocalDate atEndOfMonth()': (self) => atDay(self, lengthOfMonth(self)),
  },
  {
    ...factories('YearMonth', MONTH_PARTS, 2),
    'YearMonth from(Temporal)': (moment: Moment) => moment.as('YearMonth'),
  },
);

export const TIME_CLASSES = [
  TEMPORAL,
  ZONED_DATE_TIME,
  INSTANT,
  LOCAL_DATE_TIME,
  LOCAL_DATE,
  LOCAL_TIME,
  YEAR_MONTH,
  DATE_TIME_FORMATTER,
  ...LEGACY_DATE_CLASSES,
];
