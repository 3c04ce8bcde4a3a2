import { adjacencyMatrix } from './bucket/adjacency-matrix.ts';
import { categorizeText } from './bucket/categorize-text.ts';
import { autoDateHistogram } from './bucket/auto-date-histogram.ts';
import { composite } from './bucket/composite.ts';
import { dateHistogram } from './bucket/date-histogram.ts';
import { dateRange } from './bucket/date-range.ts';
import { diversifiedSampler } from './bucket/diversified-sampler.ts';
import { filter } from './bucket/filter.ts';
import { filters } from './bucket/filters.ts';
import { frequentItemSets } from './bucket/frequent-item-sets.ts';
import { geoDistance } from './bucket/geo-distance.ts';
import { geohashGrid, geohexGrid, geotileGrid } from './bucket/geo-grids.ts';
import { global } from './bucket/global.ts';
import { histogram } from './bucket/histogram.ts';
import { ipPrefix } from './bucket/ip-prefix.ts';
import { ipRange } from './bucket/ip-range.ts';
import { children, parent } from './bucket/join.ts';
import { missing } from './bucket/missing.ts';
import { multiTerms } from './bucket/multi-terms.ts';
import { nested, reverseNested } from './bucket/nested.ts';
import { randomSampler } from './bucket/random-sampler.ts';
import { range } from './bucket/range.ts';
import { rareTerms } from './bucket/rare-terms.ts';
import { sampler } from './bucket/sampler.ts';
import { significantTerms } from './bucket/significant-terms.ts';
import { significantText } from './bucket/significant-text.ts';
import { terms } from './bucket/terms.ts';
import { variableWidthHistogram } from './bucket/variable-width-histogram.ts';
import type { Registry } from './framework/parse.ts';
import { avg } from './metric/avg.ts';
import { boxplot } from './metric/boxplot.ts';
import { cardinality } from './metric/cardinality.ts';
import { extendedStats } from './metric/extended-stats.ts';
import { geoBounds } from './metric/geo-bounds.ts';
import { geoCentroid } from './metric/geo-centroid.ts';
import { geoLine } from './metric/geo-line.ts';
import { matrixStats } from './metric/matrix-stats.ts';
import { max } from './metric/max.ts';
import { medianAbsoluteDeviation } from './metric/median-absolute-deviation.ts';
import { min } from './metric/min.ts';
import { percentileRanks } from './metric/percentile-ranks.ts';
import { percentiles } from './metric/percentiles.ts';
import { rate } from './metric/rate.ts';
import { scriptedMetric } from './metric/scripted-metric.ts';
import { stats } from './metric/stats.ts';
import { stringStats } from './metric/string-stats.ts';
import { sum } from './metric/sum.ts';
import { tTest } from './metric/t-test.ts';
import { topHits } from './metric/top-hits.ts';
import { topMetrics } from './metric/top-metrics.ts';
import { valueCount } from './metric/value-count.ts';
import { weightedAvg } from './metric/weighted-avg.ts';
import { avgBucket } from './pipeline/avg-bucket.ts';
import { bucketScript } from './pipeline/bucket-script.ts';
import { bucketSelector } from './pipeline/bucket-selector.ts';
import { bucketSort } from './pipeline/bucket-sort.ts';
import { changePoint } from './pipeline/change-point.ts';
import { cumulativeCardinality } from './pipeline/cumulative-cardinality.ts';
import { cumulativeSum } from './pipeline/cumulative-sum.ts';
import { derivative } from './pipeline/derivative.ts';
import { extendedStatsBucket } from './pipeline/extended-stats-bucket.ts';
import { maxBucket, minBucket } from './pipeline/extreme-bucket.ts';
import { movingFn } from './pipeline/moving-fn.ts';
import { movingPercentiles } from './pipeline/moving-percentiles.ts';
import { normalize } from './pipeline/normalize.ts';
import { percentilesBucket } from './pipeline/percentiles-bucket.ts';
import { serialDiff } from './pipeline/serial-diff.ts';
import { statsBucket } from './pipeline/stats-bucket.ts';
import { sumBucket } from './pipeline/sum-bucket.ts';

/** Every kind of aggregation, by its name in a request. */
export const AGGREGATIONS: Registry = {
  // Buckets
  terms,
  multi_terms: multiTerms,
  rare_terms: rareTerms,
  significant_terms: significantTerms,
  significant_text: significantText,
  composite,
  histogram,
  date_histogram: dateHistogram,
  auto_date_histogram: autoDateHistogram,
  variable_width_histogram: variableWidthHistogram,
  range,
  date_range: dateRange,
  ip_range: ipRange,
  ip_prefix: ipPrefix,
  geo_distance: geoDistance,
  geohash_grid: geohashGrid,
  geohex_grid: geohexGrid,
  geotile_grid: geotileGrid,
  filter,
  filters,
  adjacency_matrix: adjacencyMatrix,
  missing,
  global,
  nested,
  reverse_nested: reverseNested,
  children,
  parent,
  sampler,
  diversified_sampler: diversifiedSampler,
  random_sampler: randomSampler,
  categorize_text: categorizeText,
  frequent_item_sets: frequentItemSets,

  // Metrics
  min,
  max,
  sum,
  avg,
  weighted_avg: weightedAvg,
  value_count: valueCount,
  stats,
  extended_stats: extendedStats,
  matrix_stats: matrixStats,
  string_stats: stringStats,
  cardinality,
  percentiles,
  percentile_ranks: percentileRanks,
  median_absolute_deviation: medianAbsoluteDeviation,
  boxplot,
  t_test: tTest,
  rate,
  geo_bounds: geoBounds,
  geo_centroid: geoCentroid,
  geo_line: geoLine,
  top_hits: topHits,
  top_metrics: topMetrics,
  scripted_metric: scriptedMetric,

  // Pipelines
  avg_bucket: avgBucket,
  min_bucket: minBucket,
  max_bucket: maxBucket,
  sum_bucket: sumBucket,
  stats_bucket: statsBucket,
  extended_stats_bucket: extendedStatsBucket,
  percentiles_bucket: percentilesBucket,
  change_point: changePoint,
  derivative,
  cumulative_sum: cumulativeSum,
  cumulative_cardinality: cumulativeCardinality,
  serial_diff: serialDiff,
  moving_fn: movingFn,
  moving_percentiles: movingPercentiles,
  normalize,
  bucket_script: bucketScript,
  bucket_selector: bucketSelector,
  bucket_sort: bucketSort,
};
