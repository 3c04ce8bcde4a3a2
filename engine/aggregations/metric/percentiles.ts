import { z } from 'zod';
import { javaDouble } from '../../mapping/number-format.ts';
import { badRequest } from '../../protocol/errors.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { flag, number } from '../../protocol/options.ts';
import { advanced, NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import type { Result } from '../framework/answer.ts';
import { defineAggregation, type Collector } from '../framework/kind.ts';
import { metric, printerOf, writeNumber, type Printer } from './results/numbers.ts';
import { pooled, quantiles } from './distributions/sample.ts';
import { distributionOf, sketchOptions } from './distributions/sketches.ts';

export interface PercentilesCollector extends Collector {
  /** The result for the values of several owners together. */
  resultOver(owners: readonly number[]): Result;
}

export const percentsOption = () =>
  z
    .array(number(z.number().min(0).max(100)))
    .min(1)
    .refine((percents) => new Set(percents).size === percents.length, 'a percent is named twice')
    .default([1, 5, 25, 50, 75, 95, 99])
    .describe('The shares, from 0 to 100.');

export const keyedOption = () =>
  flag()
    .default(true)
    .meta({ description: 'Writes an object instead of a list.', ...advanced });

/** Writes `values` as an object keyed by `keys`, or as a list of pairs. */
export function percentileResult(
  keys: readonly number[],
  found: readonly number[],
  keyed: boolean,
  print: Printer,
): Result {
  const numbers = Object.fromEntries(keys.map((key, at) => [key, found[at]]));
  if (!keyed)
    return {
      numbers,
      body: { values: keys.map((key, at) => writeNumber({ key }, 'value', found[at], print)) },
    };
  const values: JsonObject = {};
  for (const [at, key] of keys.entries()) writeNumber(values, javaDouble(key), found[at], print);
  return { numbers, body: { values } };
}

export const percentiles = defineAggregation({
  summary: 'The values under which given shares of all values lie.',
  role: 'metric',
  shape: 'percentiles',
  fields: NUMERIC,
  costly: true,
  example: { field: 'latency_ms', percents: [50, 95, 99] },
  options: () =>
    valueOptions().extend({ percents: percentsOption(), keyed: keyedOption(), ...sketchOptions() }),
  collector(options, context): PercentilesCollector {
    const values = openValues(options, context, NUMERIC);
    const distribution = distributionOf(values, options, context);
    const percents = options.percents.toSorted((a, b) => a - b);
    const print = printerOf(values, options);
    const read = (owners: readonly number[], wanted: readonly number[]) =>
      quantiles(
        pooled(owners.map((owner) => distribution.sample(owner))),
        wanted.map((percent) => percent / 100),
      );
    const resultOver = (owners: readonly number[]) =>
      percentileResult(percents, read(owners, percents), options.keyed, print);
    const collector = metric(distribution, {
      typedName: `${options.hdr ? 'hdr' : 'tdigest'}_percentiles`,
      value(name) {
        const percent = name === undefined && percents.length === 1 ? percents[0] : Number(name);
        if (!(percent >= 0 && percent <= 100))
          throw badRequest('name one percent, as in [latency.95] or [latency[99.9]]');
        return (owner) => read([owner], [percent])[0];
      },
      result: (owner) => resultOver([owner]),
    });
    return { ...collector, resultOver };
  },
});
