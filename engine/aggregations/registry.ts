import { dateHistogram } from './bucket/date-histogram.ts';
import { filter } from './bucket/filter.ts';
import { histogram } from './bucket/histogram.ts';
import { range } from './bucket/range.ts';
import { terms } from './bucket/terms.ts';
import type { Registry } from './framework/parse.ts';
import { avg } from './metric/avg.ts';
import { cardinality } from './metric/cardinality.ts';
import { max } from './metric/max.ts';
import { min } from './metric/min.ts';
import { percentiles } from './metric/percentiles.ts';
import { scriptedMetric } from './metric/scripted-metric.ts';
import { stats } from './metric/stats.ts';
import { sum } from './metric/sum.ts';
import { valueCount } from './metric/value-count.ts';

/** Every kind of aggregation, by its name in a request. */
export const AGGREGATIONS: Registry = {
  // Buckets
  terms,
  histogram,
  date_histogram: dateHistogram,
  range,
  filter,

  // Metrics
  min,
  max,
  sum,
  avg,
  value_count: valueCount,
  stats,
  cardinality,
  percentiles,
  scripted_metric: scriptedMetric,
};
