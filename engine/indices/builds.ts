import { renameSync } from 'node:fs';
import { EngineError } from '../protocol/errors.ts';
import type { ImportReport } from '../protocol/imports.ts';
import type { BuiltSegment } from '../segment/builder.ts';
import { compileDefinition } from '../segment/index-files.ts';
import { definitionBlob, INDEX_BLOBS, REPORT } from '../segment/names.ts';
import { jsonToBlob, type IndexDefinition, type SegmentEntry } from '../segment/snapshot.ts';
import { BlobFile } from '../storage/blob-file.ts';
import { removeDatabase, syncToDisk } from '../storage/database.ts';
import { catalogue, type ListedIndex } from './catalogue.ts';
import { writeManifest } from './manifest.ts';
import { checkName } from './names.ts';

export interface Publication {
  readonly definition: IndexDefinition;
  readonly report?: ImportReport;
  /** Whether it may take the place of an index of the same name. */
  readonly replace?: boolean;
}

function refuseAlias(name: string): void {
  if (
    !catalogue()
      .aliases()
      .some(({ alias }) => alias === name)
  )
    return;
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
  /** Holds the process id, by which a later start knows an abandoned build. */
  readonly #path: string;
  readonly #file: BlobFile;
  readonly #segments = new Map<number, Pick<SegmentEntry, 'rows' | 'shard' | 'widest'>>();

  constructor(name: string) {
    checkName('index', name);
    this.#name = name;
    this.#path = `${catalogue().pathOf(this.uuid)}.${process.pid}.building`;
    this.#file = new BlobFile(this.#path, `index [${name}]`, 'build');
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
    return catalogue().records.transaction(() => {
      (replace ? refuseAlias : refuseExisting)(this.#name);
      const replaced = catalogue().find(this.#name);
      renameSync(this.#path, catalogue().pathOf(this.uuid));
      syncToDisk(catalogue().indicesFolder);
      catalogue().add(this.#name, this.uuid);
      return replaced;
    });
  }

  abandon(): void {
    this.#file.close();
    removeDatabase(this.#path);
    if (catalogue().find(this.#name)?.uuid !== this.uuid) removeDatabase(catalogue().pathOf(this.uuid));
  }
}
