import { BLOCK, blockBounds, codesFor, type Codes } from './column.ts';
import { kernel } from './kernel.ts';
import { scratch } from './spares.ts';

/** Integer codes as they are stored: each block's distances from its least code, in as few bits as they need. */
export interface Packed {
  readonly lows: Float64Array;
  readonly highs: Float64Array;
  readonly words: Int32Array;
}

/** JavaScript shifts 32 bits, so a wider block is packed as two planes: this many low bits, then the rest. */
const PLANE_BITS = 30;

const bitsFor = (span: number): number =>
  span < 2 ** 32 ? 32 - Math.clz32(span) : 32 + bitsFor(span / 2 ** 32);

interface Plane {
  readonly block: number;
  readonly bits: number;
  /** What its lowest bit is worth. */
  readonly unit: number;
  readonly firstWord: number;
}

function planesOf(
  { lows, highs }: Omit<Packed, 'words'>,
  length: number,
): { planes: Plane[]; words: number } {
  const planes: Plane[] = [];
  let words = 0;
  for (let block = 0; block < lows.length; block++) {
    const bits = bitsFor(highs[block] - lows[block]);
    for (let done = 0; done < bits; done += PLANE_BITS) {
      const plane = { block, bits: Math.min(PLANE_BITS, bits - done), unit: 2 ** done, firstWord: words };
      planes.push(plane);
      words += Math.ceil((plane.bits * Math.min(BLOCK, length - block * BLOCK)) / 32);
    }
  }
  return { planes, words };
}

const packPlane = kernel(
  (
    codes: Codes,
    low: number,
    bits: number,
    unit: number,
    upper: boolean,
    words: Int32Array,
    first: number,
  ) => {
    const mask = (1 << bits) - 1;
    let next = first;
    let word = 0;
    let used = 0;
    for (let at = 0; at < codes.length; at++) {
      const value = (upper ? (codes[at] - low) / unit : (codes[at] | 0) - (low | 0)) & mask;
      // Stored in each round, since code after the loop would throw V8 out of its compiled form in every call.
      words[next] = word |= value << used;
      used += bits;
      if (used >= 32) {
        used -= 32;
        words[++next] = word = (value >>> (bits - used)) | 0;
      }
    }
  },
);

const unpackPlane = kernel(
  (codes: Codes, bits: number, unit: number, upper: boolean, words: Int32Array, first: number) => {
    const mask = (1 << bits) - 1;
    for (let at = 0, bit = 0; at < codes.length; at++, bit += bits) {
      const word = first + (bit >>> 5);
      // Shifting twice makes a shift by 32 come out as 0.
      const value = ((words[word] >>> bit) | ((words[word + 1] << 1) << ~bit)) & mask;
      codes[at] += upper ? value * unit : value;
    }
  },
);

const blockOf = (codes: Codes, block: number) => codes.subarray(block * BLOCK, (block + 1) * BLOCK);

export function pack(codes: Codes, bounds = blockBounds(codes)): Packed {
  const { planes, words: length } = planesOf(bounds, codes.length);
  // One spare word, since unpacking always reads two.
  const words = scratch(Int32Array, length + 1);
  for (const { block, bits, unit, firstWord } of planes) {
    packPlane(blockOf(codes, block), bounds.lows[block], bits, unit, unit > 1, words, firstWord);
  }
  return { lows: bounds.lows, highs: bounds.highs, words };
}

export function unpack(packed: Packed, length: number): Codes {
  const codes = codesFor(
    packed.highs.reduce((a, b) => Math.max(a, b), 0),
    length,
  );
  for (const [block, low] of packed.lows.entries()) if (low !== 0) blockOf(codes, block).fill(low);
  for (const { block, bits, unit, firstWord } of planesOf(packed, length).planes) {
    unpackPlane(blockOf(codes, block), bits, unit, unit > 1, packed.words, firstWord);
  }
  return codes;
}
