import { BLOCK, DOUBLES, rowSpan, type Codes, type Column, type Encoding } from '../columns/column.ts';
import { kernel } from '../columns/kernel.ts';
import { consecutive, isConsecutive, Scratch } from '../columns/runs.ts';
import type { Batch } from './batch.ts';
import { Spreader } from './spreading.ts';

/** A batch with one entry for each value: entry `i` is `codes[positions[i]]`, of `docs[i]`, for `owners[i]`. */
export interface Entries extends Batch {
  readonly codes: Codes;
  readonly positions: Int32Array;
  readonly encoding: Encoding;
  /** By position, as the codes are. */
  readonly minors: Float64Array | undefined;
  /** Whether a document may have several entries. They are adjacent, and numbers are in ascending order. */
  readonly multi: boolean;
  /** Where the codes come from, unless a script made them. */
  readonly column: Column | undefined;
}

/** The block of rows of which the entries are all the values, and for one owner; or -1. */
export function wholeBlock(
  entries: Pick<Entries, 'column' | 'codes' | 'docs' | 'positions' | 'uniform'>,
): number {
  const { column, codes, docs, positions, uniform } = entries;
  if (!uniform || codes !== column?.codes || !isConsecutive(positions)) return -1;
  const block = Math.floor(docs[0] / BLOCK);
  const [start, end] = rowSpan(column, block);
  return positions[0] === start && positions.length === end - start ? block : -1;
}

/** Reads a column's values for one batch after another. */
export class EntryReader {
  readonly #spreader = new Spreader();

  /** Undefined when none of the documents has a value. */
  read(batch: Batch, column: Column): Entries | undefined {
    const { segment, uniform } = batch;
    const { codes, offsets, valueRows, minors, multi } = column;
    const { docs, owners, positions } = offsets
      ? this.#spreader.spread(batch, { offsets, rows: valueRows!, multi })
      : { docs: batch.docs, owners: batch.owners, positions: batch.docs };
    if (docs.length === 0) return undefined;
    return { segment, docs, owners, uniform, codes, positions, encoding: column, minors, multi, column };
  }
}

/** Entries whose values were worked out for this batch alone, one for each of `batch.docs`. */
export function computedEntries(batch: Batch, codes: Codes, multi: boolean, encoding = DOUBLES): Entries {
  const { segment, docs, owners, uniform } = batch;
  const positions = consecutive(0, docs.length);
  return {
    segment,
    docs,
    owners,
    uniform,
    codes,
    positions,
    encoding,
    minors: undefined,
    multi,
    column: undefined,
  };
}

const decodeEntries = kernel(
  (
    codes: Codes,
    positions: Int32Array,
    base: number,
    step: number,
    scale: number,
    scaled: boolean,
    out: Float64Array,
  ) => {
    for (let at = 0; at < out.length; at++) {
      const value = base + codes[positions[at]] * step;
      out[at] = scaled ? value / scale : value;
    }
  },
);

/** Turns entries into plain numbers, for kinds that have no use for the codes. */
export class NumberDecoder {
  readonly #numbers = new Scratch(Float64Array);

  /** One number for each entry, read-only and valid until the next call. */
  decode({ codes, positions, encoding: { base, step, scale, integral } }: Entries): Float64Array {
    if (!integral && isConsecutive(positions)) {
      return codes.subarray(positions[0], positions[0] + positions.length) as Float64Array;
    }
    const numbers = this.#numbers.take(positions.length);
    decodeEntries(codes, positions, base, step, scale, scale !== 1, numbers);
    return numbers;
  }
}
