import { z } from 'zod';
import { catalogue } from '../../indices/catalogue.ts';
import { bytesOnDisk, countDocuments, segmentBytes, tryOpening } from '../../indices/usage.ts';
import { badRequest } from '../../protocol/errors.ts';
import type { IndexReader } from '../../segment/reader.ts';
import { arena } from '../../threads/cache.ts';
import { endpoint, Outcome, switchParam } from '../endpoint.ts';
import { byIndex, listParams, openIndices, shardReport } from './index-lists.ts';

export const NODE_NAME = 'aggscope';

const sum = <Item>(items: readonly Item[], amount: (item: Item) => number) =>
  items.reduce((total, item) => total + amount(item), 0);

const METRICS: Readonly<Record<string, (indices: readonly IndexReader[]) => object>> = {
  docs: (indices) => countDocuments(indices.flatMap(({ snapshot }) => snapshot.segments)),
  store: (indices) => ({ size_in_bytes: sum(indices, ({ snapshot }) => bytesOnDisk(snapshot)) }),
  segments: (indices) => ({ count: sum(indices, ({ segments }) => segments.length) }),
};

/** One cache holds the columns and filters of all indices, so only the sum has it. */
function cacheStats() {
  const { bytes, hits, misses, evictions } = arena().usage();
  return {
    memory_size_in_bytes: bytes,
    total_count: hits + misses,
    hit_count: hits,
    miss_count: misses,
    evictions,
  };
}

function statsOf(indices: readonly IndexReader[], metrics: readonly string[], more = {}) {
  const own = metrics.filter((name) => name in METRICS).map((name) => [name, METRICS[name](indices)]);
  const stats = { ...(Object.fromEntries(own) as object), ...more };
  return { primaries: stats, total: stats };
}

export const segmentName = (id: number) => `_${id.toString(36)}`;

function segmentsOf(index: IndexReader) {
  const bytes = segmentBytes(index);
  const shards = Array.from({ length: index.shards }, (_, shard) => {
    const entries = index.snapshot.segments.filter((entry) => entry.shard === shard);
    const segments = entries.map(({ id, rows, deleted }) => [
      segmentName(id),
      {
        generation: id,
        num_docs: rows - deleted,
        deleted_docs: deleted,
        size_in_bytes: bytes.get(id),
        committed: true,
        search: true,
      },
    ]);
    const counts = { num_committed_segments: entries.length, num_search_segments: entries.length };
    const routing = { state: 'STARTED', primary: true, node: NODE_NAME };
    return [shard, [{ routing, ...counts, segments: Object.fromEntries(segments) as object }]];
  });
  return { shards: Object.fromEntries(shards) as object };
}

/** Green, unless an index cannot be read. */
export function healthOf(indices: readonly (IndexReader | undefined)[]) {
  const active = sum(indices, (index) => index?.shards ?? 0);
  const unassigned = indices.filter((index) => !index).length;
  return {
    status: unassigned > 0 ? 'red' : 'green',
    active_primary_shards: active,
    active_shards: active,
    relocating_shards: 0,
    initializing_shards: 0,
    unassigned_shards: unassigned,
  };
}

const healthParams = {
  ...listParams,
  level: z.enum(['cluster', 'indices']).optional(),
  wait_for_status: z.enum(['green', 'yellow', 'red']).optional(),
  wait_for_nodes: z.string().optional(),
  wait_for_events: z.string().optional(),
  wait_for_no_relocating_shards: switchParam(),
  wait_for_no_initializing_shards: switchParam(),
};

export const statusReads = {
  about: endpoint({}, () => ({
    name: NODE_NAME,
    cluster_name: NODE_NAME,
    cluster_uuid: '_na_',
    // The version of Elasticsearch whose API it speaks, by which clients choose their syntax.
    version: {
      number: '9.0.0',
      build_flavor: 'default',
      minimum_wire_compatibility_version: '8.18.0',
      minimum_index_compatibility_version: '8.0.0',
    },
    tagline: 'You Know, for Search',
  })),

  health: endpoint(healthParams, ({ parts, params }) => {
    const indices = catalogue()
      .resolve(parts.index, params)
      .map((listed) => [listed.name, tryOpening(listed)] as const);
    const health = healthOf(indices.map(([, index]) => index));
    const timedOut = health.status === 'red' && (params.wait_for_status ?? 'red') !== 'red';
    const each = indices.map(([name, index]) => [
      name,
      { ...healthOf([index]), number_of_shards: index?.shards },
    ]);
    return new Outcome(timedOut ? 408 : 200, {
      cluster_name: NODE_NAME,
      timed_out: timedOut,
      number_of_nodes: 1,
      number_of_data_nodes: 1,
      ...health,
      number_of_pending_tasks: 0,
      active_shards_percent_as_number:
        100 - (100 * health.unassigned_shards) / (health.active_shards + health.unassigned_shards || 1),
      indices: params.level === 'indices' ? (Object.fromEntries(each) as object) : undefined,
    });
  }),

  /** `parts.pinned` lists the uuid of each index once for each open scroll on it, which only the host knows. */
  stats: endpoint({ ...listParams, level: z.enum(['cluster', 'indices']).optional() }, (call) => {
    const known = [...Object.keys(METRICS), 'query_cache', 'search'];
    const metrics = (call.parts.name ?? '_all') === '_all' ? known : call.parts.name!.split(',');
    const unknown = metrics.find((name) => !known.includes(name));
    if (unknown !== undefined)
      throw badRequest(`there is no metric [${unknown}], only [${known.join(', ')}]`);
    const indices = openIndices(call);
    const pinned = call.parts.pinned?.split(',') ?? [];
    const open = pinned.filter((uuid) => indices.some(({ snapshot }) => snapshot.uuid === uuid)).length;
    const each = indices.map((index) => [
      index.name,
      { uuid: index.snapshot.uuid, health: 'green', status: 'open', ...statsOf([index], metrics) },
    ]);
    return {
      ...shardReport(indices),
      _all: statsOf(indices, metrics, {
        query_cache: metrics.includes('query_cache') ? cacheStats() : undefined,
        search: metrics.includes('search') ? { open_contexts: open } : undefined,
      }),
      indices: call.params.level === 'cluster' ? undefined : (Object.fromEntries(each) as object),
    };
  }),

  segments: endpoint(listParams, (call) => ({
    ...shardReport(openIndices(call)),
    indices: byIndex(call, segmentsOf),
  })),
};
