import { z } from 'zod';
import { integer } from '../../protocol/options.ts';
import { advanced, ANY_VALUES, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation, type Collector } from '../framework/kind.ts';
import { distinctKeys } from './cardinality/distinct.ts';
import { HyperLogLogs } from './cardinality/hyperloglog.ts';
import { singleValue } from './results/numbers.ts';

const COUNTABLE = [...ANY_VALUES, 'geo', 'range'] as const;

export interface CardinalityCollector extends Collector {
  /** Starts a count that takes in one owner's values after another's, and gives the distinct values so far. */
  runningCount(): (owner: number) => number;
}

export const cardinality = defineAggregation({
  summary: 'How many distinct values there are.',
  role: 'metric',
  shape: 'value',
  fields: COUNTABLE,
  costly: true,
  example: { field: 'client_ip' },
  options: () =>
    valueOptions().extend({
      precision_threshold: integer()
        .optional()
        .meta({ description: 'Estimates past this many, as a cluster does.', ...advanced }),
      execution_hint: z
        .string()
        .optional()
        .meta({ description: 'Has no effect.', ...advanced }),
    }),
  collector(options, context): CardinalityCollector {
    const values = openValues(options, context, COUNTABLE);
    if (options.precision_threshold !== undefined) {
      const sketches = new HyperLogLogs(values, options.precision_threshold);
      return {
        ...singleValue(sketches, (owner) => sketches.count(owner)),
        runningCount: () => sketches.runningCount(),
      };
    }
    const distinct = distinctKeys(values.keys(), context);
    const runningCount = () => {
      const seen = new Set<number>();
      return (owner: number) => {
        distinct.visit(owner, (key) => seen.add(key));
        return seen.size;
      };
    };
    return { ...singleValue(distinct, (owner) => distinct.count(owner)), runningCount };
  },
});
