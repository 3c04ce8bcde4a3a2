/** The powers of ten that a double holds exactly. */
export const POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

const SPLITTER = 2 ** 27 + 1;
const MARGIN = 2 ** -40;

/** What `product`, the rounded `a * b`, lacks of the true one. Dekker's method, which is exact. */
function productError(a: number, b: number, product: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/**
 * The double nearest to `(head * 10^tailDigits + tail) / 10^places`, where `head` has at most 15 digits and `tail`
 * at most 7. NaN when that lies too near the middle of two doubles to tell.
 */
export function nearestDouble(head: number, tail: number, tailDigits: number, places: number): number {
  const divisor = POWERS[places];
  if (tailDigits === 0) return head / divisor;
  const high = head * POWERS[tailDigits];
  const low = productError(head, POWERS[tailDigits], high) + tail;
  const quotient = high / divisor;
  const back = quotient * divisor;
  const correction = (high - back - productError(quotient, divisor, back) + low) / divisor;
  const nearest = quotient + correction * (1 + MARGIN);
  return nearest === quotient + correction * (1 - MARGIN) ? nearest : NaN;
}
