import { NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { printerOf, singleValue } from './results/numbers.ts';
import { Totals } from './statistics/totals.ts';

export const min = defineAggregation({
  summary: 'The least value.',
  role: 'metric',
  shape: 'value',
  fields: NUMERIC,
  example: { field: 'latency_ms' },
  options: valueOptions,
  collector(options, context) {
    const values = openValues(options, context, NUMERIC);
    const totals = new Totals(values, context, ['min']);
    return singleValue(totals, totals.min, printerOf(values, options));
  },
});
