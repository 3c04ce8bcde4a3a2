import { DAY, daysInMonth, epochDay, HOUR, MINUTE, SECOND } from './calendar.ts';
import { digitAt, type Instant, type Layout } from './layout.ts';
import { LARGEST_OFFSET, type Zone } from './zone.ts';

const SECONDS_END = '2020-01-31T23:59:59'.length;

const pairAt = (text: string, at: number) => digitAt(text, at) * 10 + digitAt(text, at + 1);

/** Local milliseconds of the date and time that start the text, or NaN. */
function clockOf(text: string): number {
  if (text[4] !== '-' || text[7] !== '-' || text[10] !== 'T' || text[13] !== ':' || text[16] !== ':')
    return NaN;
  const year = pairAt(text, 0) * 100 + pairAt(text, 2);
  const month = pairAt(text, 5);
  const day = pairAt(text, 8);
  const hour = pairAt(text, 11);
  const minute = pairAt(text, 14);
  const second = pairAt(text, 17);
  const isDate = year >= 0 && month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month);
  if (!(isDate && hour < 24 && minute < 60 && second < 60)) return NaN;
  return epochDay(year, month, day) * DAY + hour * HOUR + minute * MINUTE + second * SECOND;
}

/** The `Z` or `+01:00` that ends the text, or NaN. */
function offsetOf(text: string, at: number): number {
  const sign = text[at];
  if (sign === 'Z') return at + 1 === text.length ? 0 : NaN;
  if ((sign !== '+' && sign !== '-') || at + 6 !== text.length || text[at + 3] !== ':') return NaN;
  const minutes = pairAt(text, at + 4);
  const size = pairAt(text, at + 1) * HOUR + minutes * MINUTE;
  if (!(minutes < 60 && size <= LARGEST_OFFSET)) return NaN;
  return sign === '-' ? -size : size;
}

function readTimestamp(text: string, zone: Zone, into: Instant): boolean {
  const clock = text.length < SECONDS_END ? NaN : clockOf(text);
  if (Number.isNaN(clock)) return false;
  let at = SECONDS_END;
  let nano = 0;
  if (at < text.length && text[at] === '.' && digitAt(text, at + 1) >= 0) {
    at++;
    for (let scale = 1e8; scale >= 1 && digitAt(text, at) >= 0; scale /= 10)
      nano += digitAt(text, at++) * scale;
  }
  const local = clock + Math.floor(nano / 1e6);
  into.millis = at === text.length ? zone.toInstant(local) : local - offsetOf(text, at);
  into.nanos = nano % 1e6;
  return !Number.isNaN(into.millis);
}

/** Most data is whole ISO 8601 timestamps, which fixed places read several times faster than a pattern does. */
export function withTimestampShortcut(layout: Layout): Layout {
  return {
    ...layout,
    read: (text, zone, roundUp, into) =>
      (!roundUp && readTimestamp(text, zone, into)) || layout.read(text, zone, roundUp, into),
  };
}
