import type { Cells } from '../../columns/cells.ts';

export const MINUS = 45;

/** Zero if each byte of a word is from 0 to 9. Otherwise its lowest bit lies in the first byte that is not. */
export const notDigits = (word: number) => (word | (word + 0x76767676)) & 0x80808080;

/** The number whose four digits are the bytes of a word, the lowest first. */
export function joinDigits(word: number): number {
  const pairs = (Math.imul(word, 10) + (word >>> 8)) & 0x00ff00ff;
  return (Math.imul(pairs, 100) + (pairs >>> 16)) & 0xffff;
}

/**
 * Reads cells into `values` for as long as they are integers of up to four digits, and returns where it stopped.
 * No branch depends on a cell's length or sign, which a processor cannot foresee. `signed` is 1 if a minus may
 * come first, and else 0. Four bytes must follow each cell.
 */
export function readSmallIntegers(
  view: DataView,
  { bounds, count }: Cells,
  from: number,
  signed: number,
  values: Float64Array,
): number {
  let cell = from;
  for (; cell < count; cell++) {
    const start = bounds[2 * cell];
    const size = (bounds[2 * cell + 1] - start) | 0;
    const negative = (((view.getUint8(start) ^ MINUS) - 1) >>> 31) & signed;
    const length = (size - negative) | 0;
    const word = view.getInt32(start + negative, true) ^ 0x30303030;
    const digits = word << (32 - 8 * length);
    const isPadded = ((word & 255) - 1) & (1 - size);
    if (((length - 1) | (4 - length) | isPadded) < 0 || notDigits(digits) !== 0) break;
    values[cell] = ((joinDigits(digits) ^ (0 - negative)) + negative) | 0;
  }
  return cell;
}
