import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { bundleToBytes, viewBundle } from '../threads/bundle.ts';
import {
  rowsOfValues,
  summarize,
  type Codes,
  type Column,
  type ColumnSummary,
  type Encoding,
} from './column.ts';
import type { Dictionary } from './dictionary.ts';
import { kernel } from './kernel.ts';
import { decodeNumbers, encodeNumbers } from './numbers.ts';
import { pack, unpack, type Packed } from './packing.ts';
import { scratch } from './spares.ts';

interface StoredCodes extends Omit<Packed, 'words'> {
  /** Packed integers, or doubles as they are. */
  readonly words: Int32Array | Float64Array;
}

interface StoredColumn extends ColumnSummary, StoredCodes {
  readonly counts?: Uint8Array;
  readonly minors?: Uint8Array;
}

interface StoredDictionary {
  readonly terms: number;
  readonly lengths: Uint8Array;
  readonly bytes: Uint8Array;
  readonly compressed: boolean;
}

/** Setting zstd up costs more than it saves on fewer bytes. */
const WORTH_COMPRESSING = 4096;
const LEAST_CHUNK = 64;

const measureLengths = kernel((starts: Int32Array, lengths: Int32Array) => {
  for (let at = 0; at < lengths.length; at++) lengths[at] = starts[at + 1] - starts[at];
});

function lengthsToBytes(starts: Int32Array): Uint8Array {
  const lengths = scratch(Int32Array, starts.length - 1);
  measureLengths(starts, lengths);
  return bundleToBytes(pack(lengths));
}

function startsFromBytes(bytes: Uint8Array, count: number): Int32Array {
  const starts = new Int32Array(count + 1);
  starts.set(unpack(viewBundle<Packed>(bytes), count), 1);
  for (let at = 0; at < count; at++) starts[at + 1] += starts[at];
  return starts;
}

export function columnToBytes(column: Column): Uint8Array {
  const { codes, lows, highs, offsets, minors } = column;
  return bundleToBytes<StoredColumn>({
    ...summarize(column),
    ...(column.integral ? pack(codes, column) : { lows, highs, words: codes as Float64Array }),
    counts: offsets && lengthsToBytes(offsets),
    minors: minors && columnToBytes(encodeNumbers({ rows: minors.length, multi: false }, minors)),
  });
}

function readCodes({ lows, highs, words }: StoredCodes & Encoding, length: number): Codes {
  return words instanceof Float64Array ? words : unpack({ lows, highs, words }, length);
}

export function columnFromBytes(bytes: Uint8Array): Column {
  const stored = viewBundle<StoredColumn>(bytes);
  const { counts, minors, words: _words, ...rest } = stored;
  const offsets = counts && startsFromBytes(counts, stored.rows);
  return {
    ...rest,
    codes: readCodes(stored, stored.values),
    offsets,
    valueRows: offsets && rowsOfValues(offsets),
    minors: minors && decodeNumbers(columnFromBytes(minors)),
  };
}

export function dictionaryToBytes({ bytes, starts }: Dictionary): Uint8Array {
  const compressed = bytes.length >= WORTH_COMPRESSING;
  const options = { params: { [constants.ZSTD_c_compressionLevel]: 1 }, chunkSize: 2 ** 20 };
  return bundleToBytes<StoredDictionary>({
    terms: starts.length - 1,
    lengths: lengthsToBytes(starts),
    bytes: compressed ? zstdCompressSync(bytes, options) : bytes,
    compressed,
  });
}

export function dictionaryFromBytes(stored: Uint8Array): Dictionary {
  const { terms, lengths, bytes, compressed } = viewBundle<StoredDictionary>(stored);
  const starts = startsFromBytes(lengths, terms);
  const chunkSize = starts[terms] + LEAST_CHUNK;
  return { bytes: compressed ? zstdDecompressSync(bytes, { chunkSize }) : bytes, starts };
}
