import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import { familyOf, type FieldFamily } from '../../../engine/protocol/fields.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { freeName } from '../request/aggregations.ts';
import { dateInterval, roundInterval } from '../request/intervals.ts';

/** What is measured of a field to judge whether it would chart well. */
export interface Measures {
  readonly count?: number;
  readonly min?: number | null;
  readonly max?: number | null;
  /** The number of distinct values. */
  readonly value?: number;
}

export interface Candidate extends Measures {
  readonly field: string;
  readonly family: FieldFamily;
}

/** How many fields of each family are measured, from the left of the file. */
const MEASURED: Partial<Record<FieldFamily, number>> = { date: 2, keyword: 8, number: 4, boolean: 1 };
const MOST_BARS = 20;

export function candidatesOf(fields: readonly DatasetField[]): Candidate[] {
  const usable = fields.flatMap(({ type, aggregatesAs, nestedUnder }) =>
    aggregatesAs && !nestedUnder ? [{ field: aggregatesAs, family: familyOf(type) }] : [],
  );
  const families = Map.groupBy(usable, ({ family }) => family);
  return [...families].flatMap(([family, members]) => members.slice(0, MEASURED[family] ?? 0));
}

/** The aggregation whose answer is the candidate's `Measures`. */
export function measuring({ field, family }: Candidate): JsonObject {
  return family === 'date' || family === 'number' ? { stats: { field } } : { cardinality: { field } };
}

/** Documents over time if there is a date, else the commonest values, else a distribution, else the rows. */
export function firstChart(candidates: readonly Candidate[]): JsonObject {
  const span = ({ min, max }: Candidate) => Number(max ?? 0) - Number(min ?? 0);
  const spread = (family: FieldFamily) => candidates.find((it) => it.family === family && span(it) > 0);
  const category = (most: number) => candidates.find(({ value = 0 }) => value > 1 && value <= most);
  const by = ({ field }: Candidate, aggregation: JsonObject) => ({
    [freeName(`by_${field}`, [])]: aggregation,
  });

  const [date, number] = [spread('date'), spread('number')];
  if (date) {
    // A few dozen documents cut into a hundred buckets would draw a comb.
    const buckets = Math.min(100, Math.max(12, (date.count ?? 0) / 4));
    const date_histogram = { field: date.field, ...dateInterval(span(date), buckets) };
    return { size: 0, aggs: { over_time: { date_histogram } } };
  }
  const bars = category(5 * MOST_BARS) ?? (number ? undefined : category(Infinity));
  if (bars) return { size: 0, aggs: by(bars, { terms: { field: bars.field, size: MOST_BARS } }) };
  if (!number) return { size: 100 };
  return {
    size: 0,
    aggs: by(number, { histogram: { field: number.field, interval: roundInterval(span(number)) } }),
  };
}
