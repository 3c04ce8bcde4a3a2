import { badRequest } from '../../protocol/errors.ts';
import { DAY, ISO_WEEKS, type WeekRule } from './calendar.ts';

export type TextWidth = 'short' | 'long' | 'narrow';

/** The words and week rule that a pattern takes from its locale. */
export interface DateLocale {
  readonly tag: string;
  readonly weeks: WeekRule;
  /** `standalone` asks for the form used without a day, which some languages inflect differently. */
  months(width: TextWidth, standalone: boolean): readonly string[];
  /** From Monday. */
  weekdays(width: TextWidth): readonly string[];
  halfDays(): readonly string[];
}

const MONTHS = 'January February March April May June July August September October November December';
const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday';
const LETTERS = { narrow: 1, short: 3, long: Infinity };

const abridge = (names: string, width: TextWidth) =>
  names.split(' ').map((name) => name.slice(0, LETTERS[width]));

/** Written out, because the first use of `Intl.DateTimeFormat` costs tens of milliseconds. */
export const ENGLISH: DateLocale = {
  tag: 'en',
  weeks: { firstDay: 7, minimalDays: 1 },
  months: (width) => abridge(MONTHS, width),
  weekdays: (width) => abridge(WEEKDAYS, width),
  halfDays: () => ['AM', 'PM'],
};

function parseLocale(name: string): Intl.Locale {
  try {
    return new Intl.Locale(name.replaceAll('_', '-'));
  } catch {
    throw badRequest(`unknown locale [${name}]; use a language tag such as [de] or [pt-BR]`);
  }
}

export function dateLocale(name: string | undefined): DateLocale {
  if (!name || /^(root|en|en[-_]us)$/i.test(name)) return ENGLISH;
  const locale = parseLocale(name);
  const names = (
    options: Intl.DateTimeFormatOptions,
    type: string,
    count: number,
    from: number,
    step: number,
  ) => {
    const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC', calendar: 'gregory' });
    return Array.from({ length: count }, (_, index) => {
      const parts = format.formatToParts(from + index * step);
      return parts.find((part) => part.type === type)?.value ?? '';
    });
  };
  const { firstDay } = locale.getWeekInfo();
  return {
    tag: locale.toString(),
    weeks: firstDay === 1 ? ISO_WEEKS : { firstDay, minimalDays: 1 },
    months(month, standalone) {
      const words = names({ month, day: standalone ? undefined : 'numeric' }, 'month', 12, 0, 31 * DAY);
      if (!/^\d+$/.test(words[0])) return words;
      // Chinese and Japanese months are a number and a suffix, which Intl reports as separate parts.
      const whole = new Intl.DateTimeFormat(locale, { month, timeZone: 'UTC' });
      return words.map((_, index) => whole.format(index * 31 * DAY));
    },
    weekdays: (weekday) => names({ weekday }, 'weekday', 7, 4 * DAY, DAY),
    halfDays: () => names({ hour: 'numeric', hour12: true }, 'dayPeriod', 2, 0, DAY / 2),
  };
}
