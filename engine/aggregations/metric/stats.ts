import { NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { metric, printerOf, readingsByName } from './results/numbers.ts';
import { STATS, statsBody } from './results/stats-body.ts';
import { Totals } from './statistics/totals.ts';

export const stats = defineAggregation({
  summary: 'The count, least, greatest, mean and sum of the values.',
  role: 'metric',
  shape: 'stats',
  fields: NUMERIC,
  values: STATS,
  example: { field: 'latency_ms' },
  options: valueOptions,
  collector(options, context) {
    const values = openValues(options, context, NUMERIC);
    const totals = new Totals(values, context, ['count', 'sum', 'min', 'max']);
    const { count, min, max, avg, sum } = totals;
    const print = printerOf(values, options);
    return metric(totals, {
      value: readingsByName({ count, min, max, avg, sum }),
      result: (owner) => ({
        body: statsBody(
          { count: count(owner), min: min(owner), max: max(owner), avg: avg(owner), sum: sum(owner) },
          print,
        ),
      }),
    });
  },
});
