import { NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { printerOf, singleValue } from './results/numbers.ts';
import { Totals } from './statistics/totals.ts';

export const max = defineAggregation({
  summary: 'The greatest value.',
  role: 'metric',
  shape: 'value',
  fields: NUMERIC,
  example: { field: 'latency_ms' },
  options: valueOptions,
  collector(options, context) {
    const values = openValues(options, context, NUMERIC);
    const totals = new Totals(values, context, ['max']);
    return singleValue(totals, totals.max, printerOf(values, options));
  },
});
