import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { EngineError } from '../protocol/errors.ts';
import { didYouMean } from '../protocol/suggestions.ts';
import { indexFiles } from '../segment/index-files.ts';
import type { IndexSnapshot } from '../segment/snapshot.ts';
import { CatalogueFile } from '../storage/catalogue-file.ts';
import { readManifest, searchableSegments } from './manifest.ts';

const INDEX = 'index';
const LONGEST_NAME = 255;

export interface ListedIndex {
  readonly name: string;
  readonly uuid: string;
  /** Made from the uuid, so no name can lead out of the data folder. */
  readonly path: string;
}

export function checkIndexName(name: string): void {
  const refuse = (rule: string) =>
    new EngineError(400, 'invalid_index_name_exception', `invalid index name [${name}]: it ${rule}`);
  if (name !== name.toLowerCase()) throw refuse('must be lower case');
  if (/[\\/*?"<>|,#:\s\p{Cc}]/u.test(name))
    throw refuse('must hold no space and none of \\ / * ? " < > | , # :');
  if (/^[-_+]|^\.{0,2}$/.test(name)) throw refuse('must not be empty, . or .., or start with -, _ or +');
  if (Buffer.byteLength(name) > LONGEST_NAME) throw refuse(`must not be longer than ${LONGEST_NAME} bytes`);
}

/** One thread's view of a data folder: which indices there are. It always reads what is committed. */
export class Catalogue {
  readonly indicesFolder: string;
  readonly records: CatalogueFile;

  constructor(dataDir: string) {
    this.indicesFolder = join(dataDir, 'indices');
    mkdirSync(this.indicesFolder, { recursive: true, mode: 0o700 });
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
    const hint = didYouMean(
      name,
      this.list().map((other) => other.name),
    );
    throw new EngineError(404, 'index_not_found_exception', `no such index [${name}]${hint}`);
  }

  /** The indices that a request names, as searches see them now. */
  snapshots(expression = '*'): IndexSnapshot[] {
    const all = expression === '*' || expression === '_all';
    const named = all ? this.list() : [...new Set(expression.split(','))].map((name) => this.get(name));
    return named.map((index) => {
      const manifest = readManifest(indexFiles(index).blobs);
      return { ...index, definition: manifest.definition, segments: searchableSegments(manifest) };
    });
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
