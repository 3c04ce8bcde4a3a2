import { NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { metric, printerOf, readingsByName, writeNumber } from './numbers.ts';
import { Totals } from './totals.ts';

const MEASURES = ['min', 'max', 'avg', 'sum'] as const;

export const stats = defineAggregation({
  summary: 'The count, least, greatest, mean and sum of the values.',
  role: 'metric',
  shape: 'stats',
  fields: NUMERIC,
  values: ['count', ...MEASURES],
  example: { field: 'latency_ms' },
  options: valueOptions,
  collector(options, context) {
    const values = openValues(options, context, NUMERIC);
    const totals = new Totals(values, context, ['count', 'sum', 'min', 'max']);
    const { count, min, max, avg, sum } = totals;
    const print = printerOf(values, options);
    return metric(totals, {
      value: readingsByName({ count, min, max, avg, sum }),
      result(owner) {
        const body = { count: count(owner) };
        for (const name of MEASURES)
          writeNumber(body, name, totals[name](owner), body.count > 0 ? print : undefined);
        return { body };
      },
    });
  },
});
