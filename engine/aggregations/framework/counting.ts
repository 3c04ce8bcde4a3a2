import type { Codes } from '../../columns/column.ts';
import { kernel } from '../../columns/kernel.ts';
import { isConsecutive, Scratch } from '../../columns/runs.ts';
import { talliesOf } from '../../columns/tallies.ts';
import { whilePinned } from '../../threads/cache.ts';
import { mayTake } from '../../threads/shortcuts.ts';
import type { Owners } from '../../values/batch.ts';
import { wholeBlock } from '../../values/entries.ts';
import type { Keyed } from '../../values/keys.ts';

export type Counts = Int32Array | Float64Array;

const countEach = kernel(
  (
    codes: Codes,
    positions: Int32Array,
    dense: boolean,
    base: number,
    step: number,
    plain: boolean,
    table: Int32Array | undefined,
    owners: Owners,
    uniform: boolean,
    width: number,
    counts: Counts,
    cells: Int32Array | undefined,
  ) => {
    const first = positions[0];
    const start = Math.imul(owners[0], width);
    for (let at = 0; at < positions.length; at++) {
      const code = codes[dense ? (first + at) | 0 : positions[at]];
      const slot = (plain ? code : base + code * step) | 0;
      const key = table === undefined ? slot : table[slot];
      const cell = ((uniform ? start : Math.imul(owners[at], width)) + key) | 0;
      counts[cell]++;
      if (cells !== undefined) cells[at] = cell;
    }
  },
);

const addTallies = kernel(
  (
    codes: Uint16Array,
    tallies: Int32Array,
    from: number,
    to: number,
    base: number,
    step: number,
    table: Int32Array | undefined,
    start: number,
    counts: Counts,
  ) => {
    for (let at = from; at < to; at++) {
      const slot = (base + codes[at] * step) | 0;
      counts[(start + (table === undefined ? slot : table[slot])) | 0] += tallies[at];
    }
  },
);

const isPlain = ({ base, step }: Keyed) => base === 0 && step === 1;

/** Counts each entry in the cell `owner * width + key`. No entry may be one to drop, or a repeat. */
export class KeyCounter {
  readonly #width: number;
  readonly #cells = new Scratch(Int32Array);
  readonly #talliesOf = mayTake('block tallies') ? whilePinned(talliesOf) : undefined;
  readonly #lendsCodes = mayTake('codes as owners');

  constructor(width: number) {
    this.#width = width;
  }

  count(keyed: Keyed, counts: Counts): void {
    if (!this.countByTallies(keyed, counts)) this.#countEach(keyed, counts);
  }

  /** As `count`, and returns each entry's cell, valid until the next call. */
  place(keyed: Keyed, counts: Counts): Owners {
    const { codes, positions, owners, uniform, table } = keyed;
    const areCells = uniform && owners[0] === 0 && isPlain(keyed) && !table && isConsecutive(positions);
    if (this.#lendsCodes && areCells && !(codes instanceof Float64Array)) {
      this.count(keyed, counts);
      return codes.subarray(positions[0], positions[0] + positions.length);
    }
    const cells = this.#cells.take(positions.length);
    this.#countEach(keyed, counts, cells);
    return cells;
  }

  /** Counts a whole block without reading it, if it can, and says whether it did. */
  countByTallies(keyed: Keyed, counts: Counts): boolean {
    const block = wholeBlock(keyed);
    const tallies = block >= 0 && this.#talliesOf?.(keyed.column!);
    if (!tallies) return false;
    const { base, step, table, owners } = keyed;
    const { starts, codes } = tallies;
    const start = owners[0] * this.#width;
    addTallies(
      codes,
      tallies.counts,
      starts[block],
      starts[block + 1],
      base,
      step,
      table?.keys,
      start,
      counts,
    );
    return true;
  }

  #countEach(keyed: Keyed, counts: Counts, cells?: Int32Array): void {
    const { codes, positions, base, step, table, owners, uniform } = keyed;
    countEach(
      codes,
      positions,
      isConsecutive(positions),
      base,
      step,
      isPlain(keyed),
      table?.keys,
      owners,
      uniform,
      this.#width,
      counts,
      cells,
    );
  }
}

/** Counts one for each of `cells`. */
export const countCells = kernel((cells: Owners, counts: Counts) => {
  for (let at = 0; at < cells.length; at++) counts[cells[at]]++;
});

/** Adds `theirs[n]` to `own[places[n]]`, as a merge of counts or exact sums does. */
export const addInto = kernel((own: Counts, theirs: Counts, places: Int32Array) => {
  for (let at = 0; at < places.length; at++) own[places[at]] += theirs[at];
});
