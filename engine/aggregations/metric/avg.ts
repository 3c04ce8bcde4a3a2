import { NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { printerOf, singleValue } from './results/numbers.ts';
import { Totals } from './statistics/totals.ts';

export const avg = defineAggregation({
  summary: 'The mean of the values.',
  role: 'metric',
  shape: 'value',
  fields: NUMERIC,
  example: { field: 'latency_ms' },
  options: valueOptions,
  collector(options, context) {
    const values = openValues(options, context, NUMERIC);
    const totals = new Totals(values, context, ['count', 'sum']);
    return singleValue(totals, totals.avg, printerOf(values, options));
  },
});
