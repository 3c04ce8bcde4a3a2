import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { shardOf } from '../mapping/murmur3.ts';
import type { Json } from '../protocol/json.ts';
import { indexFiles } from '../segment/index-files.ts';
import type { IndexSnapshot } from '../segment/snapshot.ts';
import { CatalogueFile } from '../storage/catalogue-file.ts';
import { explained } from '../storage/database.ts';
import { readManifest, searchableSegments } from './manifest.ts';
import { chooseOne, noSuchIndex, resolveNames, type Alias, type IndexListOptions } from './names.ts';

const INDEX = 'index';
const UNLISTED = 'unlisted';
const ALIASES = ['aliases', 'all'] as const;

export interface ListedIndex {
  readonly name: string;
  readonly uuid: string;
  /** Made from the uuid, so no name can lead out of the data folder. */
  readonly path: string;
}

interface Resolved extends ListedIndex {
  readonly through: readonly Alias[];
}

/** Several aliases of one index show what any of them shows. */
function snapshotOf({ through, ...index }: Resolved, routing: string | undefined): IndexSnapshot {
  const files = indexFiles(index);
  const manifest = readManifest(files.blobs);
  const { definition } = manifest;
  let segments = searchableSegments(manifest);
  const ofAliases = through.map(({ search_routing }) => search_routing);
  for (const routings of [ofAliases.includes(undefined) ? undefined : ofAliases.join(','), routing]) {
    if (!routings) continue;
    const { number_of_shards: count = 1, number_of_routing_shards: slots } =
      files.definition(definition).definition.settings;
    const shards = routings.split(',').map((key) => shardOf(key, Number(count), slots as number | undefined));
    segments = segments.filter(({ shard }) => shards.includes(shard));
  }
  const filters = through.map(({ filter }) => filter).filter((filter) => filter !== undefined);
  if (filters.length < through.length) return { ...index, definition, segments };
  return {
    ...index,
    definition,
    segments,
    filter: filters.length === 1 ? filters[0] : { bool: { should: filters } },
  };
}

/** One thread's view of a data folder: which indices there are. It always reads what is committed. */
class Catalogue {
  readonly indicesFolder: string;
  readonly records: CatalogueFile;

  constructor(dataDir: string) {
    this.indicesFolder = join(dataDir, 'indices');
    explained('the catalogue', () => mkdirSync(this.indicesFolder, { recursive: true, mode: 0o700 }));
    this.records = new CatalogueFile(join(dataDir, 'catalogue.db'));
  }

  pathOf(uuid: string): string {
    return join(this.indicesFolder, `${uuid}.db`);
  }

  list(): ListedIndex[] {
    return this.records.list(INDEX).map(({ id, value }) => this.#listed(id, value as string));
  }

  find(name: string): ListedIndex | undefined {
    const uuid = this.records.get(INDEX, name) as string | undefined;
    return uuid === undefined ? undefined : this.#listed(name, uuid);
  }

  get(name: string): ListedIndex {
    const index = this.find(name);
    if (index) return index;
    throw noSuchIndex(
      name,
      this.list().map((other) => other.name),
    );
  }

  aliases(): Alias[] {
    return (this.records.get(...ALIASES) ?? []) as unknown as Alias[];
  }

  hasAlias(name: string): boolean {
    return this.aliases().some(({ alias }) => alias === name);
  }

  setAliases(aliases: readonly Alias[]): void {
    this.records.put(...ALIASES, aliases as unknown as Json);
  }

  /** The index that a name or an alias stands for where only one will do, with the alias's routing. */
  single(name: string, writes: boolean): ListedIndex & { readonly routing?: string } {
    const index = this.find(name);
    const members = index ? [] : this.aliases().filter(({ alias }) => alias === name);
    if (members.length === 0) return index ?? this.get(name);
    const chosen = chooseOne(name, members, writes);
    return { ...this.get(chosen.index), routing: chosen.index_routing };
  }

  /** The indices of a list of names, aliases and wildcards, each with the aliases that led to it. */
  resolve(expression = '*', options: IndexListOptions = {}, aliases?: readonly Alias[]): Resolved[] {
    const plain = this.find(expression);
    if (plain) return [{ ...plain, through: [{ alias: plain.name, index: plain.name }] }];
    return this.records.reading(() => {
      const indices = new Map(this.list().map((index) => [index.name, index]));
      const named = resolveNames(expression, [...indices.keys()], aliases ?? this.aliases(), options);
      return [...named].map(([name, through]) => ({ ...indices.get(name)!, through }));
    });
  }

  /** The indices that a request names, as searches see them now. */
  snapshots(expression = '*', options: IndexListOptions & { routing?: string } = {}): IndexSnapshot[] {
    const indices = this.resolve(expression, options);
    try {
      return indices.map((index) => snapshotOf(index, options.routing));
    } catch (error) {
      // Another process may have deleted or replaced one this very moment.
      if (indices.every(({ name, uuid }) => this.find(name)?.uuid === uuid)) throw error;
      return this.snapshots(expression, options);
    }
  }

  /** The uuids of files that are still being built, or that are to be removed. */
  unlisted(): string[] {
    return this.records.list(UNLISTED).map(({ id }) => id);
  }

  setUnlisted(uuid: string, isUnlisted: boolean): void {
    if (isUnlisted) this.records.put(UNLISTED, uuid, true);
    else this.records.remove(UNLISTED, uuid);
  }

  add(name: string, uuid: string): void {
    this.records.put(INDEX, name, uuid);
  }

  remove(name: string): void {
    this.records.remove(INDEX, name);
  }

  #listed(name: string, uuid: string): ListedIndex {
    return { name, uuid, path: this.pathOf(uuid) };
  }
}

let dataDir: string | undefined;
let opened: Catalogue | undefined;

/** Tells this thread which data folder it serves. */
export function serveDataDir(folder: string): void {
  dataDir = folder;
  closeCatalogue();
}

export const catalogue = () => (opened ??= new Catalogue(dataDir!));

export function closeCatalogue(): void {
  opened?.records.close();
  opened = undefined;
}
