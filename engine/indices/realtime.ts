import { shardOf } from '../mapping/murmur3.ts';
import { badRequest } from '../protocol/errors.ts';
import { isJsonObject, type Json, type JsonObject } from '../protocol/json.ts';
import { indexFiles } from '../segment/index-files.ts';
import { DocumentLookup, type Located } from '../segment/lookup.ts';
import { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';
import { SourceReader } from '../segment/source.ts';
import type { ListedIndex } from './catalogue.ts';
import { readManifest, type Manifest } from './manifest.ts';

export const noSource = (index: string) =>
  badRequest(`the index [${index}] keeps no [_source]`, [], 'document_source_missing_exception');

/** The values at a dotted path in a source, through any arrays. */
export function valuesAt(value: Json | undefined, path: string): Json[] {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, path));
  if (path === '') return value === null || value === undefined ? [] : [value];
  const members = isJsonObject(value) ? Object.entries(value) : [];
  return members.flatMap(([key, inner]) =>
    `${path}.`.startsWith(`${key}.`) ? valuesAt(inner, path.slice(key.length + 1)) : [],
  );
}

/** Reads sources from any segments. Valid within one `pinning`. */
export function sourceOfLocated(): (located: Located) => JsonObject | undefined {
  const readers = new Map<Segment, SourceReader>();
  return ({ segment, row }) => {
    if (!readers.has(segment)) readers.set(segment, new SourceReader(segment));
    return readers.get(segment)!.read(row);
  };
}

/** An index with every acknowledged write, refreshed or not. Valid within one `pinning`. */
export class RealtimeIndex {
  readonly listed: ListedIndex;
  readonly manifest: Manifest;
  readonly reader: IndexReader;
  readonly lookup: DocumentLookup;
  readonly source = sourceOfLocated();
  readonly #shards: number;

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
}
