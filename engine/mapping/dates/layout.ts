import type { Zone } from './zone.ts';

/** An instant as whole epoch milliseconds, rounded down, and the nanoseconds after them (0 to 999,999). */
export interface Instant {
  millis: number;
  nanos: number;
}

/** One way of writing an instant: one of the alternatives of a date format. */
export interface Layout {
  /** Fills `into` if all of `text` matches. `zone` serves text that names none. */
  read(text: string, zone: Zone, roundUp: boolean, into: Instant): boolean;
  write(instant: Instant, zone: Zone): string;
}

const NANOS_IN_MILLI = 1_000_000n;

export function toNanos({ millis, nanos }: Instant): bigint {
  return BigInt(millis) * NANOS_IN_MILLI + BigInt(nanos);
}

export function fromNanos(total: bigint): Instant {
  const nanos = ((total % NANOS_IN_MILLI) + NANOS_IN_MILLI) % NANOS_IN_MILLI;
  return { millis: Number((total - nanos) / NANOS_IN_MILLI), nanos: Number(nanos) };
}

/** The digit at `index`, or NaN for any other character and past the end. */
export function digitAt(text: string, index: number): number {
  const digit = index < text.length ? text.charCodeAt(index) - 48 : -1;
  return digit >= 0 && digit <= 9 ? digit : NaN;
}
