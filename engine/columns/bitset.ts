/** Bit `n` is bit `n % 32` of word `n / 32`. */
export type Bitset = Int32Array;

export const wordsFor = (bits: number) => Math.ceil(bits / 32);

export const hasBit = (bits: Bitset, n: number) => ((bits[n >>> 5] >>> n) & 1) === 1;

export function setBit(bits: Bitset, n: number): void {
  bits[n >>> 5] |= 1 << n;
}

export function clearBit(bits: Bitset, n: number): void {
  bits[n >>> 5] &= ~(1 << n);
}

export function fullBitset(length: number): Bitset {
  const bits = new Int32Array(wordsFor(length)).fill(-1);
  if (length % 32 !== 0) bits[bits.length - 1] = ~(-1 << length);
  return bits;
}

export function countBits(bits: Bitset, firstWord = 0, endWord = bits.length): number {
  let count = 0;
  for (let at = firstWord; at < endWord; at++) {
    const pairs = (bits[at] - ((bits[at] >>> 1) & 0x55555555)) | 0;
    const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
    count += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}
