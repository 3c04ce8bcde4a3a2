import {
  addInterval,
  clockLabel,
  inZone,
  lengthOf,
  monthName,
  UNIT_LENGTHS,
  type Interval,
  type TimeUnit,
} from '../format/dates.ts';
import { boundNumber, briefNumber } from '../format/numbers.ts';
import { multiples, roundStep, type Extent } from './scale.ts';

export interface Tick {
  readonly at: number;
  /** A second line names the larger unit, where it changes. */
  readonly label: string;
}

const every = (unit: TimeUnit, counts: number[]) => counts.map((count) => ({ count, unit }));

const TIME_STEPS: Interval[] = [
  ...every('millisecond', [1, 5, 10, 50, 100, 250, 500]),
  ...every('second', [1, 2, 5, 10, 15, 30]),
  ...every('minute', [1, 2, 5, 10, 15, 30]),
  ...every('hour', [1, 2, 3, 6, 12]),
  ...every('day', [1, 2]),
  ...every('week', [1, 2]),
  ...every('month', [1, 2, 3, 6]),
  ...every('year', [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000, 100_000]),
];

/** At most about `count` round numbers, on the bounds of buckets of `width` where that reads as well. */
export function numberTicks([from, to]: Extent, count: number, width: number): Tick[] {
  const bounded = width > 0 && (to - from) / width <= count;
  const step = bounded
    ? width
    : roundStep(Math.max((to - from) / count, Math.abs(to) * 1e-14), Number.isInteger(width) && width > 0);
  const places = bounded
    ? multiples(0, Math.round((to - from) / step), step).map((offset) => from + offset)
    : multiples(Math.ceil(from / step - 1e-9), Math.floor(to / step + 1e-9), step);
  const write = (at: number) =>
    step >= 5000 && !bounded ? briefNumber(at, step) : boundNumber(Math.abs(at) < step / 1e9 ? 0 : at);
  return places.map((at) => ({ at, label: write(at) }));
}

function firstTick(instant: number, { count, unit }: Interval, zone: string): number {
  const time = inZone(instant, zone);
  const day = time.startOfDay();
  switch (unit) {
    case 'year':
      return day.with({ year: Math.ceil(time.year / count) * count, month: 1, day: 1 }).epochMilliseconds;
    case 'month':
      return day.with({ month: time.month - ((time.month - 1) % count), day: 1 }).epochMilliseconds;
    case 'week':
      return day.subtract({ days: time.dayOfWeek - 1 }).epochMilliseconds;
    case 'day':
      return day.epochMilliseconds;
    default:
      return time.round({ smallestUnit: unit as 'hour', roundingIncrement: count, roundingMode: 'floor' })
        .epochMilliseconds;
  }
}

function timeLabel(time: Temporal.ZonedDateTime, unit: TimeUnit): [label: string, context: string] {
  const year = String(time.year);
  const day = `${monthName(time)} ${time.day}`;
  if (unit === 'year') return [year, ''];
  if (unit === 'quarter') return [`Q${Math.ceil(time.month / 3)}`, year];
  if (unit === 'month') return [monthName(time), year];
  return UNIT_LENGTHS[unit] >= UNIT_LENGTHS.day ? [day, year] : [clockLabel(time), `${day}, ${year}`];
}

/** At most about `count` round times in `zone`, no closer than buckets of `width` are. */
export function timeTicks([from, to]: Extent, count: number, width: number, zone: string): Tick[] {
  // Months differ in length, so a bucket may be a little longer than its step.
  const least = Math.max((to - from) / count, width * 0.9);
  const step =
    TIME_STEPS.find((interval) => lengthOf(interval) >= least) ?? TIME_STEPS[TIME_STEPS.length - 1];
  const ticks: Tick[] = [];
  let said = '';
  // Where each bucket is one day, month, quarter or year, its name stands under its middle.
  const isQuarter = step.unit === 'month' && step.count === 3;
  const named =
    (step.count === 1 || isQuarter) &&
    lengthOf(step) >= UNIT_LENGTHS.day &&
    Math.abs(width / lengthOf(step) - 1) < 0.1;
  for (let at = firstTick(from, step, zone); at < to; at = addInterval(at, step, zone)) {
    if (at < from) continue;
    const [label, context] = timeLabel(inZone(at, zone), named && isQuarter ? 'quarter' : step.unit);
    const place = named ? (at + addInterval(at, step, zone)) / 2 : at;
    if (place > to) break;
    ticks.push({ at: place, label: context === said ? label : `${label}\n${context}` });
    said = context;
  }
  return ticks.length > 0 ? ticks : [{ at: from, label: timeLabel(inZone(from, zone), 'day').join('\n') }];
}
