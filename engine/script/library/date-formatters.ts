import { dateFormat } from '../../mapping/dates/format.ts';
import { findZone, timeZone, UTC, type Zone } from '../../mapping/dates/zone.ts';
import type { Long } from '../runtime/arithmetic.ts';
import { expected } from '../runtime/callbacks.ts';
import { raise } from '../runtime/exceptions.ts';
import { toNumber } from '../runtime/json.ts';
import { spend } from '../runtime/meter.ts';
import { Duration, isZoneless, Moment, UNITS, type MomentClass } from '../runtime/moments.ts';
import { textOf, type JavaObject, type Value } from '../runtime/values.ts';
import { constants, defineClass } from './definition.ts';
import type { Locale } from './strings.ts';
import { ZoneId } from './time-units.ts';

export interface Formatter extends JavaObject {
  readonly pattern: string;
  readonly zone?: Zone;
  readonly locale?: string;
  /** One of the ISO constants, which write as many digits of a second as it needs, and read any ISO form. */
  readonly iso?: boolean;
  /** Ends in an offset, which is written as GMT if it is 0. */
  readonly namesGmt?: boolean;
}

function formatter(pattern: string, locale?: Locale): Formatter {
  dateFormat(pattern, locale?.tag);
  return { javaClass: 'DateTimeFormatter', pattern, locale: locale?.tag, toString: () => pattern };
}

const iso = (pattern: string): Formatter => ({
  javaClass: 'DateTimeFormatter',
  pattern,
  iso: true,
  toString: () => pattern,
});

const TIME = 'HH:mm:ss.SSSSSSSSS';
const DATE_TIME = `uuuu-MM-dd'T'${TIME}`;

const ISO_FORMATTERS = {
  ISO_LOCAL_DATE: iso('uuuu-MM-dd'),
  ISO_DATE: iso('uuuu-MM-dd'),
  ISO_LOCAL_TIME: iso(TIME),
  ISO_LOCAL_DATE_TIME: iso(DATE_TIME),
  ISO_OFFSET_DATE_TIME: iso(`${DATE_TIME}XXX`),
  ISO_ZONED_DATE_TIME: iso(`${DATE_TIME}XXX`),
  ISO_DATE_TIME: iso(`${DATE_TIME}XXX`),
  ISO_INSTANT: { ...iso(`${DATE_TIME}XXX`), zone: UTC },
};

export function format(moment: Moment, given: Formatter): string {
  spend(10 + given.pattern.length);
  if (given === ISO_FORMATTERS.ISO_INSTANT)
    return new Moment('Instant', moment.millis, moment.nanos).toString();
  const isLocal = isZoneless(moment.javaClass);
  const zone = (!isLocal && given.zone) || moment.zone;
  const text = moment.format(given.pattern, zone, given.locale);
  if (given.namesGmt) return text.replace(/\+0000$/, 'GMT');
  if (!given.iso) return text;
  const trimmed = text.replace(/\.\d+/, (fraction) => fraction.replace(/\.?0+$/, ''));
  if (given !== ISO_FORMATTERS.ISO_ZONED_DATE_TIME && given !== ISO_FORMATTERS.ISO_DATE_TIME) return trimmed;
  return isLocal
    ? trimmed.replace(/Z$/, '')
    : /^(Z$|[+-])/.test(zone.id)
      ? trimmed
      : `${trimmed}[${zone.id}]`;
}

export function fromNanos(javaClass: MomentClass, nanos: Long, zone = UTC): Moment {
  const since1970 = Duration.of(nanos, UNITS.NANOS);
  return new Moment(javaClass, since1970.millis, since1970.nanos, zone);
}

const TRAILING_ZONE = /(?:[+-]\d\d(?::?\d\d)?|[A-Z][a-z]+\/[\w/]+|UTC|GMT)(?=\]?$)/;

