import { Scratch } from '../../../columns/runs.ts';
import { badRequest } from '../../../protocol/errors.ts';
import { advance } from '../../../threads/cancel.ts';
import { NumberDecoder } from '../../../values/entries.ts';
import { keyedAs } from '../../../values/keys.ts';
import type { Values } from '../../../values/values.ts';
import { Buckets } from '../../framework/buckets.ts';
import type { AggregationContext } from '../../framework/kind.ts';
import type { Distribution } from './distribution.ts';

/** The upper word of a double holds this many bits of its fraction. */
const FRACTION_BITS = 20;

/**
 * A high dynamic range histogram: each power of two is cut into enough equal bins to tell `digits` decimal digits
 * apart. So a value's bin is simply the top bits of its double.
 */
export function hdrHistograms(values: Values, digits: number, context: AggregationContext): Distribution {
  const dropped = FRACTION_BITS - (Math.ceil(Math.log2(2 * 10 ** digits)) - 1);
  const bits = new DataView(new ArrayBuffer(8));
  const startOf = (bin: number) => {
    bits.setUint32(0, bin << dropped);
    bits.setUint32(4, 0);
    return bits.getFloat64(0);
  };
  const buckets = new Buckets(context, { width: Infinity }, []);
  const [decoder, scratch] = [new NumberDecoder(), new Scratch(Int32Array)];
  return {
    grow: (owners) => buckets.grow(owners),
    state: () => buckets.state(),
    merge: (state, owners) => buckets.merge(state as ReturnType<Buckets['state']>, owners),
    collect(batch) {
      const entries = values.entries(batch);
      if (!entries) return;
      const [numbers, bins] = [decoder.decode(entries), scratch.take(entries.docs.length)];
      for (let at = 0; at < bins.length; at++) {
        if (!(numbers[at] >= 0))
          throw badRequest(`[hdr] takes no negative values, and found [${numbers[at]}]`);
        bits.setFloat64(0, numbers[at] + 0);
        bins[at] = bits.getInt32(0) >> dropped;
      }
      buckets.collect(keyedAs(entries, bins, false));
    },
    sample(owner) {
      const { layout } = buckets;
      const bins = layout
        .bucketsOf(owner)
        .map((bucket) => layout.keyOf(bucket))
        .sort();
      advance(bins.length);
      const counts = bins.map((bin) => buckets.counts[buckets.find(owner, bin)]);
      // A bin is shown by its highest value, in the finest steps that the histogram has.
      const lowest = bins.find((bin) => bin > 0) ?? 0;
      const finest = startOf(lowest + 1) - startOf(lowest);
      const tops = new Float64Array(bins).map((bin) => (bin > 0 ? startOf(bin + 1) - finest : 0));
      return { method: 'hdr', size: counts.reduce((a, b) => a + b, 0), values: tops, counts };
    },
  };
}
