import { ANY_VALUES, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { distinctKeys } from './distinct.ts';
import { singleValue } from './numbers.ts';

const COUNTABLE = [...ANY_VALUES, 'geo', 'range'] as const;

export const cardinality = defineAggregation({
  summary: 'How many distinct values there are.',
  role: 'metric',
  shape: 'value',
  fields: COUNTABLE,
  costly: true,
  example: { field: 'client_ip' },
  options: valueOptions,
  collector(options, context) {
    const distinct = distinctKeys(openValues(options, context, COUNTABLE).keys(), context);
    return singleValue(distinct, (owner) => distinct.count(owner));
  },
});
