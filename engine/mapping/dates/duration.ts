import { badRequest } from '../../protocol/errors.ts';
import { DAY, HOUR, MINUTE, SECOND } from './calendar.ts';

const MILLIS_IN: Readonly<Record<string, number>> = { d: DAY, h: HOUR, m: MINUTE, s: SECOND, ms: 1 };
const PARTS_OF_A_MILLI: Readonly<Record<string, number>> = { micros: 1e3, nanos: 1e6 };
const DURATION = /^\+?(\d*\.?\d+)\s*(nanos|micros|ms|s|m|h|d)$/;

/** `30s` or `500ms` in milliseconds, with a fraction for `micros` and `nanos`. `0` and `-1` need no unit. */
export function parseDuration(text: string): number {
  const trimmed = text.trim();
  if (/^(0+|-0*1)$/.test(trimmed)) return Number(trimmed);
  // Units ignore case, except that a capital M would be taken for months.
  const match = trimmed.endsWith('M') ? null : DURATION.exec(trimmed.toLowerCase());
  if (!match) {
    throw badRequest(
      `failed to parse [${text}] as a time value: expected a whole number and one of the units [d, h, m, s, ms, micros, nanos]`,
    );
  }
  const [, amount, unit] = match;
  if (amount.includes('.')) {
    throw badRequest(
      `failed to parse [${text}], fractional time values are not supported; use a smaller unit`,
    );
  }
  return unit in MILLIS_IN ? Number(amount) * MILLIS_IN[unit] : Number(amount) / PARTS_OF_A_MILLI[unit];
}

/** A duration that may be negative, such as the offsets `+6h` and `-1d`. */
export function parseSignedDuration(text: string): number {
  return text.startsWith('-') ? 0 - parseDuration(text.slice(1)) : parseDuration(text);
}
