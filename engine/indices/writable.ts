import { clearBit, fullBitset } from '../columns/bitset.ts';
import { EngineError } from '../protocol/errors.ts';
import type { BuiltSegment } from '../segment/builder.ts';
import { closeIndexFiles, compileDefinition } from '../segment/index-files.ts';
import { definitionBlob, INDEX_BLOBS, liveBlob } from '../segment/names.ts';
import { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';
import { jsonToBlob, type IndexDefinition, type SegmentEntry } from '../segment/snapshot.ts';
import { BlobFile } from '../storage/blob-file.ts';
import { WriteLock } from '../storage/lock.ts';
import { bundleToBytes } from '../threads/bundle.ts';
import { catalogue, type ListedIndex } from './catalogue.ts';
import { readManifest, writeManifest, type Manifest } from './manifest.ts';

export const lockPath = (indexPath: string) => `${indexPath}-lock`;

/** The live bitset that remains of `live` without `rows`, as a blob. */
export function liveWithout(
  live: Int32Array | undefined,
  length: number,
  rows: Iterable<number>,
): Uint8Array {
  const copy = live?.slice() ?? fullBitset(length);
  for (const row of rows) clearBit(copy, row);
  return bundleToBytes({ live: copy });
}

/** An index that this thread alone may write to, among all processes. */
export class WritableIndex {
  readonly listed: ListedIndex;
  readonly file: BlobFile;
  /** Segments whose blobs are stored, or on their way, and that no manifest names yet. */
  readonly staged = new Set<number>();
  /** The segments that another thread is merging. */
  merging: ReadonlySet<number> = new Set();
  readonly #lock: WriteLock;

  constructor(listed: ListedIndex, patienceMillis?: number) {
    const subject = `index [${listed.name}]`;
    this.listed = { name: listed.name, uuid: listed.uuid, path: listed.path };
    this.#lock = new WriteLock(lockPath(listed.path), subject, patienceMillis);
    try {
      this.file = new BlobFile(listed.path, subject, 'write');
    } catch (error) {
      this.#lock.release();
      throw error;
    }
  }

  get manifest(): Manifest {
    return readManifest(this.file);
  }

  /** Every acknowledged write, refreshed or not. It reads what is committed, not the transaction under way. */
  reader({ definition, segments } = this.manifest): IndexReader {
    return new IndexReader({ ...this.listed, definition, segments });
  }

  /** Runs `change`, and stores its blobs and the manifest that it returns, all or nothing. */
  commit(change: (manifest: Manifest) => Manifest): Manifest {
    return this.file.transaction(() => {
      const manifest = change(this.manifest);
      writeManifest(this.file, manifest);
      return manifest;
    });
  }

  checkStaged(id: number): void {
    if (this.staged.has(id)) return;
    throw new EngineError(
      500,
      'storage_exception',
      `the writer of ${this.file.subject} was restarted; try again`,
    );
  }

  storeSegment(id: number, blobs: BuiltSegment['blobs']): void {
    for (const [name, bytes] of blobs) this.file.write(id, name, bytes);
  }

  /** Returns the number by which a manifest names it. */
  storeDefinition(manifest: Manifest, definition: IndexDefinition): number {
    compileDefinition(definition);
    this.file.write(INDEX_BLOBS, definitionBlob(manifest.definition + 1), jsonToBlob(definition));
    return manifest.definition + 1;
  }

  /** Marks live rows as deleted, and returns the segment's next entry. */
  storeDeletes(segment: Segment, rows: readonly number[]): SegmentEntry {
    const entry = { ...segment.entry, deleted: segment.entry.deleted + rows.length };
    this.file.write(entry.id, liveBlob(entry.deleted), liveWithout(segment.live(), entry.rows, rows));
    return entry;
  }

  close(): void {
    closeIndexFiles(this.listed.path);
    this.file.close();
    this.#lock.release();
  }
}

const opened = new Map<string, WritableIndex>();

/** Takes the index's lock if this thread lacks it. Only the writer thread may call it. */
export function writable(listed: ListedIndex, patienceMillis?: number): WritableIndex {
  if (catalogue().find(listed.name)?.uuid !== listed.uuid) {
    const reason = `the index [${listed.name}] was deleted or replaced while it was written to`;
    throw new EngineError(404, 'index_not_found_exception', reason);
  }
  if (!opened.has(listed.path)) opened.set(listed.path, new WritableIndex(listed, patienceMillis));
  return opened.get(listed.path)!;
}

export const heldIndices = () => [...opened.values()].map(({ listed }) => listed);

/** Lets go of one index, or of all, and of its lock. */
export function closeWritable(path?: string): void {
  for (const key of path === undefined ? opened.keys() : [path]) {
    opened.get(key)?.close();
    opened.delete(key);
  }
}
