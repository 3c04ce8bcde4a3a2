import { existsSync } from 'node:fs';
import type { ColumnSummary } from '../columns/column.ts';
import { Analysis } from '../mapping/analysis/analysis.ts';
import { Mapping } from '../mapping/mapping.ts';
import { EngineError } from '../protocol/errors.ts';
import type { JsonObject } from '../protocol/json.ts';
import { BlobFile } from '../storage/blob-file.ts';
import { removeDatabase } from '../storage/database.ts';
import type { Directory } from './builder.ts';
import { definitionBlob, DIRECTORY, INDEX_BLOBS, liveBlob, MANIFEST } from './names.ts';
import { jsonFromBlob, type IndexDefinition, SNAPSHOT_LOST, type IndexSnapshot } from './snapshot.ts';

/** Checks a definition, and makes its mapping ready to use. */
export function compileDefinition({ settings, outline }: IndexDefinition): Mapping {
  const given = ['coerce', 'ignore_malformed'].filter((option) => `mapping.${option}` in settings);
  const defaults = Object.fromEntries(given.map((option) => [option, settings[`mapping.${option}`]]));
  return new Mapping(outline, new Analysis(settings.analysis as JsonObject | undefined), defaults);
}

/** Beside an index lies a file of what was worked out from it, such as postings. It can always be deleted. */
export const derivedPath = (indexPath: string) => `${indexPath}-derived`;

/** Directories of merged-away segments are forgotten in one go, at this many. */
const MOST_DIRECTORIES = 4096;

/** One thread's read-only hold on an index's files, with what it has parsed from them. */
export class IndexFiles {
  readonly blobs: BlobFile;
  readonly #path: string;
  readonly #directories = new Map<number, ReadonlyMap<string, ColumnSummary>>();
  #latest?: { version: number; definition: IndexDefinition; mapping: Mapping };
  #derived?: BlobFile;

  constructor(path: string, name: string) {
    this.#path = path;
    this.blobs = new BlobFile(path, `index [${name}]`, 'read');
  }

  /** A blob that a snapshot names. A writer in another process knows of no snapshot here, and may have removed it. */
  read(segment: number, name: string): Uint8Array {
    const bytes = this.blobs.find(segment, name);
    if (bytes) return bytes;
    const now = jsonFromBlob(this.blobs.read(INDEX_BLOBS, MANIFEST)) as Pick<
      IndexSnapshot,
      'definition' | 'segments'
    >;
    const entry = now.segments.find(({ id }) => id === segment);
    const isCurrent = entry
      ? !name.startsWith('live/') || name === liveBlob(entry.deleted)
      : name === definitionBlob(now.definition);
    if (isCurrent) return this.blobs.read(segment, name);
    const reason = `another process has changed ${this.blobs.subject} since this search began; search again`;
    throw new EngineError(503, SNAPSHOT_LOST, reason);
  }

  definition(version: number): { definition: IndexDefinition; mapping: Mapping } {
    if (this.#latest?.version !== version) {
      const definition = jsonFromBlob(this.read(INDEX_BLOBS, definitionBlob(version))) as IndexDefinition;
      this.#latest = { version, definition, mapping: compileDefinition(definition) };
    }
    return this.#latest;
  }

  directory(segment: number): ReadonlyMap<string, ColumnSummary> {
    if (!this.#directories.has(segment)) {
      if (this.#directories.size >= MOST_DIRECTORIES) this.#directories.clear();
      // Its large numbers are doubles, so it is not read as lossless JSON is.
      const text = new TextDecoder().decode(this.read(segment, DIRECTORY));
      this.#directories.set(segment, new Map(JSON.parse(text) as Directory));
    }
    return this.#directories.get(segment)!;
  }

  /** Uses the derived file if it can: a search must not fail because that one is damaged, or the disk is full. */
  tryDerived<Result>(work: (file: BlobFile) => Result): Result | undefined {
    try {
      return work((this.#derived ??= new BlobFile(derivedPath(this.#path), this.blobs.subject, 'scratch')));
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      if (error.type === 'corrupt_index_exception') this.#discardDerived();
      return undefined;
    }
  }

  #discardDerived(): void {
    this.#derived?.close();
    this.#derived = undefined;
    try {
      removeDatabase(derivedPath(this.#path));
    } catch {
      // Then searches go on without it.
    }
  }

  close(): void {
    this.blobs.close();
    this.#derived?.close();
  }
}

/** The least recently used comes first. */
const opened = new Map<string, IndexFiles>();
const MOST_OPEN = 256;

function open(path: string, name: string): IndexFiles {
  // An index that another process has replaced or deleted keeps its space for as long as it is open here.
  for (const other of opened.keys()) if (!existsSync(other)) closeIndexFiles(other);
  return new IndexFiles(path, name);
}

export function indexFiles({ path, name }: Pick<IndexSnapshot, 'path' | 'name'>): IndexFiles {
  const files = opened.get(path) ?? open(path, name);
  opened.delete(path);
  opened.set(path, files);
  if (opened.size > MOST_OPEN) closeIndexFiles(opened.keys().next().value);
  return files;
}

/** Lets go of one index, or of all, so that the files can be deleted. */
export function closeIndexFiles(path?: string): void {
  for (const key of path === undefined ? opened.keys() : [path]) {
    opened.get(key)?.close();
    opened.delete(key);
  }
}
