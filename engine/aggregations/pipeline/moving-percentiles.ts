import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import { checkpoint } from '../../threads/cancel.ts';
import { defineAggregation } from '../framework/kind.ts';
import type { PercentilesCollector } from '../metric/percentiles.ts';
import { pathOption, startOfPath } from './inputs/buckets-path.ts';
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
    const { name, type } = startOfPath(options.buckets_path, context);
    if (type !== 'percentiles')
      throw badRequest(`[buckets_path] must name a [percentiles], and [${name}] is a [${type}]`);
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
