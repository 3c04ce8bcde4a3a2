import type { JsonObject } from '../../../engine/protocol/json.ts';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export type DateInterval = { fixed_interval: string } | { calendar_interval: string };

const fixed = (unit: string, millis: number, counts: number[]) =>
  counts.map((count): [number, DateInterval] => [count * millis, { fixed_interval: `${count}${unit}` }]);

/** The intervals that people choose, finest first, each with its usual length. */
const DATE_INTERVALS: [millis: number, DateInterval][] = [
  ...fixed('ms', 1, [1, 10, 100]),
  ...fixed('s', SECOND, [1, 5, 10, 30]),
  ...fixed('m', MINUTE, [1, 5, 10, 30]),
  ...fixed('h', HOUR, [1, 3, 6, 12]),
  [DAY, { calendar_interval: 'day' }],
  [7 * DAY, { calendar_interval: 'week' }],
  [30 * DAY, { calendar_interval: 'month' }],
  [91 * DAY, { calendar_interval: 'quarter' }],
  [365 * DAY, { calendar_interval: 'year' }],
];

/** The finest usual interval that cuts `span` milliseconds into no more than about `buckets`. */
export function dateInterval(span: number, buckets = 100): DateInterval {
  const fitting = DATE_INTERVALS.find(([millis]) => span / millis <= buckets);
  return fitting?.[1] ?? { calendar_interval: 'year' };
}

/** The least of 1, 2 or 5 times a power of ten that cuts `span` into no more than `buckets`. */
export function roundInterval(span: number, buckets = 50): number {
  if (!(span > 0)) return 1;
  const exponent = Math.floor(Math.log10(span / buckets));
  const steps = [1, 2, 5, 10].map((digit) => Number(`${digit}e${exponent}`));
  return steps.find((step) => span / step <= buckets) ?? steps[3];
}

const UNITS: Record<string, number> = {
  ms: 1,
  s: SECOND,
  second: SECOND,
  m: MINUTE,
  minute: MINUTE,
  h: HOUR,
  hour: HOUR,
  d: DAY,
  day: DAY,
  w: 7 * DAY,
  week: 7 * DAY,
  M: 30 * DAY,
  month: 30 * DAY,
  q: 91 * DAY,
  quarter: 91 * DAY,
  y: 365 * DAY,
  year: 365 * DAY,
};

/** The usual length in milliseconds of `15m` or `month`. NaN for anything else. */
export function millisOf(interval: unknown): number {
  const [, count, unit] = /^(\d*)(\w+)$/.exec(typeof interval === 'string' ? interval : '') ?? [];
  return Number(count || 1) * UNITS[unit];
}

/** The width of the buckets of a `histogram` or a `date_histogram`, from its options. */
export function widthOf({ interval, fixed_interval, calendar_interval }: JsonObject): number {
  return Number(interval) || millisOf(fixed_interval ?? calendar_interval ?? interval);
}
