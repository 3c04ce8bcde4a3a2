import type { Comparison } from '../../protocol/clusters.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { modernizeSearch } from '../../protocol/legacy/search.ts';
import { everyAggregation } from '../aggregation-tree.ts';
import type { Connection } from '../connection/connection.ts';
import { ask, pathTo, type Located } from '../endpoint.ts';
import { lacksOf } from '../lacks.ts';
import { searchCluster } from '../search.ts';
import { copyDocuments } from '../transfer/copy.ts';
import { mapKeywordTwins, objectAt, readDefinition } from '../transfer/definition.ts';
import { differ, differencesBetween } from './differences.ts';
import { figuresOf } from './figures.ts';

const TRUNCATING = [
  'terms',
  'multi_terms',
  'significant_terms',
  'significant_text',
  'geohash_grid',
  'geotile_grid',
];
/** Large enough to mend nearly any truncation, and small enough to ask of a cluster in production. */
const GENEROUS_SHARD_SIZE = 20_000;

type ShardSize = (options: JsonObject) => number | undefined;

function withShardSize(request: JsonObject, shardSize: ShardSize): JsonObject {
  const copy = structuredClone(request);
  for (const { kind, options } of everyAggregation(copy)) {
    if (TRUNCATING.includes(kind)) options.shard_size = shardSize(options);
  }
  return copy;
}

const unsharded: ShardSize = () => undefined;
const clusterDefault: ShardSize = ({ size = 10, shard_size }) =>
  Number(shard_size ?? Math.floor(Number(size) * 1.5 + 10));
const truncates = (request: JsonObject) =>
  everyAggregation(request).some(({ kind }) => TRUNCATING.includes(kind));
const aggregationsOnly = (request: JsonObject): JsonObject => ({
  ...modernizeSearch(request).value,
  from: 0,
  size: 0,
});

async function searchLocal(place: Located, body: JsonObject, signal?: AbortSignal) {
  return figuresOf(
    body,
    await ask(place.endpoint, { method: 'POST', path: pathTo(place, '/_search'), body, signal }),
  );
}

/** Runs one request here and on a cluster, and explains each figure that differs. */
export async function compareWithCluster(
  local: Located,
  { endpoint, index }: { endpoint: Connection; index: string },
  given: JsonObject,
  signal?: AbortSignal,
): Promise<Comparison> {
  const request = aggregationsOnly(given);
  const lacks = lacksOf(request, await endpoint.server(signal)).map(({ message }) => `${message}.`);
  if (lacks.length > 0) return { compared: 0, shards: 0, differences: [], warnings: lacks };
  const search = (body: JsonObject) => searchCluster(endpoint, { index, request: body, signal });
  const [exact, answer] = await Promise.all([
    searchLocal(local, withShardSize(request, unsharded), signal),
    search(request),
  ]);
  const other = figuresOf(request, answer);
  const shards = Number(objectAt(answer._shards).total);
  const warnings: string[] = [];
  let untruncated = other;
  if (shards > 1 && truncates(request) && differ(exact, other)) {
    try {
      untruncated = figuresOf(request, await search(withShardSize(request, () => GENEROUS_SHARD_SIZE)));
    } catch (error) {
      signal?.throwIfAborted();
      warnings.push(
        `Truncation cannot be told from different data: with a large shard_size, ${(error as Error).message}`,
      );
    }
  }
  return {
    compared: exact.size,
    shards,
    differences: differencesBetween(exact, other, untruncated),
    warnings,
  };
}

/** These read documents that the query does not match. */
const BEYOND_THE_QUERY = ['global', 'significant_terms', 'significant_text', 'children', 'parent'];

/** Shows what a cluster's shards would get wrong, on a copy of the documents that is routed as a cluster's is. */
export async function previewShards(
  local: Located,
  { shards, shardSize }: { shards: number; shardSize?: number },
  given: JsonObject,
  signal?: AbortSignal,
): Promise<Comparison> {
  const request = aggregationsOnly(given);
  const exact = await searchLocal(local, withShardSize(request, unsharded), signal);
  if (!truncates(request)) return { compared: exact.size, shards, differences: [], warnings: [] };
  const { definition } = await readDefinition(local, signal);
  const texts = await mapKeywordTwins(local, definition);
  const copy = { ...local, index: `shard-preview-${crypto.randomUUID()}` };
  const body = { ...definition, settings: { ...definition.settings, number_of_shards: shards } };
  await ask(copy.endpoint, { method: 'PUT', path: pathTo(copy), body, signal });
  try {
    const whole = everyAggregation(request).some(({ kind }) => BEYOND_THE_QUERY.includes(kind));
    await copyDocuments(local, copy, { signal, query: whole ? undefined : (request.query as JsonObject) });
    const sharded = withShardSize(request, (options) => shardSize ?? clusterDefault(options));
    for (const { kind, options } of everyAggregation(sharded)) {
      if (kind !== 'significant_text' && texts.includes(options.field as string))
        options.field = `${options.field as string}.keyword`;
    }
    const other = await searchLocal(copy, whole ? sharded : { ...sharded, query: undefined }, signal);
    return {
      compared: exact.size,
      shards,
      differences: differencesBetween(exact, other, exact),
      warnings: [],
    };
  } finally {
    await copy.endpoint.send({ method: 'DELETE', path: pathTo(copy) });
  }
}
