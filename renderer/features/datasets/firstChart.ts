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

const spanOf = ({ min, max }: Candidate) => Number(max ?? 0) - Number(min ?? 0);

/** The last words of the names of numbers that are no amounts, so that their average means nothing. */
const LABELS = new Set(
  'id code status port pid zip postcode year month lat latitude lon lng longitude'.split(' '),
);

const isLabel = (field: string) =>
  LABELS.has(
    field
      .split(/[-_. ]|(?<=[a-z])(?=[A-Z])/)
      .at(-1)!
      .toLowerCase(),
  );

/** The first field of the family whose values differ, and mean more than a label. */
const varying = (candidates: readonly Candidate[], family: FieldFamily) =>
  candidates.find(
    (it) => it.family === family && spanOf(it) > 0 && !(family === 'number' && isLabel(it.field)),
  );

/** The histogram of the first date, if there is one. */
export function overTime(candidates: readonly Candidate[]): JsonObject | undefined {
  const date = varying(candidates, 'date');
  // A few dozen documents cut into a hundred buckets would draw a comb.
  const buckets = Math.min(100, Math.max(12, (date?.count ?? 0) / 4));
  return date && { date_histogram: { field: date.field, ...dateInterval(spanOf(date), buckets) } };
}

/** Whether the counts differ no more than the lengths of months do. The ends are cut short, so they are left out. */
function isEven(counts: readonly number[]): boolean {
  const whole = counts.slice(1, -1);
  return whole.length > 1 && Math.max(...whole) <= 1.2 * Math.min(...whole);
}

/**
 * Time if there is a date, else the commonest values, else a distribution, else the rows. `counts` are those of
 * `overTime`'s buckets: readings at a steady pace would count as a flat wall, so their first number is drawn.
 */
export function firstChart(candidates: readonly Candidate[], counts: readonly number[] = []): JsonObject {
  const category = (most: number) => candidates.find(({ value = 0 }) => value > 1 && value <= most);
  const named = (prefix: string, { field }: Candidate, kind: string, options?: JsonObject) => ({
    [freeName(`${prefix}_${field}`, [])]: { [kind]: { field, ...options } },
  });

  const [time, number] = [overTime(candidates), varying(candidates, 'number')];
  if (time) {
    const aggs = number && isEven(counts) ? named('avg', number, 'avg') : undefined;
    return { size: 0, aggs: { over_time: { ...time, aggs } } };
  }
  const bars = category(5 * MOST_BARS) ?? (number ? undefined : category(Infinity));
  if (bars) return { size: 0, aggs: named('by', bars, 'terms', { size: MOST_BARS }) };
  if (!number) return { size: 100 };
  return { size: 0, aggs: named('by', number, 'histogram', { interval: roundInterval(spanOf(number)) }) };
}