export function parse(
  javaClass: MomentClass,
  input: Value,
  given: Formatter = ISO_FORMATTERS.ISO_DATE_TIME,
): Moment {
  const text = textOf(input);
  const invalid = (why = '') =>
    raise('DateTimeParseException', `cannot read [${text.slice(0, 80)}] as a ${javaClass}${why}`);
  spend(10 + text.length);
  if (text.length > 1000) invalid();
  const isoPattern = javaClass === 'LocalTime' ? 'HH:mm[:ss[.SSS]]' : 'strict_date_optional_time_nanos';
  const layout = dateFormat(given.iso ? isoPattern : given.pattern, given.locale);
  const body = given.iso
    ? text.replace(/\[.*\]$/, '')
    : given.namesGmt
      ? text.replace(/GMT$/, '+0000')
      : text;
  const read = (zone: Zone) => layout.parseNanos(body, { zone }) ?? invalid();
  // A text names its own zone if the one that it is read in makes no difference.
  const own =
    read(UTC) === read(timeZone('+01:00'))
      ? (findZone(TRAILING_ZONE.exec(text)?.[0] ?? 'Z') ?? UTC)
      : undefined;
  const isLocal = isZoneless(javaClass);
  const zone = own ?? (isLocal ? UTC : (given.zone ?? invalid(': it has no time zone')));
  const moment = fromNanos('ZonedDateTime', read(zone), zone);
  if (isLocal) return moment.as(javaClass);
  return javaClass === 'Instant' ? new Moment(javaClass, moment.millis, moment.nanos) : moment;
}

export const DATE_TIME_FORMATTER = defineClass<Formatter>({
  name: 'DateTimeFormatter',
  methods: {
    'String format(Temporal)': (self, moment: Moment) => format(moment, self),
    'DateTimeFormatter withZone(ZoneId)': (self, { zone }: ZoneId) => ({ ...self, zone }),
    'DateTimeFormatter withLocale(Locale)': (self, { tag }: Locale) => ({ ...self, locale: tag }),
  },
  statics: {
    ...constants('DateTimeFormatter', ISO_FORMATTERS),
    'DateTimeFormatter RFC_1123_DATE_TIME': () => ({
      ...formatter('EEE, d MMM uuuu HH:mm:ss xx'),
      namesGmt: true,
    }),
    'DateTimeFormatter BASIC_ISO_DATE': () => formatter('uuuuMMdd'),
    'DateTimeFormatter ofPattern(String)': formatter,
    'DateTimeFormatter ofPattern(String, Locale)': formatter,
  },
});

/** Java's older classes, which many scripts still use. */
export const LEGACY_DATE_CLASSES = [
  defineClass<Moment>({
    name: 'Date',
    methods: {
      'long getTime()': ({ millis }) => millis,
      'Instant toInstant()': ({ millis }) => new Moment('Instant', millis),
      'boolean before(Date)': ({ millis }, other: Moment) => millis < other.millis,
      'boolean after(Date)': ({ millis }, other: Moment) => millis > other.millis,
    },
    statics: {
      'Date new()': () => new Moment('Date', Date.now()),
      'Date new(long)': (millis: Long) => new Moment('Date', Number(millis)),
      'Date from(Instant)': ({ millis }: Moment) => new Moment('Date', millis),
    },
  }),
  defineClass<{ formatter: Formatter }>({
    name: 'SimpleDateFormat',
    methods: {
      'String format(Object)': (self, date: Value) =>
        format(
          date instanceof Moment ? date : new Moment('Date', toNumber(date) ?? expected('Date', date)),
          self.formatter,
        ),
      'Date parse(String)': (self, text: string) =>
        new Moment('Date', parse('Instant', text, self.formatter).millis),
      'void setTimeZone(ZoneId)': (self, { zone }: ZoneId) => (self.formatter = { ...self.formatter, zone }),
    },
    statics: {
      'SimpleDateFormat new(String)': (pattern: string) => ({
        javaClass: 'SimpleDateFormat',
        formatter: { ...formatter(pattern), zone: UTC },
        toString: () => pattern,
      }),
    },
  }),
  defineClass({ name: 'TimeZone', statics: { 'ZoneId getTimeZone(String)': ZoneId.of } }),
  defineClass({ name: 'System', statics: { 'long currentTimeMillis()': Date.now } }),
];
