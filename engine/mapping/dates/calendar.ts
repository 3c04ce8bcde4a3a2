/** The proleptic Gregorian calendar, as arithmetic on days since 1970-01-01. Months count from 1. */

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;

export interface CivilDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

/** The calendar repeats every 400 years. Years are counted from March, so that a leap day ends its year. */
const DAYS_IN_CYCLE = 146_097;
const DAYS_FROM_MARCH_OF_YEAR_0 = 719_468;

/** The remainder that is never negative. */
export function floorMod(value: number, divisor: number): number {
  return value - Math.floor(value / divisor) * divisor;
}

export function isLeapYear(year: number): boolean {
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}

export function daysInMonth(year: number, month: number): number {
  if (month === 2) return isLeapYear(year) ? 29 : 28;
  return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
}

const daysBeforeYear = (yearOfCycle: number) =>
  yearOfCycle * 365 + (yearOfCycle >> 2) - ((yearOfCycle / 100) | 0);

const daysBeforeMonth = (monthsFromMarch: number) => ((153 * monthsFromMarch + 2) / 5) | 0;

export function epochDay(year: number, month: number, day: number): number {
  const marchYear = month > 2 ? year : year - 1;
  const cycle = Math.floor(marchYear / 400);
  const dayOfCycle = daysBeforeYear(marchYear - cycle * 400) + daysBeforeMonth((month + 9) % 12) + day - 1;
  return cycle * DAYS_IN_CYCLE + dayOfCycle - DAYS_FROM_MARCH_OF_YEAR_0;
}

export function civilDate(days: number): CivilDate {
  const cycle = Math.floor((days + DAYS_FROM_MARCH_OF_YEAR_0) / DAYS_IN_CYCLE);
  const dayOfCycle = days + DAYS_FROM_MARCH_OF_YEAR_0 - cycle * DAYS_IN_CYCLE;
  const leapDays = ((dayOfCycle / 1460) | 0) - ((dayOfCycle / 36_524) | 0) + ((dayOfCycle / 146_096) | 0);
  const yearOfCycle = ((dayOfCycle - leapDays) / 365) | 0;
  const dayOfYear = dayOfCycle - daysBeforeYear(yearOfCycle);
  const monthsFromMarch = ((5 * dayOfYear + 2) / 153) | 0;
  const month = ((monthsFromMarch + 2) % 12) + 1;
  return {
    year: cycle * 400 + yearOfCycle + (month > 2 ? 0 : 1),
    month,
    day: dayOfYear - daysBeforeMonth(monthsFromMarch) + 1,
  };
}

/** The same day of the month `months` later, or that month's last day if it is shorter. */
export function addMonths(days: number, months: number): number {
  const from = civilDate(days);
  const total = from.year * 12 + from.month - 1 + months;
  const year = Math.floor(total / 12);
  const month = total - year * 12 + 1;
  return epochDay(year, month, Math.min(from.day, daysInMonth(year, month)));
}

/** A week starts on `firstDay` (Monday is 1), and a year's first week has at least `minimalDays` of it. */
export interface WeekRule {
  readonly firstDay: number;
  readonly minimalDays: number;
}

export const ISO_WEEKS: WeekRule = { firstDay: 1, minimalDays: 4 };

/** From 1 on the rule's first day, by default Monday, to 7. */
export function dayOfWeek(days: number, rule = ISO_WEEKS): number {
  return floorMod(days + 4 - rule.firstDay, 7) + 1;
}

/** The first day of week 1 of the year or month that starts on `periodStart`. */
export function firstWeekStart(periodStart: number, rule = ISO_WEEKS): number {
  const alwaysInWeekOne = periodStart + rule.minimalDays - 1;
  return alwaysInWeekOne - dayOfWeek(alwaysInWeekOne, rule) + 1;
}

/** The week-based year, and the week in it from 1. */
export function weekDate(days: number, rule = ISO_WEEKS): { year: number; week: number } {
  const weekStart = days - dayOfWeek(days, rule) + 1;
  const { year } = civilDate(weekStart + 7 - rule.minimalDays);
  return { year, week: (weekStart - firstWeekStart(epochDay(year, 1, 1), rule)) / 7 + 1 };
}

export function epochDayOfWeekDate(year: number, week: number, weekday: number, rule = ISO_WEEKS): number {
  return firstWeekStart(epochDay(year, 1, 1), rule) + (week - 1) * 7 + weekday - 1;
}
