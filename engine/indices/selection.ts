import { BLOCK } from '../columns/column.ts';
import { consecutive } from '../columns/runs.ts';
import type { JsonObject } from '../protocol/json.ts';
import { compileQuery } from '../query/compile.ts';
import { matchBits, selectAll } from '../query/matchers.ts';
import type { IndexReader } from '../segment/reader.ts';
import { pinning } from '../threads/cache.ts';
import { checkpoint } from '../threads/cancel.ts';

/** For each segment, the live rows that match the query and the filter of the index's alias. */
export function selectRows(index: IndexReader, query: JsonObject | undefined, now: number): Int32Array[] {
  const queries = [query, index.snapshot.filter]
    .filter((json) => json !== undefined)
    .map((json) => compileQuery(json, ['query'], { indices: [index], now }).open);
  return index.segments.map((segment) =>
    pinning(() => {
      const live = segment.live();
      const matchers = [...(live ? [matchBits(live)] : []), ...queries.map((open) => open(segment))];
      const rows = new Int32Array(segment.rows);
      let length = 0;
      for (let start = 0; start < segment.rows; start += BLOCK) {
        checkpoint();
        const docs = selectAll(matchers, consecutive(start, Math.min(segment.rows, start + BLOCK)));
        rows.set(docs, length);
        length += docs.length;
      }
      return rows.slice(0, length);
    }),
  );
}
