import { shardOf } from '../mapping/murmur3.ts';
import { badRequest } from '../protocol/errors.ts';
import type { JsonObject } from '../protocol/json.ts';
import { indexFiles } from '../segment/index-files.ts';
import { DocumentLookup, type Located } from '../segment/lookup.ts';
import { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';
import { SourceReader } from '../segment/source.ts';
import type { ListedIndex } from './catalogue.ts';
import { readManifest, type Manifest } from './manifest.ts';

/** An index with every acknowledged write, refreshed or not. Valid within one `pinning`. */
export class RealtimeIndex {
  readonly listed: ListedIndex;
  readonly manifest: Manifest;
  readonly reader: IndexReader;
  readonly lookup: DocumentLookup;
  readonly #shards: number;
  readonly #sources = new Map<Segment, SourceReader>();

  constructor(listed: ListedIndex) {
    this.listed = listed;
    this.manifest = readManifest(indexFiles(listed).blobs);
    const { definition, segments } = this.manifest;
    this.reader = new IndexReader({ ...listed, definition, segments });
    this.lookup = new DocumentLookup(this.reader.segments);
    this.#shards = this.reader.shards;
  }

  shardOf(id: string, routing: string | undefined): number {
    const { mapping, settings } = this.reader;
    if (routing === undefined && mapping.root._routing?.required) {
      throw badRequest(`the index [${this.listed.name}] requires [routing]`, [], 'routing_missing_exception');
    }
    return shardOf(routing ?? id, this.#shards, settings.number_of_routing_shards as number | undefined);
  }

  source({ segment, row }: Located): JsonObject | undefined {
    if (!this.#sources.has(segment)) this.#sources.set(segment, new SourceReader(segment));
    return this.#sources.get(segment)!.read(row);
  }
}
