import { kernel } from '../columns/kernel.ts';
import { consecutive, Scratch } from '../columns/runs.ts';
import { checkLimit } from '../protocol/limits.ts';
import { checkpoint } from '../threads/cancel.ts';
import { mayTake } from '../threads/shortcuts.ts';
import { byPlace } from './batch.ts';
import { NumberDecoder, type Entries } from './entries.ts';
import type { Extent } from './extent.ts';
import { InternedKeys } from './interned.ts';
import { intervalKeys, keyedBySlot, MOST_SPAN, sharedKey } from './intervals.ts';
import { keyedAs, keyedBy, type Keyed, type Keys } from './keys.ts';
import type { Values } from './values.ts';

/** Cuts the number line into buckets, each known by its start. */
export interface Steps {
  round(value: number): number;
  next(start: number): number;
  /** Set when the starts of all of [min, max] are exactly `origin + k * step`; `origin` is the start for `min`. */
  uniformOver(min: number, max: number): { origin: number; step: number } | undefined;
  /** Set when a value's step is by definition `floor((value - offset) / interval)`, in floating point. */
  readonly quotient?: { readonly offset: number; readonly interval: number };
}

interface Strategy extends Pick<Keys<number>, 'width' | 'value'> {
  key(entries: Entries): Keyed | undefined;
}

const MOST_KEYS = 2 ** 30;
/** Past this, listing the starts costs more than rounding each value. */
const MOST_STARTS = 20_000;

/** One key for each step that the values span, by the quickest means that their extent allows. */
export function stepKeys(values: Values, steps: Steps): Keys<number> {
  const { extent } = values;
  const strategy =
    extent && (bySlot(extent, steps) ?? (steps.quotient ? byQuotient : byListing)(extent, steps));
  if (!strategy) return byRounding(values, steps);
  return {
    ...strategy,
    read(batch) {
      const entries = values.entries(batch);
      return entries && strategy.key(entries);
    },
    compare: (a, b) => a - b,
  };
}

function bySlot({ grid, min, max }: Extent, steps: Steps): Strategy | undefined {
  const uniform = grid && mayTake('slots') && steps.uniformOver(min, max);
  if (!uniform) return undefined;
  const { origin, step } = uniform;
  const slots = { from: origin * grid.scale, size: step * grid.scale, scale: grid.scale };
  const keyOf = (value: number) => Math.floor((Math.round(value * grid.scale) - slots.from) / slots.size);
  const width = keyOf(max) + 1;
  const exact =
    Number.isSafeInteger(slots.from) && Number.isInteger(slots.size) && width * slots.size < MOST_SPAN;
  if (!exact || width > MOST_KEYS) return undefined;
  return {
    width,
    key(entries) {
      const shared = sharedKey(entries, keyOf);
      return shared === undefined ? keyedBySlot(entries, slots) : keyedBy(entries, shared, 0);
    },
    value: (key) => origin + key * step,
  };
}

function byQuotient({ min, max }: Extent, { quotient }: Steps): Strategy | undefined {
  const { offset, interval } = quotient!;
  const first = Math.floor((min - offset) / interval);
  const width = Math.floor((max - offset) / interval) - first + 1;
  if (!(width <= MOST_KEYS)) return undefined;
  const decoder = new NumberDecoder();
  const scratch = new Scratch(Int32Array);
  return {
    width,
    key(entries) {
      const keys = scratch.take(entries.docs.length);
      divide(decoder.decode(entries), offset, interval, first, keys);
      return keyedAs(entries, keys, entries.multi);
    },
    value: (key) => (first + key) * interval + offset,
  };
}

/** The half, which is dropped again, keeps V8 from converting each step's number to an integer and back. */
const divide = kernel(
  (numbers: Float64Array, offset: number, interval: number, first: number, keys: Int32Array) => {
    for (let at = 0; at < keys.length; at++)
      keys[at] = Math.floor((numbers[at] - offset) / interval) - (first - 0.5);
  },
);

function byListing(extent: Extent, steps: Steps): Strategy | undefined {
  const starts = [steps.round(extent.min)];
  for (let start = steps.next(starts[0]); start <= extent.max; start = steps.next(start)) {
    if (starts.push(start) > MOST_STARTS) return undefined;
  }
  const key = intervalKeys(extent, starts.slice(1), consecutive(0, starts.length));
  return { width: starts.length, key, value: (at) => starts[at] };
}

function byRounding(values: Values, steps: Steps): Keys<number> {
  const decoder = new NumberDecoder();
  const starts = new Scratch(Float64Array);
  return new InternedKeys<number>((batch) => {
    const entries = values.entries(batch);
    if (!entries) return undefined;
    const numbers = decoder.decode(entries);
    const rounded = starts.take(numbers.length);
    for (let at = 0; at < numbers.length; at++) rounded[at] = steps.round(numbers[at]) + 0;
    return { batch: entries, values: rounded, multi: entries.multi };
  });
}

/** Keys a range, which is the pair of its ends, by every step that it touches between `min` and `max`. */
export function spannedKeys(values: Values, steps: Steps, { min = -Infinity, max = Infinity }): Keys<number> {
  const decoder = new NumberDecoder();
  return new InternedKeys<number>((batch) => {
    const entries = values.entries(byPlace(batch));
    if (!entries) return undefined;
    const startsOf = Array.from(batch.docs, () => new Set<number>());
    for (const [at, from] of decoder.decode(entries).entries()) {
      const to = Math.min(max, entries.minors?.[entries.positions[at]] ?? 0);
      const starts = startsOf[entries.owners[at]];
      for (
        let start = steps.round(Math.max(min, from)), count = 1;
        !(start > to);
        start = steps.next(start)
      ) {
        checkLimit('buckets', count++);
        starts.add(start + 0);
      }
      checkpoint();
    }
    const places = startsOf.flatMap((starts, place) => Array.from(starts, () => place));
    const [docs, owners] = [batch.docs, batch.owners].map((list) =>
      Int32Array.from(places, (place) => list[place]),
    );
    const listed = startsOf.flatMap((starts) => [...starts]);
    return places.length > 0
      ? { batch: { ...batch, docs, owners }, values: listed, multi: false }
      : undefined;
  });
}
