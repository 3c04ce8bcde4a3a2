import type { z } from 'zod';
import { Best } from '../../../columns/best.ts';
import { PairTable } from '../../../columns/pair-table.ts';
import { Scratch } from '../../../columns/runs.ts';
import type { CellBounds } from '../../../protocol/cells.ts';
import { once } from '../../../protocol/once.ts';
import { integer } from '../../../protocol/options.ts';
import { boundsOf, boxOptions } from '../../../query/kinds/geo.ts';
import { NumberDecoder } from '../../../values/entries.ts';
import { keyedAs } from '../../../values/keys.ts';
import { sortWithinDocuments } from '../../../values/measures.ts';
import { advanced, openValues } from '../../../values/open.ts';
import { overlaps } from '../../../values/tiles.ts';
import { Buckets } from '../../framework/buckets.ts';
import type { AggregationContext, Collector } from '../../framework/kind.ts';
import { pointOptions, POINTS } from '../../metric/geo-bounds.ts';

/** A way of cutting the globe into cells, each known by two 32-bit integers. */
export interface Grid {
  /** Writes the cell of a point. */
  locate(lat: number, lon: number, cell: Int32Array): void;
  key(first: number, second: number): string;
  bounds(first: number, second: number): CellBounds;
}

export const gridOptions = () =>
  pointOptions().extend({
    size: integer(1).default(10_000).describe('How many cells to show.'),
    bounds: boxOptions()
      .optional()
      .meta({ description: 'Keeps only the cells that touch this box.', ...advanced }),
    shard_size: integer()
      .optional()
      .meta({ description: 'Has no effect.', ...advanced }),
  });

/** Among equally full cells the later key comes first. Tiles' keys hold numbers, which compare as such. */
const byNumbers = once(() => new Intl.Collator('en', { numeric: true }));
const compareKeys = (a: string, b: string) =>
  a.includes('/') ? byNumbers().compare(b, a) : Number(a < b) - Number(a > b);

export function gridCollector(
  grid: Grid,
  options: z.output<ReturnType<typeof gridOptions>>,
  context: AggregationContext,
): Collector {
  const points = openValues(options, context, POINTS);
  const box = options.bounds && boundsOf(options.bounds);
  const cells = new PairTable();
  const numbering = () => [cells.firsts.slice(0, cells.size), cells.seconds.slice(0, cells.size)];
  const adopt = (theirs: readonly unknown[]) => {
    const [firsts, seconds] = theirs as Int32Array[];
    return firsts.map((first, at) => cells.intern(first, seconds[at]));
  };
  const buckets = new Buckets(context, { width: Infinity, numbering, adopt });
  const [decoder, scratch, cell] = [new NumberDecoder(), new Scratch(Int32Array), new Int32Array(2)];

  return buckets.collector({
    collect(batch) {
      const entries = points.entries(batch);
      if (!entries) return;
      const { minors, positions, multi } = entries;
      const [lats, keys] = [decoder.decode(entries), scratch.take(positions.length)];
      for (let at = 0; at < keys.length; at++) {
        grid.locate(lats[at], minors ? minors[positions[at]] : 0, cell);
        keys[at] = cells.intern(cell[0], cell[1]);
      }
      if (multi) sortWithinDocuments(entries, keys);
      buckets.collect(keyedAs(entries, keys, multi));
    },
    result(owner) {
      const { counts, layout } = buckets;
      const best = new Best<{ bucket: number; key: string }>(
        options.size,
        (a, b) => counts[b.bucket] - counts[a.bucket] || compareKeys(a.key, b.key),
      );
      for (const bucket of layout.bucketsOf(owner)) {
        if (best.last && counts[bucket] < counts[best.last.bucket]) continue;
        const [first, second] = [cells.firsts[layout.keyOf(bucket)], cells.seconds[layout.keyOf(bucket)]];
        if (!box || overlaps(grid.bounds(first, second), box))
          best.offer({ bucket, key: grid.key(first, second) });
      }
      const shown = best.sorted();
      context.pass.countBuckets(shown.length);
      return { body: {}, buckets: shown.map(({ bucket, key }) => buckets.show(bucket, { key })) };
    },
  });
}
