import { ISO_WEEKS } from './calendar.ts';
import { either, fraction, literal, numeric } from './elements.ts';
import { EPOCH_MILLIS, EPOCH_SECOND } from './epoch.ts';
import { FIELDS } from './fields.ts';
import type { Layout } from './layout.ts';
import { ENGLISH } from './locale.ts';
import { compileElements, elementLayout, javaLetters, NUMBER_LETTERS, type Letters } from './pattern.ts';
import { withTimestampShortcut } from './timestamp.ts';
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
  return base.startsWith('date_optional_time') ? withTimestampShortcut(layout) : layout;
}
