import { badRequest } from '../../protocol/errors.ts';
import { addMonths, civilDate, DAY, epochDay, floorMod, HOUR, MINUTE, SECOND, WEEK } from './calendar.ts';
import type { Zone } from './zone.ts';

/** Cuts time into buckets. A bucket's key is its first instant, in epoch milliseconds. */
export interface Rounding {
  round(millis: number): number;
  /** The key of the bucket after the one that holds `key`. */
  next(key: number): number;
  /** Set when the keys of all of [min, max] are `origin + k * step`; `origin` is the key of `min`. */
  uniformOver(min: number, max: number): { origin: number; step: number } | undefined;
  /** About how long one bucket is. */
  readonly approximateMillis: number;
}

export type CalendarUnit = 'second' | 'minute' | 'hour' | 'day' | 'week' | 'month' | 'quarter' | 'year';

/** Steps on a local clock, which has no gaps or overlaps. */
export interface LocalSteps {
  readonly length: number;
  /** Whether every step is exactly `length` long. */
  readonly even: boolean;
  floor(local: number): number;
  add(local: number, steps: number): number;
}

function evenSteps(length: number, origin = 0): LocalSteps {
  return {
    length,
    even: true,
    floor: (local) => local - floorMod(local - origin, length),
    add: (local, steps) => local + steps * length,
  };
}

function monthSteps(months: number): LocalSteps {
  return {
    length: (months * 365 * DAY) / 12,
    even: false,
    floor(local) {
      const { year, month } = civilDate(Math.floor(local / DAY));
      return epochDay(year, month - ((month - 1) % months), 1) * DAY;
    },
    add: (local, steps) => addMonths(Math.floor(local / DAY), steps * months) * DAY + floorMod(local, DAY),
  };
}

const FIRST_MONDAY = 4 * DAY;

export const CALENDAR_STEPS: Readonly<Record<CalendarUnit, LocalSteps>> = {
  second: evenSteps(SECOND),
  minute: evenSteps(MINUTE),
  hour: evenSteps(HOUR),
  day: evenSteps(DAY),
  week: evenSteps(WEEK, FIRST_MONDAY),
  month: monthSteps(1),
  quarter: monthSteps(3),
  year: monthSteps(12),
};

const SHORT_NAMES = new Map<string, CalendarUnit>([
  ['1s', 'second'],
  ['1m', 'minute'],
  ['1h', 'hour'],
  ['1d', 'day'],
  ['1w', 'week'],
  ['1M', 'month'],
  ['1q', 'quarter'],
  ['1y', 'year'],
]);

/** The unit that `1M` or `month` names, if it names one. */
export function calendarUnit(interval: string): CalendarUnit | undefined {
  return Object.hasOwn(CALENDAR_STEPS, interval) ? (interval as CalendarUnit) : SHORT_NAMES.get(interval);
}

type Keys = Pick<Rounding, 'round' | 'next'>;

/** Buckets of whole local days. One starts at its first midnight or, if that was skipped, when the gap ends. */
function midnightKeys(steps: LocalSteps, zone: Zone): Keys {
  const startOf = (millis: number) => steps.floor(millis + zone.offsetAt(millis));
  const firstInstant = (midnight: number) => {
    const instant = zone.toInstant(midnight);
    const { start, offset } = zone.spanAt(instant);
    return instant + offset === midnight ? instant : start;
  };
  return {
    round: (millis) => firstInstant(startOf(millis)),
    next: (key) => firstInstant(steps.add(startOf(key), 1)),
  };
}

/**
 * Buckets that start whenever the clock shows a multiple of the step, so twice in an overlap. A multiple that
 * a gap skips starts a bucket at the end of the gap if `keepSkipped`, and none otherwise.
 */
function clockKeys(steps: LocalSteps, zone: Zone, keepSkipped: boolean): Keys {
  function round(millis: number): number {
    const { start, offset } = zone.spanAt(millis);
    const local = steps.floor(millis + offset);
    if (local - offset >= start) return local - offset;
    return keepSkipped && local >= start + zone.offsetAt(start - 1) ? start : round(start - 1);
  }
  function next(key: number): number {
    const { end, offset } = zone.spanAt(key);
    const candidate = steps.add(steps.floor(key + offset), 1) - offset;
    if (candidate < end) return candidate;
    return round(end) === end ? end : next(end);
  }
  return { round, next };
}

/** A change of offset by whole steps, as for hours under daylight saving, moves no boundary. */
function keepsPhase(zone: Zone, step: number, from: number, to: number): boolean {
  let span = zone.spanAt(from - 1);
  const { offset } = span;
  for (let changes = 0; span.end <= to; changes++) {
    span = zone.spanAt(span.end);
    if ((span.offset - offset) % step !== 0 || changes > 1000) return false;
  }
  return true;
}

function shifted(keys: Keys, steps: LocalSteps, zone: Zone, offset: number): Rounding {
  return {
    approximateMillis: steps.length,
    round: (millis) => keys.round(millis - offset) + offset,
    next: (key) => keys.next(key - offset) + offset,
    uniformOver(min, max) {
      const first = keys.round(min - offset);
      if (!steps.even || !keepsPhase(zone, steps.length, first, max - offset)) return undefined;
      return { origin: first + offset, step: steps.length };
    },
  };
}

/** Rounds as `calendar_interval` does. `offset` moves every boundary by that many milliseconds. */
export function calendarRounding(interval: string, zone: Zone, offset = 0): Rounding {
  const unit = calendarUnit(interval);
  if (!unit) {
    throw badRequest(
      `the supplied interval [${interval}] could not be parsed as a calendar interval; use one of ` +
        `[${[...SHORT_NAMES].flat().join(', ')}], or [fixed_interval] for a multiple`,
    );
  }
  const steps = CALENDAR_STEPS[unit];
  const keys = steps.length >= DAY ? midnightKeys(steps, zone) : clockKeys(steps, zone, false);
  return shifted(keys, steps, zone, offset);
}

/** Rounds as `fixed_interval` does: to multiples of `millis` on the zone's clock. */
export function fixedRounding(millis: number, zone: Zone, offset = 0): Rounding {
  if (!(millis >= 1)) throw badRequest('zero or negative time interval not supported; the least is [1ms]');
  const steps = evenSteps(Math.floor(millis));
  return shifted(clockKeys(steps, zone, true), steps, zone, offset);
}
