import { lazyLibrary } from './library.ts';

const murmur = lazyLibrary<typeof import('murmurhash3js-revisited')>('murmurhash3js-revisited');

/** The hash that Elasticsearch routes by: MurmurHash3's 32 bits, signed, over UTF-16 code units. */
export function routingHash(routing: string): number {
  return murmur().x86.hash32(Buffer.from(routing, 'utf16le')) | 0;
}

/** The hash by which Elasticsearch deals terms into partitions. */
export const partitionHash = (term: Uint8Array): number => murmur().x86.hash32(term, 31) | 0;

/** By default an index hashes into as many slots as would let it be split in two up to 1,024 shards. */
function defaultRoutingShards(shards: number): number {
  return shards << Math.max(1, 10 - Math.ceil(Math.log2(shards)));
}

/** The shard, from 0, of the document with this id or routing value. */
export function shardOf(
  routing: string,
  shards: number,
  routingShards = defaultRoutingShards(shards),
): number {
  if (shards === 1) return 0;
  const slot = ((routingHash(routing) % routingShards) + routingShards) % routingShards;
  return Math.floor(slot / (routingShards / shards));
}

/** What a `murmur3` field stores: the first 64 bits, signed, of the x64 128-bit hash of the UTF-8 bytes. */
export function murmur3Long(text: string): bigint {
  return BigInt.asIntN(64, BigInt(`0x${murmur().x64.hash128(Buffer.from(text)).slice(0, 16)}`));
}
