import { ANY_VALUES, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { singleValue } from './results/numbers.ts';
import { Totals } from './statistics/totals.ts';

const COUNTABLE = [...ANY_VALUES, 'geo', 'range'] as const;

export const valueCount = defineAggregation({
  summary: 'How many values there are.',
  role: 'metric',
  shape: 'value',
  fields: COUNTABLE,
  example: { field: 'user_id' },
  options: valueOptions,
  collector(options, context) {
    const totals = new Totals(openValues(options, context, COUNTABLE), context, ['count']);
    return singleValue(totals, totals.count);
  },
});
