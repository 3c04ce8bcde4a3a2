import { EngineError } from '../protocol/errors.ts';
import type { ImportReport } from '../protocol/imports.ts';
import type { BuiltSegment } from '../segment/builder.ts';
import { compileDefinition } from '../segment/index-files.ts';
import { definitionBlob, INDEX_BLOBS, REPORT } from '../segment/names.ts';
import { jsonToBlob, type IndexDefinition, type SegmentEntry } from '../segment/snapshot.ts';
import { BlobFile } from '../storage/blob-file.ts';
import { syncToDisk } from '../storage/database.ts';
import { WriteLock } from '../storage/lock.ts';
import { catalogue, type ListedIndex } from './catalogue.ts';
import { removeIndexFiles } from './leftovers.ts';
import { writeManifest } from './manifest.ts';
import { checkName } from './valid-names.ts';
import { lockPath } from './writable.ts';

export interface Publication {
  readonly definition: IndexDefinition;
  readonly report?: ImportReport;
  /** Whether it may take the place of an index of the same name. */
  readonly replace?: boolean;
}

function refuseAlias(name: string): void {
  if (!catalogue().hasAlias(name)) return;
  throw new EngineError(
    400,
    'invalid_index_name_exception',
    `invalid index name [${name}]: an alias has that name`,
  );
}

export function refuseExisting(name: string): void {
  if (!catalogue().find(name)) return refuseAlias(name);
  throw new EngineError(400, 'resource_already_exists_exception', `the index [${name}] already exists`);
}

/** A new index in a file that nobody else sees, until one catalogue commit publishes it whole. */
export class IndexBuild {
  readonly uuid = crypto.randomUUID();
  readonly #name: string;
  /** Tells a later start that this build is not abandoned. */
  readonly #lock: WriteLock;
  readonly #file: BlobFile;
  readonly #segments = new Map<number, Pick<SegmentEntry, 'rows' | 'shard' | 'widest'>>();

  #published = false;

  constructor(name: string) {
    checkName('index', name);
    this.#name = name;
    const [path, subject] = [catalogue().pathOf(this.uuid), `index [${name}]`];
    let lock: WriteLock | undefined;
    try {
      // The record comes before any file. A start that sees it before it is locked removes it, so it is checked again.
      catalogue().setUnlisted(this.uuid, true);
      this.#lock = catalogue().records.transaction(() => {
        if (!catalogue().unlisted().includes(this.uuid)) catalogue().setUnlisted(this.uuid, true);
        return (lock = new WriteLock(lockPath(path), subject));
      });
      this.#file = new BlobFile(path, subject, 'build');
    } catch (error) {
      lock?.release();
      removeIndexFiles(this.uuid);
      throw error;
    }
  }

  /** Stores the segment that stands at `position`, from 0, in place of any that was stored there before. */
  put(position: number, { rows, widest, blobs }: BuiltSegment, shard = 0): void {
    const id = position + 1;
    this.#file.transaction(() => {
      if (this.#segments.delete(id)) this.#file.remove(id);
      if (rows === 0) return;
      for (const [name, bytes] of blobs) this.#file.write(id, name, bytes);
      this.#segments.set(id, { rows, shard, widest });
    });
  }

  /** Returns the index that it replaced, whose files the caller removes once no thread reads them. */
  publish({ definition, report, replace }: Publication): ListedIndex | undefined {
    compileDefinition(definition);
    const segments: SegmentEntry[] = [];
    let nextSeqNo = 0;
    for (const [id, { rows, shard, widest }] of [...this.#segments].sort(([a], [b]) => a - b)) {
      segments.push({ id, shard, rows, widest, deleted: 0, firstSeqNo: nextSeqNo });
      nextSeqNo += rows;
    }
    this.#file.write(INDEX_BLOBS, definitionBlob(1), jsonToBlob(definition));
    if (report) this.#file.write(INDEX_BLOBS, REPORT, jsonToBlob(report));
    writeManifest(this.#file, {
      definition: 1,
      segments,
      nextSegment: (segments.at(-1)?.id ?? 0) + 1,
      nextSeqNo,
    });
    this.#file.seal();
    syncToDisk(catalogue().indicesFolder);
    const replaced = catalogue().records.transaction(() => {
      if (replace) refuseAlias(this.#name);
      else refuseExisting(this.#name);
      const old = catalogue().find(this.#name);
      if (old) catalogue().setUnlisted(old.uuid, true);
      catalogue().setUnlisted(this.uuid, false);
      catalogue().add(this.#name, this.uuid);
      return old;
    });
    this.#published = true;
    this.#lock.release();
    return replaced;
  }

  abandon(): void {
    if (this.#published) return;
    this.#file.close();
    this.#lock.release();
    removeIndexFiles(this.uuid);
  }
}
