import { firstWhere } from '../../../columns/dictionary.ts';
import { allocate, withBudget } from '../../../threads/budget.ts';
import { advance } from '../../../threads/cancel.ts';

const BINS = 2048;
/** Up to this many values, or after this many rounds on a very skewed set, sorting is quicker. */
const FEW = 1024;
const MOST_ROUNDS = 6;

/**
 * The values that would stand at the ascending `ranks` if all were sorted. May reorder `values`.
 * It counts them into bins and looks further only into the bins that hold a rank: two passes with no
 * hard-to-predict branch, several times quicker than quickselect.
 */
export function selectRanks(values: Float64Array, ranks: readonly number[], round = 0): number[] {
  advance(values.length >> 4);
  const [min, max] = values.length > FEW ? extremes(values) : [0, Infinity];
  if (min === max) return ranks.map(() => min);
  const perUnit = (BINS - 1) / (max - min);
  if (!(perUnit > 0 && perUnit < Infinity) || round === MOST_ROUNDS) {
    values.sort();
    return ranks.map((rank) => values[rank]);
  }

  const starts = binStarts(values, min, perUnit);
  const ranksByBin = Map.groupBy(ranks, (rank) => firstWhere(0, BINS, (bin) => starts[bin + 1] > rank));
  const next = new Int32Array(BINS).fill(-1);
  let gathered = 0;
  for (const bin of ranksByBin.keys()) {
    next[bin] = gathered;
    gathered += starts[bin + 1] - starts[bin];
  }
  return withBudget(() => {
    const kept = allocate(Float64Array, gathered);
    gather(values, min, perUnit, next, kept);
    return [...ranksByBin].flatMap(([bin, inBin]) => {
      const own = kept.subarray(next[bin] - (starts[bin + 1] - starts[bin]), next[bin]);
      return selectRanks(
        own,
        inBin.map((rank) => rank - starts[bin]),
        round + 1,
      );
    });
  });
}

function extremes(values: Float64Array): [min: number, max: number] {
  let min = Infinity;
  let max = -Infinity;
  for (let at = 0, end = values.length | 0; at < end; at++) {
    if (values[at] < min) min = values[at];
    if (values[at] > max) max = values[at];
  }
  return [min, max];
}

function binStarts(values: Float64Array, min: number, perUnit: number): Int32Array {
  const starts = new Int32Array(BINS + 1);
  for (let at = 0, end = values.length | 0; at < end; at++)
    starts[(((values[at] - min) * perUnit) | 0) + 1]++;
  for (let bin = 0; bin < BINS; bin++) starts[bin + 1] += starts[bin];
  return starts;
}

function gather(
  values: Float64Array,
  min: number,
  perUnit: number,
  next: Int32Array,
  kept: Float64Array,
): void {
  for (let at = 0, end = values.length | 0; at < end; at++) {
    const bin = ((values[at] - min) * perUnit) | 0;
    if (next[bin] >= 0) kept[next[bin]++] = values[at];
  }
}
