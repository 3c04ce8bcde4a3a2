import { badRequest } from '../../protocol/errors.ts';
import { DAY, HOUR, MINUTE, SECOND } from './calendar.ts';

/** The instants from `start` up to `end` over which a zone keeps one offset. All are milliseconds. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly offset: number;
}

/** A time zone. *Local* milliseconds are an instant plus its offset: what the clocks there show. */
export interface Zone {
  readonly id: string;
  /** In milliseconds, for a zone whose offset never changes. */
  readonly fixedOffset: number | undefined;
  offsetAt(millis: number): number;
  spanAt(millis: number): Span;
  /** As in Java, a repeated time is its first occurrence, and a skipped one moves on by the gap's length. */
  toInstant(localMillis: number): number;
}

class FixedZone implements Zone {
  readonly id: string;
  readonly fixedOffset: number;
  readonly #always: Span;

  constructor(id: string, offset: number) {
    this.id = id;
    this.fixedOffset = offset;
    this.#always = { start: -Infinity, end: Infinity, offset };
  }

  offsetAt(): number {
    return this.fixedOffset;
  }

  spanAt(): Span {
    return this.#always;
  }

  toInstant(localMillis: number): number {
    return localMillis - this.fixedOffset;
  }
}

/** Temporal's range, less a margin. Beyond it a zone keeps the offset that it had there. */
const FARTHEST = 8.6e15;

/** Asks Temporal once for each span that is met, and keeps the spans in order. */
class RegionZone implements Zone {
  readonly id: string;
  readonly fixedOffset = undefined;
  readonly #spans: Span[] = [];
  #latest: Span = { start: 0, end: 0, offset: 0 };

  constructor(id: string) {
    this.id = id;
  }

  offsetAt(millis: number): number {
    return this.spanAt(millis).offset;
  }

  spanAt(millis: number): Span {
    if (millis >= this.#latest.start && millis < this.#latest.end) return this.#latest;
    const spans = this.#spans;
    let low = 0;
    for (let high = spans.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (spans[middle].end <= millis) low = middle + 1;
      else high = middle;
    }
    if (low === spans.length || spans[low].start > millis) spans.splice(low, 0, this.#lookUp(millis));
    return (this.#latest = spans[low]);
  }

  toInstant(localMillis: number): number {
    let span = this.spanAt(localMillis - DAY);
    while (localMillis - span.offset >= span.end) {
      const next = this.spanAt(span.end);
      if (localMillis - next.offset < next.start) break;
      span = next;
    }
    return localMillis - span.offset;
  }

  #lookUp(millis: number): Span {
    const inRange = Math.max(-FARTHEST, Math.min(FARTHEST, Math.floor(millis)));
    const time = Temporal.Instant.fromEpochMilliseconds(inRange).toZonedDateTimeISO(this.id);
    const start = time.add({ milliseconds: 1 }).getTimeZoneTransition('previous')?.epochMilliseconds;
    const end = time.getTimeZoneTransition('next')?.epochMilliseconds ?? Infinity;
    return {
      start: start ?? -Infinity,
      end: end > FARTHEST ? Infinity : end,
      offset: time.offsetNanoseconds / 1e6,
    };
  }
}

export const UTC: Zone = new FixedZone('Z', 0);

/** `+01:00`, with seconds only if there are any. */
export function formatOffset(offset: number): string {
  const size = Math.abs(offset);
  const parts = [size / HOUR, (size % HOUR) / MINUTE, (size % MINUTE) / SECOND].map(Math.floor);
  if (parts[2] === 0) parts.pop();
  return (offset < 0 ? '-' : '+') + parts.map((part) => String(part).padStart(2, '0')).join(':');
}

export const LARGEST_OFFSET = 18 * HOUR;

const OFFSET_ID = /^(UTC|GMT|UT)?(?:([+-])(\d\d?)(?::?([0-5]\d)(?::?([0-5]\d))?)?)?$/;

function createZone(id: string): Zone | undefined {
  const match = id === '' ? null : OFFSET_ID.exec(id);
  if (match) {
    const [, prefix = '', sign = '+', hours = 0, minutes = 0, seconds = 0] = match;
    const size = Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND;
    if (size === 0) return prefix ? new FixedZone(prefix, 0) : UTC;
    const offset = sign === '-' ? -size : size;
    return size > LARGEST_OFFSET ? undefined : new FixedZone(prefix + formatOffset(offset), offset);
  }
  if (!/^[a-z][\w/+-]*$/i.test(id)) return undefined;
  try {
    const region = new RegionZone(new Temporal.ZonedDateTime(0n, id).timeZoneId);
    const { start, end, offset } = region.spanAt(0);
    return start === -Infinity && end === Infinity ? new FixedZone(region.id, offset) : region;
  } catch {
    return undefined;
  }
}

const zones = new Map([['Z', UTC]]);

/** The zone with an IANA name or an offset such as `+01:00`, `-0800`, `+1` or `GMT+2`, if there is one. */
export function findZone(id: string): Zone | undefined {
  let zone = zones.get(id);
  if (!zone && (zone = createZone(id))) zones.set(id, zone);
  return zone;
}

/** As `findZone`, but no id is UTC and an unknown one is a 400. */
export function timeZone(id: string | undefined): Zone {
  const zone = id === undefined ? UTC : findZone(id);
  if (zone) return zone;
  throw badRequest(
    `unknown time zone [${id}]; use a name such as [Europe/Paris] or an offset such as [+01:00]`,
  );
}
