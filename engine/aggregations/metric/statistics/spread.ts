import { kernel } from '../../../columns/kernel.ts';
import { converted, type Measures } from '../../../values/measures.ts';
import type { AggregationContext } from '../../framework/kind.ts';
import { together, type Accumulator } from '../results/numbers.ts';
import type { Spread } from '../results/stats-body.ts';
import { Totals } from './totals.ts';

const square = kernel((numbers: Float64Array, shift: number, out: Float64Array) => {
  for (let at = 0; at < out.length; at++) out[at] = (numbers[at] - shift) * (numbers[at] - shift);
});

/** Gathers each owner's statistics, with how widely its values scatter. */
export function spreadOf(
  measures: Measures,
  context: Pick<AggregationContext, 'documentsOf'>,
): Accumulator & { read(owner: number): Spread } {
  // Squared about a point within their range, values far from zero, such as dates, keep the digits of their spread.
  const shift = Math.max(measures.extent?.min ?? 0, Math.min(0, measures.extent?.max ?? 0));
  const totals = new Totals(measures, context, ['count', 'sum', 'min', 'max']);
  const squares = new Totals(
    converted(measures, (numbers, out) => square(numbers, shift, out)),
    context,
    ['sum'],
  );
  return {
    ...together(totals, squares),
    read(owner) {
      const [count, sum, min, max] = [
        totals.count(owner),
        totals.sum(owner),
        totals.min(owner),
        totals.max(owner),
      ];
      const scatter = min === max ? 0 : Math.max(0, squares.sum(owner) - (sum - count * shift) ** 2 / count);
      const sumOfSquares = squares.sum(owner) + shift * (2 * sum - count * shift);
      return { count, min, max, avg: sum / count, sum, sumOfSquares, scatter };
    },
  };
}
