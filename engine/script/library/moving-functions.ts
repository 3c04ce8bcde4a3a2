import { raise } from '../runtime/exceptions.ts';
import { spend } from '../runtime/meter.ts';
import type { JavaArray } from '../runtime/values.ts';
import { defineClass } from './definition.ts';

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]) => sum(values) / values.length;

function stdDev(values: number[], average: number): number {
  return Math.sqrt(mean(values.map((value) => (value - average) ** 2)));
}

/** Elasticsearch starts its total weight at 1, so the weights sum to a little under 1. */
function linearWeightedAvg(values: number[]): number {
  const weights = 1 + (values.length * (values.length + 1)) / 2;
  return values.length === 0 ? Number.NaN : sum(values.map((value, at) => value * (at + 1))) / weights;
}

function ewma([first = Number.NaN, ...rest]: number[], alpha: number): number {
  return rest.reduce((average, value) => value * alpha + average * (1 - alpha), first);
}

/** Double exponential smoothing: a level and a trend. */
function holt([first = Number.NaN, ...rest]: number[], alpha: number, beta: number): number {
  let [level, trend] = [first, 0];
  for (const value of rest) {
    const next = alpha * value + (1 - alpha) * (level + trend);
    trend = beta * (next - level) + (1 - beta) * trend;
    level = next;
  }
  return level;
}

/** Triple exponential smoothing, which forecasts one step on from a level, a trend and a season. */
function holtWinters(
  given: number[],
  alpha: number,
  beta: number,
  gamma: number,
  period: number,
  multiplicative: boolean,
): number {
  if (given.length === 0) return Number.NaN;
  if (period < 1 || given.length < period * 2) {
    const reason = `holtWinters needs a period of at least 1 and two periods of values; it has ${given.length} values`;
    raise('IllegalArgumentException', reason);
  }
  // The padding keeps a multiplicative model from dividing by zero.
  const values = given.map((value) => (multiplicative ? value + 1e-10 : value));
  const without = (value: number, part: number) => (multiplicative ? value / part : value - part);
  const firstPeriod = values.slice(0, period);
  let level = mean(firstPeriod);
  let trend = 0;
  const seasons = firstPeriod.map((value) => (level === 0 ? 0 : value / level));
  for (let at = period; at < values.length; at++) {
    const next = alpha * without(values[at], seasons[at - period]) + (1 - alpha) * (level + trend);
    const expected = multiplicative ? level + trend : level - trend;
    seasons.push(gamma * without(values[at], expected) + (1 - gamma) * seasons[at - period]);
    trend = beta * (next - level) + (1 - beta) * trend;
    level = next;
  }
  const season = seasons[values.length - period];
  return multiplicative ? (level + trend) * season : level + trend + season;
}

/** Each function skips the gaps in its window, which are NaN. */
function over<Rest extends unknown[]>(compute: (values: number[], ...rest: Rest) => number) {
  return ({ items }: JavaArray, ...rest: Rest) => {
    spend(items.length);
    return compute(
      (items as number[]).filter((value) => !Number.isNaN(value)),
      ...rest,
    );
  };
}

const fold = (pick: (a: number, b: number) => number) =>
  over((values) => values.reduce((a, b) => pick(a, b), values.at(0) ?? Number.NaN));

export const MOVING_FUNCTIONS = defineClass({
  name: 'MovingFunctions',
  statics: {
    'double max(double[])': fold(Math.max),
    'double min(double[])': fold(Math.min),
    'double sum(double[])': over(sum),
    'double unweightedAvg(double[])': over(mean),
    'double stdDev(double[], double)': over(stdDev),
    'double linearWeightedAvg(double[])': over(linearWeightedAvg),
    'double ewma(double[], double)': over(ewma),
    'double holt(double[], double, double)': over(holt),
    'double holtWinters(double[], double, double, double, int, boolean)': over(holtWinters),
  },
});
