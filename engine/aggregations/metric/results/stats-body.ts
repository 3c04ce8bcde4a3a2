import type { JsonObject } from '../../../protocol/json.ts';
import { writeNumber, type Printer } from './numbers.ts';

/** NaN stands for what an empty set does not have. */
export interface Stats {
  readonly count: number;
  readonly min: number;
  readonly max: number;
  readonly avg: number;
  readonly sum: number;
}

export interface Spread extends Stats {
  readonly sumOfSquares: number;
  /** The sum of the squared distances from the mean. */
  readonly scatter: number;
}

export const STATS = ['count', 'min', 'max', 'avg', 'sum'] as const;

const SPREADS = [
  'sum_of_squares',
  'variance',
  'variance_population',
  'variance_sampling',
  'std_deviation',
  'std_deviation_population',
  'std_deviation_sampling',
] as const;
const BOUNDS = [
  'upper',
  'lower',
  'upper_population',
  'lower_population',
  'upper_sampling',
  'lower_sampling',
] as const;

export const EXTENDED_STATS = [...STATS, ...SPREADS, ...BOUNDS.map((bound) => `std_${bound}` as const)];

export function statsBody(stats: Stats, print: Printer): JsonObject {
  const body = { count: stats.count };
  for (const name of STATS.slice(1))
    writeNumber(body, name, stats[name], stats.count > 0 ? print : undefined);
  return body;
}

/** Every number of `extended_stats`, by the name that a path gives it. */
export function extendedNumbers({ sumOfSquares, scatter, ...stats }: Spread, sigma: number) {
  const { count, avg } = stats;
  const [population, sampling] = [scatter / count, count > 0 ? scatter / (count - 1) : NaN];
  const [wide, wider] = [Math.sqrt(population), Math.sqrt(sampling)];
  return {
    ...stats,
    sum_of_squares: count > 0 ? sumOfSquares : NaN,
    variance: population,
    variance_population: population,
    variance_sampling: sampling,
    std_deviation: wide,
    std_deviation_population: wide,
    std_deviation_sampling: wider,
    std_upper: avg + sigma * wide,
    std_lower: avg - sigma * wide,
    std_upper_population: avg + sigma * wide,
    std_lower_population: avg - sigma * wide,
    std_upper_sampling: avg + sigma * wider,
    std_lower_sampling: avg - sigma * wider,
  };
}

export function extendedBody(numbers: ReturnType<typeof extendedNumbers>, print: Printer): JsonObject {
  const body = statsBody(numbers, print);
  // With one value the sampling figures are 0/0, which Elasticsearch writes as text.
  const shown = (value: number) =>
    Number.isFinite(value) ? value : numbers.count > 0 ? String(value) : null;
  const bounds = (write: (value: number) => string | number | null) =>
    Object.fromEntries(BOUNDS.map((bound) => [bound, write(numbers[`std_${bound}`])]));
  for (const name of SPREADS) body[name] = shown(numbers[name]);
  body.std_deviation_bounds = bounds(shown);
  if (!print || numbers.count === 0) return body;
  const text = (value: number) => (Number.isFinite(value) ? print(value) : String(value));
  for (const name of SPREADS) body[`${name}_as_string`] = text(numbers[name]);
  body.std_deviation_bounds_as_string = bounds(text);
  return body;
}
