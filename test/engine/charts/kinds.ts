const SHAPES = {
  bucket: {
    'term-buckets': 'terms multi_terms rare_terms filters ip_prefix categorize_text frequent_item_sets',
    'significant-buckets': 'significant_terms significant_text',
    'number-buckets': 'histogram variable_width_histogram',
    'date-buckets': 'date_histogram auto_date_histogram',
    'range-buckets': 'range date_range ip_range geo_distance',
    'geo-buckets': 'geohash_grid geotile_grid geohex_grid',
    'composite-buckets': 'composite',
    'adjacency-buckets': 'adjacency_matrix',
    'single-bucket':
      'filter missing global nested reverse_nested children parent sampler diversified_sampler random_sampler',
  },
  metric: {
    value:
      'avg sum min max value_count cardinality weighted_avg median_absolute_deviation scripted_metric rate t_test',
    stats: 'stats extended_stats string_stats',
    percentiles: 'percentiles',
    'percentile-ranks': 'percentile_ranks',
    boxplot: 'boxplot',
    matrix: 'matrix_stats',
    hits: 'top_hits',
    'top-metrics': 'top_metrics',
    'geo-bounds': 'geo_bounds',
    'geo-centroid': 'geo_centroid',
    'geo-line': 'geo_line',
  },
  'parent-pipeline': {
    value:
      'derivative cumulative_sum cumulative_cardinality serial_diff moving_fn moving_avg bucket_script normalize',
    percentiles: 'moving_percentiles',
    none: 'bucket_selector bucket_sort',
  },
  'sibling-pipeline': {
    value: 'avg_bucket sum_bucket',
    'marked-value': 'min_bucket max_bucket',
    stats: 'stats_bucket extended_stats_bucket',
    percentiles: 'percentiles_bucket',
    'change-point': 'change_point',
  },
};

export const kinds = Object.fromEntries(
  Object.entries(SHAPES).flatMap(([role, shapes]) =>
    Object.entries(shapes).flatMap(([shape, names]) =>
      names
        .split(' ')
        .map((name) => [
          name,
          { role, shape, options: name === 'cardinality' ? { properties: { precision_threshold: {} } } : {} },
        ]),
    ),
  ),
);
