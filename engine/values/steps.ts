import { codeBounds } from '../columns/column.ts';
import { greatestCommonDivisor } from '../columns/numbers.ts';
import { Scratch } from '../columns/runs.ts';
import { allocate } from '../threads/budget.ts';
import { NumberDecoder, type Entries } from './entries.ts';
import type { Extent } from './extent.ts';
import { InternedKeys } from './interned.ts';
import { keyedAs, keyedBy, type Keyed, type Keys } from './keys.ts';
import type { Values } from './values.ts';

/** Cuts the number line into buckets, each known by its start. */
export interface Steps {
  round(value: number): number;
  next(start: number): number;
  /** Set when the starts of all of [min, max] are exactly `origin + k * step`; `origin` is the start for `min`. */
  uniformOver(min: number, max: number): { origin: number; step: number } | undefined;
  /** Set when a value’s step is by definition `floor((value - offset) / interval)`, in floating point. */
  readonly quotient?: { readonly offset: number; readonly interval: number };
}

const MOST_KEYS = 2 ** 30;
/** Past these, listing the starts costs more than rounding each value. */
const MOST_STARTS = 20_000;
const MOST_SLOTS = 2 ** 20;
/** Under this span, a float's error cannot carry a value half a unit over a boundary. */
const MOST_SPAN = 2 ** 46;

const ascending = (a: number, b: number) => a - b;

/** One key for each step that the values span, by the quickest means that their extent allows. */
export function stepKeys(values: Values, steps: Steps): Keys<number> {
  const { extent } = values;
  const known = extent && (slotKeys(values, extent, steps) ?? quotientKeys(values, extent, steps));
  if (known) return known;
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

/** Values on a grid fall into equal slots by one multiplication. Uneven steps, such as months, add a table. */
function slotKeys(values: Values, { grid, min, max }: Extent, steps: Steps): Keys<number> | undefined {
  if (!grid || (max - min) * grid.scale >= MOST_SPAN) return undefined;
  const uniform = steps.uniformOver(min, max);
  const starts = uniform || steps.quotient ? undefined : listStarts(steps, min, max);
  const { origin, step } = uniform ?? {
    origin: starts?.[0] ?? NaN,
    step: starts?.reduce((common, start) => greatestCommonDivisor(start - starts[0], common), 0) ?? NaN,
  };
  const [from, size] = [origin * grid.scale, step * grid.scale];
  const slots = Math.floor((Math.round(max * grid.scale) - from) / size) + 1;
  const exact = Number.isSafeInteger(from) && Number.isSafeInteger(size) && size < MOST_SPAN;
  if (!exact || !(slots <= (starts ? MOST_SLOTS : MOST_KEYS))) return undefined;

  const table = starts && allocate(Int32Array, slots);
  starts?.forEach((start, key) =>
    table!.fill(key, (start - origin) / step, (starts[key + 1] - origin) / step),
  );
  return {
    width: starts ? starts.length - 1 : slots,
    read(batch) {
      const entries = values.entries(batch);
      if (!entries) return undefined;
      const factor = grid.scale / entries.encoding.scale;
      const base = (entries.encoding.base * factor - from + 0.5) / size;
      return withinOneKey(keyedBy(entries, base, (entries.encoding.step * factor) / size, table), entries);
    },
    value: (key) => (starts ? starts[key] : origin + key * step),
    compare: ascending,
  };
}

/** The starts from that of `min` to the one after `max`. */
function listStarts(steps: Steps, min: number, max: number): number[] | undefined {
  const starts = [steps.round(min)];
  while (starts[starts.length - 1] <= max) {
    if (starts.push(steps.next(starts[starts.length - 1])) > MOST_STARTS) return undefined;
  }
  return starts;
}

/** In a file that is in time order, most batches lie within one step, which their blocks' bounds tell. */
function withinOneKey(keyed: Keyed, { column, positions, multi }: Entries): Keyed {
  if (!column || multi) return keyed;
  const { base, step, table } = keyed;
  const [low, high] = codeBounds(column, positions[0], positions[positions.length - 1]).map((code) => {
    const slot = Math.floor(base + code * step);
    return table ? table[slot] : slot;
  });
  return low === high ? { ...keyed, base: low, step: 0, table: undefined } : keyed;
}

function quotientKeys(values: Values, { min, max }: Extent, { quotient }: Steps): Keys<number> | undefined {
  if (!quotient) return undefined;
  const { offset, interval } = quotient;
  const first = Math.floor((min - offset) / interval);
  const width = Math.floor((max - offset) / interval) - first + 1;
  if (!(width <= MOST_KEYS)) return undefined;
  const decoder = new NumberDecoder();
  const scratch = new Scratch(Int32Array);
  return {
    width,
    read(batch) {
      const entries = values.entries(batch);
      if (!entries) return undefined;
      const keys = scratch.take(entries.docs.length);
      divide(decoder.decode(entries), offset, interval, first, keys);
      return keyedAs(entries, keys, entries.multi);
    },
    value: (key) => (first + key) * interval + offset,
    compare: ascending,
  };
}

function divide(
  numbers: Float64Array,
  offset: number,
  interval: number,
  first: number,
  keys: Int32Array,
): void {
  for (let at = 0; at < keys.length; at++) keys[at] = Math.floor((numbers[at] - offset) / interval) - first;
}
