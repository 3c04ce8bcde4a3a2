import { accumulate } from '../../../columns/column.ts';
import { firstWhere } from '../../../columns/dictionary.ts';
import { kernel } from '../../../columns/kernel.ts';
import { joined } from '../../../columns/runs.ts';
import { allocate, withBudget } from '../../../threads/budget.ts';
import { advance } from '../../../threads/cancel.ts';

const BINS = 2048;
/** Up to this many values, or after this many rounds on a very skewed set, sorting is quicker. */
const FEW = 1024;
const MOST_ROUNDS = 6;

const widenExtremes = kernel((values: Float64Array, extremes: Float64Array) => {
  let min = extremes[0];
  let max = extremes[1];
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (value < min) extremes[0] = min = value;
    if (value > max) extremes[1] = max = value;
  }
});

const countBins = kernel((values: Float64Array, min: number, perUnit: number, counts: Int32Array) => {
  for (let at = 0; at < values.length; at++) counts[((values[at] - min) * perUnit) | 0]++;
});

/** Copies the values of the bins that have a cursor in `next`. */
const gather = kernel(
  (values: Float64Array, min: number, perUnit: number, next: Int32Array, kept: Float64Array) => {
    for (let at = 0; at < values.length; at++) {
      const bin = ((values[at] - min) * perUnit) | 0;
      if (next[bin] >= 0) kept[next[bin]++] = values[at];
    }
  },
);

/**
 * The values that would stand at the ascending `ranks` if those of all the pieces were sorted. May reorder a piece.
 * It counts them into bins and looks further only into the bins that hold a rank: two passes with no
 * hard-to-predict branch, several times quicker than quickselect.
 */
export function selectRanks(pieces: readonly Float64Array[], ranks: readonly number[], round = 0): number[] {
  const size = pieces.reduce((sum, { length }) => sum + length, 0);
  advance(size >> 4);
  const extremes = Float64Array.of(Infinity, -Infinity);
  if (size > FEW) for (const piece of pieces) widenExtremes(piece, extremes);
  const [min, max] = extremes;
  if (min === max) return ranks.map(() => min);
  const perUnit = (BINS - 1) / (max - min);
  if (!(perUnit > 0 && perUnit < Infinity) || round === MOST_ROUNDS) {
    const sorted = joined(pieces).sort();
    return ranks.map((rank) => sorted[rank]);
  }

  const starts = new Int32Array(BINS + 1);
  for (const piece of pieces) countBins(piece, min, perUnit, starts.subarray(1));
  accumulate(starts);
  const ranksByBin = Map.groupBy(ranks, (rank) => firstWhere(0, BINS, (bin) => starts[bin + 1] > rank));
  const next = new Int32Array(BINS).fill(-1);
  let gathered = 0;
  for (const bin of ranksByBin.keys()) {
    next[bin] = gathered;
    gathered += starts[bin + 1] - starts[bin];
  }
  return withBudget(() => {
    const kept = allocate(Float64Array, gathered);
    for (const piece of pieces) gather(piece, min, perUnit, next, kept);
    return [...ranksByBin].flatMap(([bin, inBin]) => {
      const own = kept.subarray(next[bin] - (starts[bin + 1] - starts[bin]), next[bin]);
      return selectRanks(
        [own],
        inBin.map((rank) => rank - starts[bin]),
        round + 1,
      );
    });
  });
}
