import type { JsonObject } from '../../protocol/json.ts';
import { flag } from '../../protocol/options.ts';
import { checkpoint } from '../../threads/cancel.ts';
import { openValues, valueOptions } from '../../values/open.ts';
import { Buckets } from '../framework/buckets.ts';
import { defineAggregation } from '../framework/kind.ts';
import { readingsOf, writeNumber } from './results/numbers.ts';

const STRINGS = ['keyword', 'text'] as const;
const MEASURES = ['count', 'min_length', 'max_length', 'avg_length', 'entropy'] as const;

export const stringStats = defineAggregation({
  summary: 'The lengths of strings, and the entropy of their characters.',
  role: 'metric',
  shape: 'stats',
  fields: STRINGS,
  values: MEASURES,
  costly: true,
  example: { field: 'path' },
  options: () =>
    valueOptions().extend({
      show_distribution: flag().default(false).describe('Adds the share of each character.'),
    }),
  collector(options, context) {
    const keys = openValues(options, context, STRINGS).keys();
    // Each distinct string is counted, so that it is spelt out only once.
    const buckets = new Buckets(context, keys, []);

    function measure(owner: number) {
      const uses = new Map<number, number>();
      let [count, length, min, max] = [0, 0, NaN, NaN];
      for (const bucket of buckets.layout.bucketsOf(owner)) {
        const times = buckets.counts[bucket];
        if (times === 0) continue;
        checkpoint();
        const text = String(keys.value(buckets.layout.keyOf(bucket)));
        for (let at = 0; at < text.length; at++)
          uses.set(text.charCodeAt(at), (uses.get(text.charCodeAt(at)) ?? 0) + times);
        [count, length] = [count + times, length + times * text.length];
        [min, max] = [min < text.length ? min : text.length, max > text.length ? max : text.length];
      }
      const shares = [...uses]
        .map(([code, times]) => [String.fromCharCode(code), times / length] as const)
        .sort((a, b) => b[1] - a[1]);
      const entropy = shares.reduce((sum, [, share]) => sum - share * Math.log2(share), 0);
      return { count, min_length: min, max_length: max, avg_length: length / count, entropy, shares };
    }

    return buckets.collector({
      collect: (batch) => buckets.collect(keys.read(batch)),
      value: readingsOf(MEASURES, measure),
      result(owner) {
        const measured = measure(owner);
        const body = MEASURES.reduce<JsonObject>(
          (all, name) => writeNumber(all, name, measured[name], undefined),
          {},
        );
        return {
          body: {
            ...body,
            distribution: options.show_distribution ? Object.fromEntries(measured.shares) : undefined,
          },
        };
      },
    });
  },
});
