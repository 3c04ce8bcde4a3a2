import { NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { printerOf, singleValue } from './results/numbers.ts';
import { Totals } from './statistics/totals.ts';

export const sum = defineAggregation({
  summary: 'The sum of the values.',
  role: 'metric',
  shape: 'value',
  fields: NUMERIC,
  example: { field: 'bytes' },
  options: valueOptions,
  collector(options, context) {
    const values = openValues(options, context, NUMERIC);
    const totals = new Totals(values, context, ['sum']);
    return singleValue(totals, totals.sum, printerOf(values, options));
  },
});
