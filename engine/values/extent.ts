import { decode, type ColumnSummary } from '../columns/column.ts';
import { greatestCommonDivisor } from '../columns/numbers.ts';

/** What is known of a field's values in all segments before any is read. Deleted documents count too. */
export interface Extent {
  readonly values: number;
  /** Whether every row has exactly one value. */
  readonly full: boolean;
  readonly multi: boolean;
  readonly paired: boolean;
  /** Of numbers. With no values, both are 0. */
  readonly min: number;
  readonly max: number;
  /** Set when every number is `(origin + k * step) / scale` for a whole `k` from 0 up to `points`, exactly. */
  readonly grid?: Grid;
}

export interface Grid {
  readonly origin: number;
  readonly step: number;
  readonly scale: number;
  readonly points: number;
}

const MOST_EXACT = 2 ** 50;

export function extentOf(summaries: readonly (ColumnSummary | undefined)[]): Extent {
  const filled = summaries.filter((summary) => summary !== undefined);
  const lows = filled.map((summary) => decode(summary, summary.low));
  const highs = filled.map((summary) => decode(summary, summary.high));
  const min = lows.reduce((a, b) => Math.min(a, b), lows[0] ?? 0);
  const max = highs.reduce((a, b) => Math.max(a, b), highs[0] ?? 0);
  return {
    values: filled.reduce((sum, { values }) => sum + values, 0),
    full: summaries.every((summary) => summary && !summary.multi && summary.values === summary.rows),
    multi: filled.some(({ multi }) => multi),
    paired: filled.some(({ paired }) => paired),
    min,
    max,
    grid: gridOf(filled, min, max),
  };
}

function gridOf(summaries: readonly ColumnSummary[], min: number, max: number): Grid | undefined {
  const scale = summaries.reduce((most, summary) => Math.max(most, summary.scale), 1);
  if (summaries.some(({ integral }) => !integral) || Math.max(-min, max) * scale >= MOST_EXACT)
    return undefined;
  const origin = Math.round(min * scale);
  let step = 0;
  for (const summary of summaries) {
    const factor = scale / summary.scale;
    step = greatestCommonDivisor(summary.base * factor - origin, step);
    if (summary.high > 0) step = greatestCommonDivisor(summary.step * factor, step);
  }
  step ||= 1;
  return { origin, step, scale, points: (Math.round(max * scale) - origin) / step + 1 };
}
