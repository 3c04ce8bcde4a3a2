import type { DiskUsage } from '../../../engine/protocol/datasets.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { call, route } from '../../client/http.ts';
import { getDataset } from '../../client/routes.ts';

export interface Segment {
  readonly name: string;
  readonly shard: number;
  readonly num_docs: number;
  readonly deleted_docs: number;
  readonly size_in_bytes: number;
}

export interface Stats {
  readonly docs: { count: number; deleted: number };
  readonly store: { size_in_bytes: number };
  readonly search: { open_contexts: number };
  readonly query_cache: {
    memory_size_in_bytes: number;
    hit_count: number;
    miss_count: number;
    evictions: number;
  };
}

export interface Token {
  readonly token: string;
  readonly position: number;
  readonly start_offset: number;
  readonly end_offset: number;
}

async function getSegments(index: string): Promise<Segment[]> {
  type Shards = Record<string, { segments: Record<string, Omit<Segment, 'name' | 'shard'>> }[]>;
  const { indices } = await call<{ indices: Record<string, { shards: Shards }> }>(
    'GET',
    route`/${index}/_segments`,
  );
  return Object.entries(indices[index].shards).flatMap(([shard, [{ segments }]]) =>
    Object.entries(segments).map(([name, segment]) => ({ ...segment, name, shard: Number(shard) })),
  );
}

export async function getInside(index: string) {
  type Definition = { mappings: JsonObject; settings: { index: { analysis?: { analyzer?: JsonObject } } } };
  const [{ fields }, segments, stats, disk, definition] = await Promise.all([
    getDataset(index),
    getSegments(index),
    call<{ _all: { primaries: Stats } }>('GET', route`/${index}/_stats`),
    call<DiskUsage>('GET', route`/_app/datasets/${index}/disk`),
    call<Record<string, Definition>>('GET', route`/${index}`),
  ]);
  const { mappings, settings } = definition[index];
  const analyzers = Object.keys(settings.index.analysis?.analyzer ?? {});
  return { fields, segments, stats: stats._all.primaries, disk, mappings, analyzers };
}

export type Inside = Awaited<ReturnType<typeof getInside>>;

export const merge = (index: string) => call('POST', route`/${index}/_forcemerge?max_num_segments=1`);
export const clearCache = (index: string) => call('POST', route`/${index}/_cache/clear`);
export const addField = (index: string, name: string, type: string) =>
  call('PUT', route`/${index}/_mapping`, { body: { properties: { [name]: { type } } } });
export const analyze = (index: string, body: JsonObject, signal: AbortSignal) =>
  call<{ tokens: Token[] }>('POST', route`/${index}/_analyze`, { body, signal });
