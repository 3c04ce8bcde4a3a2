import { derivedFrom } from '../threads/cache.ts';
import { BLOCK, rowSpan, type Codes, type Column } from './column.ts';
import { kernel } from './kernel.ts';

/** How often each code occurs in each block of rows. Block `b` has the pairs from `starts[b]` up to `starts[b + 1]`. */
export interface Tallies {
  readonly starts: Int32Array;
  readonly codes: Uint16Array;
  readonly counts: Int32Array;
}

/** With more pairs than this for each value, counting the values themselves is about as quick. */
const MOST_PAIRS = 0.5;

/** Counts codes into `counts`, and appends each to `met` as it first occurs, with no branch. */
const countCodes = kernel((codes: Codes, counts: Int32Array, met: Uint16Array, from: number) => {
  let next = from;
  for (let at = 0; at < codes.length; at++) {
    const code = codes[at];
    met[next] = code;
    next = (next + ((counts[code]++ - 1) >>> 31)) | 0;
  }
  return next;
});

const takeCounts = kernel((met: Uint16Array, counts: Int32Array, taken: Int32Array) => {
  for (let at = 0; at < met.length; at++) {
    taken[at] = counts[met[at]];
    counts[met[at]] = 0;
  }
});

function tally(column: Column): Partial<Tallies> {
  const starts = new Int32Array(Math.ceil(column.rows / BLOCK) + 1);
  const room = Math.min(column.values, (starts.length - 1) * (column.high + 1)) + 1;
  const [codes, counts] = [new Uint16Array(room), new Int32Array(room)];
  const running = new Int32Array(column.high + 1);
  for (let block = 0; block + 1 < starts.length; block++) {
    const [first, end] = rowSpan(column, block);
    const from = starts[block];
    const to = (starts[block + 1] = countCodes(column.codes.subarray(first, end), running, codes, from));
    if (to > MOST_PAIRS * Math.max(end, BLOCK)) return {};
    takeCounts(codes.subarray(from, to), running, counts.subarray(from, to));
  }
  const pairs = starts[starts.length - 1];
  return { starts, codes: codes.subarray(0, pairs), counts: counts.subarray(0, pairs) };
}

/** Undefined where the codes are too varied for it to pay. Valid within one `pinning`. */
export function talliesOf(column: Column): Tallies | undefined {
  if (column.codes.BYTES_PER_ELEMENT > 2) return undefined;
  const tallies = derivedFrom(column, 'tallies', () => tally(column));
  return tallies?.starts && (tallies as Tallies);
}
