import { DAY, daysInMonth, epochDay, HOUR, ISO_WEEKS, MINUTE, SECOND } from './calendar.ts';
import { either, fraction, literal, numeric } from './elements.ts';
import { EPOCH_MILLIS, EPOCH_SECOND } from './epoch.ts';
import { FIELDS } from './fields.ts';
import { digitAt, type Instant, type Layout } from './layout.ts';
import { ENGLISH } from './locale.ts';
import { compileElements, elementLayout, javaLetters, NUMBER_LETTERS, type Letters } from './pattern.ts';
import { ISO_ZONE } from './zone-elements.ts';

const OPTIONAL_TIME = "uuuu[-MM[-dd]]['T'[HH[:mm[:ss[if]]][o]]]";

/**
 * Elasticsearch's formats, each of which also has a `strict_` form. Beside Java's letters, `f` is a fraction of
 * up to nine digits that prints three, `ff` one that prints all it has, `i` a point or comma, and `o` any zone.
 */
const PATTERNS = new Map(
  Object.entries({
    date_optional_time: OPTIONAL_TIME,
    date_optional_time_nanos: OPTIONAL_TIME.replace('f', 'ff'),
    iso8601: OPTIONAL_TIME,
    basic_date: 'uuuuMMdd',
    basic_date_time: "uuuuMMdd'T'HHmmss.fo",
    basic_date_time_no_millis: "uuuuMMdd'T'HHmmsso",
    basic_ordinal_date: 'uuuuDDD',
    basic_ordinal_date_time: "uuuuDDD'T'HHmmss.fo",
    basic_ordinal_date_time_no_millis: "uuuuDDD'T'HHmmsso",
    basic_time: 'HHmmss.fo',
    basic_time_no_millis: 'HHmmsso',
    basic_t_time: "'T'HHmmss.fo",
    basic_t_time_no_millis: "'T'HHmmsso",
    basic_week_date: "YYYY'W'wwe",
    basic_week_date_time: "YYYY'W'wwe'T'HHmmss.fo",
    basic_week_date_time_no_millis: "YYYY'W'wwe'T'HHmmsso",
    date: 'uuuu-MM-dd',
    date_hour: "uuuu-MM-dd'T'HH",
    date_hour_minute: "uuuu-MM-dd'T'HH:mm",
    date_hour_minute_second: "uuuu-MM-dd'T'HH:mm:ss",
    date_hour_minute_second_fraction: "uuuu-MM-dd'T'HH:mm:ss.ff",
    date_hour_minute_second_millis: "uuuu-MM-dd'T'HH:mm:ss.f",
    date_time: "uuuu-MM-dd'T'HH:mm:ss[.ff]o",
    date_time_no_millis: "uuuu-MM-dd'T'HH:mm:sso",
    hour: 'HH',
    hour_minute: 'HH:mm',
    hour_minute_second: 'HH:mm:ss',
    hour_minute_second_fraction: 'HH:mm:ss.f',
    hour_minute_second_millis: 'HH:mm:ss.f',
    ordinal_date: 'uuuu-DDD',
    ordinal_date_time: "uuuu-DDD'T'HH:mm:ss[.ff]o",
    ordinal_date_time_no_millis: "uuuu-DDD'T'HH:mm:sso",
    time: 'HH:mm:ss.fo',
    time_no_millis: 'HH:mm:sso',
    t_time: "'T'HH:mm:ss.fo",
    t_time_no_millis: "'T'HH:mm:sso",
    week_date: "YYYY-'W'ww-e",
    week_date_time: "YYYY-'W'ww-e'T'HH:mm:ss.fo",
    week_date_time_no_millis: "YYYY-'W'ww-e'T'HH:mm:sso",
    weekyear: 'YYYY',
    weekyear_week: "YYYY-'W'ww",
    weekyear_week_day: "YYYY-'W'ww-e",
    year: 'uuuu',
    year_month: 'uuuu-MM',
    year_month_day: 'uuuu-MM-dd',
  }),
);

