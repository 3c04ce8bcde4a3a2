import { codeBounds, decode, startOf, type Codes, type Column } from '../columns/column.ts';
import { firstWhere } from '../columns/dictionary.ts';
import { kernel } from '../columns/kernel.ts';
import { isConsecutive } from '../columns/runs.ts';
import { comparePairs, type Pair } from '../mapping/field.ts';
import { allocateWhilePinned } from '../threads/cache.ts';
import { mayTake } from '../threads/shortcuts.ts';
import { ALL, keeping, NONE } from './matchers.ts';
import type { Matcher } from './query.ts';

/**
 * Keeps the documents with a code from `low` to `high`, or given a table, with a code for which that holds 1.
 * Unless matches are rare, each document is written and then counted or not: a branch that goes either way at
 * random costs ten times as much.
 */
const keepCodes = kernel(
  (
    codes: Codes,
    offsets: Int32Array | undefined,
    docs: Int32Array,
    dense: boolean,
    narrow: boolean,
    rare: boolean,
    low: number,
    high: number,
    table: Uint8Array | undefined,
    kept: Int32Array,
  ) => {
    const first = docs[0];
    const least = low | 0;
    const span = (high - low) | 0;
    let count = 0;
    for (let at = 0; at < docs.length; at++) {
      const doc = dense ? (first + at) | 0 : docs[at];
      let position = offsets === undefined ? doc : offsets[doc];
      let found = 0;
      do {
        if (offsets !== undefined && position === offsets[doc + 1]) break;
        const code = codes[position++];
        if (table !== undefined) found |= table[code];
        else if (narrow) found |= +((code - least) >>> 0 <= span >>> 0);
        else found |= +(code >= low) & +(code <= high);
      } while (offsets !== undefined);
      if (rare && found === 0) continue;
      kept[count] = doc;
      count = (count + found) | 0;
    }
    return count;
  },
);

/** Under one match in this many, a branch is predicted well enough to pay. */
const RARE = 64;

/** Matches rows with a code from `low` to `high` inclusive, for which `table`, if given, also holds 1. */
export function matchCodes(column: Column, least: number, most: number, table?: Uint8Array): Matcher {
  const { codes, offsets } = column;
  const [low, high] = [Math.max(least, column.low), Math.min(most, column.high)];
  const takesAll = (from: number, to: number) => !offsets && !table && low <= from && to <= high;
  if (!(low <= high)) return NONE;
  if (takesAll(column.low, column.high)) return ALL;
  const narrow = !(codes instanceof Float64Array);
  let rare = false;
  const trustsBounds = mayTake('block bounds');
  return keeping((docs, kept) => {
    const [from, to] = codeBounds(
      column,
      startOf(column, docs[0]),
      startOf(column, docs[docs.length - 1] + 1) - 1,
    );
    if (trustsBounds && (to < low || high < from)) return 0;
    if (trustsBounds && takesAll(from, to)) return docs.length;
    const count = keepCodes(codes, offsets, docs, isConsecutive(docs), narrow, rare, low, high, table, kept);
    rare = count * RARE < docs.length;
    return count;
  });
}

/** A table this large still fits the processor's cache. */
const MOST_TABLE = 2 ** 22;

/** Matches rows with any of the codes, which are integers within the column's bounds. */
export function matchCodeList(column: Column, codes: readonly number[] | Int32Array): Matcher {
  let [low, high, isRun] = [Infinity, -Infinity, true];
  for (const code of codes) {
    isRun &&= low > high || code === high + 1;
    [low, high] = [Math.min(low, code), Math.max(high, code)];
  }
  if (isRun) return matchCodes(column, low, high);
  if (column.high >= Math.max(MOST_TABLE, column.values)) {
    const wanted = new Set(codes);
    return matchWhere(column, (position) => wanted.has(column.codes[position]));
  }
  const table = allocateWhilePinned(Uint8Array, column.high + 1);
  for (const code of codes) table[code] = 1;
  return matchCodes(column, low, high, table);
}

/** Matches rows with a value at whose position `test` holds. The general case, and the slowest. */
export function matchWhere(column: Column, test: (position: number) => boolean): Matcher {
  return keeping((docs, kept) => {
    let count = 0;
    for (const doc of docs) {
      let position = startOf(column, doc);
      const end = startOf(column, doc + 1);
      while (position < end && !test(position)) position++;
      if (position < end) kept[count++] = doc;
    }
    return count;
  });
}

/** One end of a range. */
export interface Bound<Value> {
  readonly value: Value;
  readonly inclusive: boolean;
}

export const pairAt = (column: Column, position: number): Pair => [
  decode(column, column.codes[position]),
  column.minors?.[position] ?? 0,
];

/** The double next to `value` on the side of `direction`. */
function nextDouble(value: number, direction: 1 | -1): number {
  if (value === 0) return direction * Number.MIN_VALUE;
  const bits = new BigInt64Array(Float64Array.of(value).buffer);
  bits[0] += BigInt(direction * Math.sign(value));
  return new Float64Array(bits.buffer)[0];
}

/** Whether `value` lies on the inner side of a lower (1) or upper (-1) bound. */
function within(value: Pair, bound: Bound<Pair> | undefined, side: 1 | -1): boolean {
  const order = bound ? side * comparePairs(value, bound.value) : 1;
  return order > 0 || (order === 0 && bound!.inclusive);
}

/** The least and greatest code whose number lies in the range. The column has no minors. */
function codesBetween(
  column: Column,
  from: Bound<Pair> | undefined,
  to: Bound<Pair> | undefined,
): [number, number] {
  if (column.integral) {
    const passes = (bound: typeof from, side: 1 | -1) => (code: number) =>
      within([decode(column, code), 0], bound, side);
    const underTop = passes(to, -1);
    return [
      firstWhere(0, column.high + 1, passes(from, 1)),
      firstWhere(0, column.high + 1, (code) => !underTop(code)) - 1,
    ];
  }
  const edge = (bound: typeof from, side: 1 | -1) => {
    if (!bound) return -side * Infinity;
    return within([bound.value[0], 0], bound, side) ? bound.value[0] : nextDouble(bound.value[0], side);
  };
  return [edge(from, 1), edge(to, -1)];
}

export function matchNumberRange(column: Column, from?: Bound<Pair>, to?: Bound<Pair>): Matcher {
  if (!column.minors) return matchCodes(column, ...codesBetween(column, from, to));
  const widened = (bound: typeof from) => bound && { value: [bound.value[0], 0] as const, inclusive: true };
  const nearly = matchCodes(column, ...codesBetween(column, widened(from), widened(to)));
  const exactly = matchWhere(column, (position) => {
    const value = pairAt(column, position);
    return within(value, from, 1) && within(value, to, -1);
  });
  return {
    ...exactly,
    select(docs) {
      const candidates = nearly.select(docs);
      return candidates.length === 0 ? candidates : exactly.select(candidates);
    },
  };
}

export function matchNumberList(column: Column, values: readonly Pair[]): Matcher {
  if (column.integral && !column.minors) {
    const { base, step, scale } = column;
    const codes = values.flatMap(([value, minor]) => {
      const code = Math.round((value * scale - base) / step);
      return minor === 0 && code >= 0 && code <= column.high && decode(column, code) === value ? [code] : [];
    });
    return matchCodeList(column, codes);
  }
  const minorsOf = Map.groupBy(values, ([major]) => major);
  return matchWhere(column, (position) => {
    const candidates = minorsOf.get(decode(column, column.codes[position]));
    return candidates?.some(([, minor]) => minor === (column.minors?.[position] ?? 0)) ?? false;
  });
}
