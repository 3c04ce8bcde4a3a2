export type TimeUnit =
  | 'millisecond'
  | 'second'
  | 'minute'
  | 'hour'
  | 'day'
  | 'week'
  | 'month'
  | 'quarter'
  | 'year';

/** The width of a date histogram's buckets. */
export interface Interval {
  readonly count: number;
  readonly unit: TimeUnit;
}

/** Each unit's usual length in milliseconds. */
export const UNIT_LENGTHS: Record<TimeUnit, number> = {
  millisecond: 1,
  second: 1000,
  minute: 60_000,
  hour: 3_600_000,
  day: 86_400_000,
  week: 604_800_000,
  month: 2_629_800_000,
  quarter: 7_889_400_000,
  year: 31_557_600_000,
};

const UNIT_LETTERS: Record<string, TimeUnit | undefined> = {
  ms: 'millisecond',
  s: 'second',
  m: 'minute',
  h: 'hour',
  d: 'day',
  w: 'week',
  M: 'month',
  q: 'quarter',
  y: 'year',
};

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** The furthest instant from 1970 that Temporal holds, in milliseconds. */
const LAST_INSTANT = 8.64e15;

/** Reads `month`, `1M`, `90s` or `-6h`. */
export function parseInterval(text: string | undefined): Interval | undefined {
  if (text === undefined) return undefined;
  if (Object.hasOwn(UNIT_LENGTHS, text)) return { count: 1, unit: text as TimeUnit };
  const [, count, letters] = /^([+-]?\d+)(ms|[smhdwMqy])$/.exec(text) ?? [];
  const unit = UNIT_LETTERS[letters];
  return unit && { count: Number(count), unit };
}

export const lengthOf = ({ count, unit }: Interval) => count * UNIT_LENGTHS[unit];

export const describeInterval = ({ count, unit }: Interval) => (count === 1 ? unit : `${count} ${unit}s`);

/** A request's `time_zone` as Temporal names it. Java also takes `Z`, `+1` and `UTC+01:00`. */
export function zoneOf(name: string | undefined): string {
  if (name === undefined || /^(Z|UT)$/.test(name)) return 'UTC';
  const [, sign, hours, minutes = '00'] = /^(?:UTC?|GMT)?([+-])(\d\d?):?(\d\d)?(?::?\d\d)?$/.exec(name) ?? [];
  return sign ? `${sign}${hours.padStart(2, '0')}:${minutes}` : name;
}

export function inZone(instant: number, zone: string): Temporal.ZonedDateTime {
  const held = Math.min(Math.max(Math.floor(instant), -LAST_INSTANT), LAST_INSTANT);
  return Temporal.Instant.fromEpochMilliseconds(held).toZonedDateTimeISO(zone);
}

/** The instant one interval later. Past an hour, intervals follow the wall clock, as buckets do. */
export function addInterval(instant: number, interval: Interval, zone: string): number {
  const { count, unit } = interval;
  const even = UNIT_LENGTHS[unit] <= UNIT_LENGTHS.week && zone === 'UTC';
  if (even || lengthOf(interval) <= UNIT_LENGTHS.hour) return instant + lengthOf(interval);
  const duration = unit === 'quarter' ? { months: 3 * count } : { [`${unit}s`]: count };
  let clock = inZone(instant, zone).toPlainDateTime();
  // A day whose midnight was skipped starts late, but the next one does not.
  if (instant === clock.toPlainDate().toZonedDateTime(zone).epochMilliseconds) clock = clock.withPlainTime();
  return clock.add(duration).toZonedDateTime(zone).epochMilliseconds;
}

const pad = (value: number, width = 2) => String(value).padStart(width, '0');

export const monthName = (time: Temporal.ZonedDateTime) => MONTHS[time.month - 1];

/** The time of day, down to its last part that is not zero. */
export function clockLabel({ hour, minute, second, millisecond }: Temporal.ZonedDateTime): string {
  const seconds = second || millisecond ? `:${pad(second)}` : '';
  return `${pad(hour)}:${pad(minute)}${seconds}${millisecond ? `.${pad(millisecond, 3)}` : ''}`;
}

/** Names an instant, or the bucket of `unit` that starts at it: `Q1 2024`, `Mar 5, 2024`, `Mar 5, 2024 14:30`. */
export function dateLabel(instant: number, zone: string, unit: TimeUnit = 'day'): string {
  const time = inZone(instant, zone);
  const clock = clockLabel(time);
  const date = `${monthName(time)} ${time.day}, ${time.year}`;
  if (clock !== '00:00' || UNIT_LENGTHS[unit] < UNIT_LENGTHS.day) return `${date} ${clock}`;
  if (time.day !== 1 || UNIT_LENGTHS[unit] < UNIT_LENGTHS.month) return date;
  if (unit === 'year' && time.month === 1) return String(time.year);
  if (unit === 'quarter' && time.month % 3 === 1) return `Q${(time.month + 2) / 3} ${time.year}`;
  return `${monthName(time)} ${time.year}`;
}

/** ISO 8601, with the zone's offset. */
export function isoDate(instant: number, zone: string): string {
  return inZone(instant, zone).toString({ timeZoneName: 'never' }).replace('+00:00', 'Z');
}