/** What the forms without `strict_` allow to be missing, beyond leading zeros. */
const LENIENT_PATTERNS = new Map(
  Object.entries({
    date: 'uuuu[-MM[-dd]]',
    year_month_day: 'uuuu[-MM[-dd]]',
    date_time: "uuuu-MM-dd'T'HH:mm[:ss[.ff]]o",
    date_time_no_millis: "uuuu-MM-dd'T'HH:mm:ss[o]",
  }),
);

const standard = javaLetters(ENGLISH);

const strictLetters: Letters = (letter, count) => {
  if (letter === 'f') return either(fraction(3, count === 1 ? 3 : 9), fraction(1, 9));
  if (letter === 'i') return either(literal('.'), literal('.'), literal(','));
  if (letter === 'e') return numeric(FIELDS.localWeekday, { min: 1, max: 1 });
  return letter === 'o' ? ISO_ZONE : standard(letter, count);
};

const lenientLetters: Letters = (letter, count) => {
  if (letter === 'u' || letter === 'Y') {
    const year = letter === 'u' ? FIELDS.year : FIELDS.weekYear;
    return numeric(year, { min: 1, max: 5, pad: 4, sign: 'negative' });
  }
  const field = letter === 'D' ? FIELDS.dayOfYear : NUMBER_LETTERS[letter];
  return field ? numeric(field, { min: 1, max: count, pad: count }) : strictLetters(letter, count);
};

const pairAt = (text: string, at: number) => digitAt(text, at) * 10 + digitAt(text, at + 1);

/** Reads `2020-01-31T23:59:59Z` and `2020-01-31T23:59:59.999Z`, which most data is, several times faster. */
function readUtcTimestamp(text: string, into: Instant): boolean {
  const hasMillis = text.length === 24 && text[19] === '.';
  if (!(hasMillis || text.length === 20) || text[text.length - 1] !== 'Z') return false;
  if (text[4] !== '-' || text[7] !== '-' || text[10] !== 'T' || text[13] !== ':' || text[16] !== ':')
    return false;
  const year = pairAt(text, 0) * 100 + pairAt(text, 2);
  const month = pairAt(text, 5);
  const day = pairAt(text, 8);
  const hour = pairAt(text, 11);
  const minute = pairAt(text, 14);
  const second = pairAt(text, 17);
  const milli = hasMillis ? pairAt(text, 20) * 10 + digitAt(text, 22) : 0;
  const isDate = year >= 0 && month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month);
  if (!(isDate && hour < 24 && minute < 60 && second < 60 && milli >= 0)) return false;
  into.millis = epochDay(year, month, day) * DAY + hour * HOUR + minute * MINUTE + second * SECOND + milli;
  into.nanos = 0;
  return true;
}

function withUtcShortcut(layout: Layout): Layout {
  return {
    ...layout,
    read: (text, zone, roundUp, into) =>
      (!roundUp && readUtcTimestamp(text, into)) || layout.read(text, zone, roundUp, into),
  };
}

/** The built-in format of this name, which may be in the camel case of old releases. */
export function namedLayout(name: string): Layout | undefined {
  const snake = /^[a-z]/.test(name)
    ? name.replaceAll(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)
    : name;
  if (snake === 'epoch_millis') return EPOCH_MILLIS;
  if (snake === 'epoch_second') return EPOCH_SECOND;
  const base = snake.replace(/^strict_/, '');
  const strict = base !== snake || base.startsWith('basic_') || base === 'iso8601';
  const pattern = (strict ? undefined : LENIENT_PATTERNS.get(base)) ?? PATTERNS.get(base);
  if (pattern === undefined) return undefined;
  const layout = elementLayout(compileElements(pattern, strict ? strictLetters : lenientLetters), ISO_WEEKS);
  return base.startsWith('date_optional_time') ? withUtcShortcut(layout) : layout;
}
