import type { JsonObject } from '../protocol/json.ts';

/** Runs `work`, and gives its result with its wall-clock nanoseconds. */
export function timed<Result>(work: () => Result): [Result, number] {
  const started = performance.now();
  const result = work();
  return [result, Math.round(1e6 * (performance.now() - started))];
}

export interface Timings {
  readonly query: number;
  readonly aggregations: readonly { readonly kind: string; readonly name: string; readonly nanos: number }[];
  readonly fetch: number;
}

/** Elasticsearch's shape, as of one shard, with the top level of the query and of the aggregations. */
export function showProfile(query: JsonObject, timings: Timings): JsonObject {
  const entry = (type: string, description: string, nanos: number) => ({
    type,
    description,
    time_in_nanos: nanos,
  });
  const searches = [{ query: [entry(Object.keys(query)[0], '', timings.query)] }];
  const aggregations = timings.aggregations.map(({ kind, name, nanos }) => entry(kind, name, nanos));
  return {
    shards: [{ id: '[aggscope][_all][0]', searches, aggregations, fetch: entry('fetch', '', timings.fetch) }],
  };
}
