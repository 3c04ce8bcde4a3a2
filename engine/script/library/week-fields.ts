import {
  dayOfWeek,
  firstWeekStart,
  ISO_WEEKS,
  weekDate,
  type WeekRule,
} from '../../mapping/dates/calendar.ts';
import { dateLocale } from '../../mapping/dates/locale.ts';
import { raise } from '../runtime/exceptions.ts';
import { TIME_FIELDS, UNITS, type TimeField } from '../runtime/moments.ts';
import { defineClass } from './definition.ts';
import { enumOf, type Constant } from './enums.ts';
import type { Locale } from './strings.ts';

function weekFields({ firstDay, minimalDays }: WeekRule) {
  if (minimalDays < 1 || minimalDays > 7) raise('IllegalArgumentException', 'a week has from 1 to 7 days');
  return { javaClass: 'WeekFields', firstDay, minimalDays, toString: () => 'WeekFields' };
}

const asConstant = (field: TimeField) => enumOf('ChronoField', { WeekField: field }).values[0];

/** The week of a year or a month, whose days `dayIn` counts. Days before the first week are in week 0. */
const weekOf = (dayIn: TimeField) => (rule: WeekRule) =>
  asConstant({
    unit: UNITS.WEEKS,
    read(moment) {
      const start = moment.day - dayIn.read(moment) + 1;
      return Math.floor((moment.day - firstWeekStart(start, rule)) / 7) + 1;
    },
  });

export const WEEK_FIELDS = defineClass<WeekRule>({
  name: 'WeekFields',
  methods: {
    'ChronoField dayOfWeek()': (rule) =>
      asConstant({ read: ({ day }) => dayOfWeek(day, rule), unit: UNITS.DAYS, range: [1, 7] }),
    'ChronoField weekOfMonth()': weekOf(TIME_FIELDS.DAY_OF_MONTH),
    'ChronoField weekOfYear()': weekOf(TIME_FIELDS.DAY_OF_YEAR),
    'ChronoField weekOfWeekBasedYear()': (rule) =>
      asConstant({ read: ({ day }) => weekDate(day, rule).week, unit: UNITS.WEEKS, range: [1, 53] }),
    'ChronoField weekBasedYear()': (rule) =>
      asConstant({ read: ({ day }) => weekDate(day, rule).year, unit: UNITS.YEARS }),
  },
  statics: {
    'WeekFields ISO': () => weekFields(ISO_WEEKS),
    'WeekFields SUNDAY_START': () => weekFields({ firstDay: 7, minimalDays: 1 }),
    'WeekFields of(Locale)': ({ tag }: Locale) => weekFields(dateLocale(tag).weeks),
    'WeekFields of(DayOfWeek, int)': ({ ordinal }: Constant<number>, minimalDays: number) =>
      weekFields({ firstDay: ordinal + 1, minimalDays }),
  },
});
