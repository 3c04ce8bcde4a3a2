/** A text's length in one byte, as Lucene keeps it: exact under 40, and then with four significant bits. */

const EXACT = 24;

export function normOf(length: number): number {
  const rest = length - EXACT;
  if (rest < 8) return length;
  const shift = 28 - Math.clz32(rest);
  return EXACT + (((shift + 1) << 3) | ((rest >>> shift) & 7));
}

/** The least length that has this norm. */
export function lengthOf(norm: number): number {
  const rest = norm - EXACT;
  return rest < 8 ? norm : EXACT + (8 | (rest & 7)) * 2 ** ((rest >>> 3) - 1);
}
