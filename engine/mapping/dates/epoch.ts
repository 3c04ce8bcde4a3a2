import { fromNanos, toNanos, type Layout } from './layout.ts';

const WHOLE = /^-?\d{1,16}$/;
const DECIMAL = /^(-?\d{1,16})\.(\d*)$/;

/** A count since 1970 of units of `10 ** places` nanoseconds, with an optional fraction. */
function epochLayout(places: number): Layout {
  const unitMillis = 10 ** (places - 6);
  return {
    read(text, _zone, roundUp, into) {
      if (WHOLE.test(text)) {
        into.millis = Number(text) * unitMillis + (roundUp ? unitMillis - 1 : 0);
        into.nanos = roundUp ? 999_999 : 0;
      } else {
        const match = DECIMAL.exec(text);
        if (!match || match[2].length > places) return false;
        Object.assign(into, fromNanos(BigInt(match[1] + match[2].padEnd(places, '0'))));
      }
      return Number.isSafeInteger(into.millis);
    },
    write(instant) {
      if (instant.nanos === 0 && instant.millis % unitMillis === 0)
        return String(instant.millis / unitMillis);
      const nanos = toNanos(instant);
      const digits = String(nanos < 0n ? -nanos : nanos).padStart(places + 1, '0');
      return `${nanos < 0n ? '-' : ''}${digits.slice(0, -places)}.${digits.slice(-places).replace(/0+$/, '')}`;
    },
  };
}

export const EPOCH_MILLIS = epochLayout(6);
export const EPOCH_SECOND = epochLayout(9);
