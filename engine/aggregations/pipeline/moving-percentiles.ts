import { z } from 'zod';
import { checkpoint } from '../../threads/cancel.ts';
import { defineAggregation } from '../framework/kind.ts';
import type { PercentilesCollector } from '../metric/percentiles.ts';
import { pathOption, siblingOfKind } from './inputs/buckets-path.ts';
import { eachBucket, HISTOGRAMS, windowAt, windowOptions } from './inputs/series.ts';

export const movingPercentiles = defineAggregation({
  summary: 'The percentiles of all the values in a sliding window of buckets.',
  role: 'parent-pipeline',
  shape: 'percentiles',
  parents: HISTOGRAMS,
  example: { buckets_path: 'latency', window: 3 },
  options: () =>
    z.strictObject({
      buckets_path: pathOption().meta({
        description: 'The `percentiles` to read.',
        'x-reads': ['percentiles'],
      }),
      ...windowOptions(),
    }),
  pipeline(options, context) {
    const name = siblingOfKind('percentiles', options.buckets_path, context);
    return eachBucket(context, (buckets) => {
      const origins = buckets.map(({ answers }) => answers.get(name)!.origin!);
      const owners = origins.map(({ owner }) => owner);
      return origins.map(({ collector }, place) => {
        checkpoint();
        const window = windowAt(owners, place, options);
        if (window.length === 0) return undefined;
        return { ...(collector as PercentilesCollector).resultOver(window), typedName: collector.typedName };
      });
    });
  },
});
