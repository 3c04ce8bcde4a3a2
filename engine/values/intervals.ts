import { codeBounds, decode } from '../columns/column.ts';
import { firstWhere } from '../columns/dictionary.ts';
import { kernel } from '../columns/kernel.ts';
import { greatestCommonDivisor } from '../columns/numbers.ts';
import { Scratch } from '../columns/runs.ts';
import { allocate } from '../threads/budget.ts';
import { mayTake } from '../threads/shortcuts.ts';
import { NumberDecoder, type Entries } from './entries.ts';
import type { Extent } from './extent.ts';
import { keyedAs, keyedBy, keyTable, type Keyed, type KeyTable } from './keys.ts';

/** Equal parts of the number line, from `from` on, in units of `1 / scale`. All three are integers. */
export interface Slots {
  readonly from: number;
  readonly size: number;
  readonly scale: number;
}

/** Under this span, a float's error cannot carry a value half a unit over a boundary. */
export const MOST_SPAN = 2 ** 46;

/** Past this, filling the table costs more than searching saves. */
const MOST_SLOTS = 2 ** 18;

/** Keys entries on a grid by their slot, with one multiplication. */
export function keyedBySlot(entries: Entries, { from, size, scale }: Slots, table?: KeyTable): Keyed {
  const { base, step, scale: ownScale } = entries.encoding;
  const factor = scale / ownScale;
  return keyedBy(entries, (base * factor - from + 0.5) / size, (step * factor) / size, table);
}

/** The key that all the entries share, when their blocks' bounds tell, as they mostly do in a file in time order. */
export function sharedKey(
  { column, positions, multi }: Entries,
  keyOf: (value: number) => number,
): number | undefined {
  if (!column || multi || !mayTake('block bounds')) return undefined;
  const [low, high] = codeBounds(column, positions[0], positions[positions.length - 1]);
  const key = keyOf(decode(column, low));
  return key === keyOf(decode(column, high)) ? key : undefined;
}

/**
 * Keys numbers by the interval that they fall in. The ascending `edges` cut the line into one more interval than
 * there are edges, each edge belonging to the interval above it. `labels` gives each interval's key, or -1.
 */
export function intervalKeys(
  extent: Extent | undefined,
  edges: readonly number[],
  labels: Int32Array,
): (entries: Entries) => Keyed | undefined {
  const intervalOf = (value: number) => firstWhere(0, edges.length, (at) => edges[at] > value);
  const slotted = extent && slotTable(extent, edges, (value) => labels[intervalOf(value)]);
  const keyEach = slotted
    ? (entries: Entries) => keyedBySlot(entries, slotted, slotted.table)
    : searcher(edges, labels);
  return (entries) => {
    const shared = sharedKey(entries, intervalOf);
    if (shared === undefined) return keyEach(entries);
    return labels[shared] < 0 ? undefined : keyedBy(entries, labels[shared], 0);
  };
}

/** The largest equal slots that no edge cuts, with the label of each. */
function slotTable({ grid, min, max }: Extent, edges: readonly number[], labelOf: (value: number) => number) {
  if (!grid || !mayTake('slots') || (max - min) * grid.scale >= MOST_SPAN) return undefined;
  const { origin, scale } = grid;
  const top = Math.round(max * scale);
  const cuts = edges
    .filter((edge) => min < edge && edge <= max)
    .map((edge) => Math.round(edge * scale) + Number(Math.round(edge * scale) / scale < edge));
  const anchor = cuts.at(0) ?? origin;
  const size =
    cuts.reduce((common, cut) => greatestCommonDivisor(cut - anchor, common), 0) || top - origin + 1;
  const from = anchor - Math.ceil((anchor - origin) / size) * size;
  const slots = Math.floor((top - from) / size) + 1;
  if (slots > MOST_SLOTS) return undefined;
  const table = allocate(Int32Array, slots);
  const starts = [origin, ...cuts];
  for (const [at, start] of starts.entries()) {
    table.fill(
      labelOf(start / scale),
      Math.floor((start - from) / size),
      at < cuts.length ? (cuts[at] - from) / size : slots,
    );
  }
  return { from, size, scale, table: keyTable(table) };
}

function searcher(edges: readonly number[], labels: Int32Array): (entries: Entries) => Keyed {
  const padded = new Float64Array(2 ** Math.ceil(Math.log2(edges.length + 1))).fill(NaN);
  padded.set(edges);
  const decoder = new NumberDecoder();
  const scratch = new Scratch(Int32Array);
  const table = keyTable(labels);
  return (entries) => {
    const intervals = scratch.take(entries.docs.length).fill(0);
    const numbers = decoder.decode(entries);
    for (let half = padded.length >> 1; half > 0; half >>= 1) bisect(numbers, padded, half, intervals);
    return { ...keyedAs(entries, intervals, entries.multi), table };
  };
}

/** One step of a binary search for every number: with no branch, and no step that waits for the last. */
const bisect = kernel((numbers: Float64Array, edges: Float64Array, half: number, intervals: Int32Array) => {
  for (let at = 0; at < intervals.length; at++) {
    intervals[at] += half & -+(edges[intervals[at] + half - 1] <= numbers[at]);
  }
});
