import { IndexBuild, refuseExisting, type Publication } from '../../indices/builds.ts';
import { catalogue, type ListedIndex } from '../../indices/catalogue.ts';
import { checkName } from '../../indices/valid-names.ts';
import type { ChunkRequest } from '../../ingest/file/chunk.ts';
import type { Text } from '../../ingest/file/text.ts';
import { EngineError } from '../../protocol/errors.ts';
import type { ImportOptions, ImportRequest } from '../../protocol/imports.ts';
import type { BuiltSegment } from '../../segment/builder.ts';
import { IndexReader } from '../../segment/reader.ts';
import type { IndexDefinition } from '../../segment/snapshot.ts';

/** The index that an import appends to or replaces. */
export interface Existing {
  readonly index: ListedIndex;
  /** Undefined for one that is replaced because it cannot be read. */
  readonly definition?: IndexDefinition;
}

function findExisting({ index: name, mode }: Pick<ImportRequest, 'index' | 'mode'>): Existing | undefined {
  checkName('index', name);
  if (mode === 'create') refuseExisting(name);
  const index = mode === 'append' ? catalogue().get(name) : catalogue().find(name);
  if (!index) return undefined;
  try {
    const { settings, mapping } = new IndexReader(catalogue().snapshots(index.name)[0]);
    return { index, definition: { settings, outline: mapping.outline } };
  } catch (error) {
    if (mode === 'replace' && error instanceof EngineError) return { index };
    throw error;
  }
}

/** The importer loads on first use, so that a search does not wait for it. */
export const loadImporter = () => import('../../ingest/file/chunk.ts');

export const importReads = {
  findExisting,
  sniffText: async ({ text, options }: { text: Text; options: ImportOptions }) =>
    (await import('../../ingest/file/layout.ts')).sniff(text, options),
  readChunk: async (request: ChunkRequest) => (await loadImporter()).readChunk(request),
  previewText: async ({ text, options }: { text: Text; options: ImportOptions }) =>
    (await import('../../ingest/load/preview.ts')).preview(text, options),
};

const builds = new Map<string, IndexBuild>();

function buildOf(uuid: string): IndexBuild {
  const build = builds.get(uuid);
  if (build) return build;
  throw new EngineError(500, 'storage_exception', 'the writer was restarted during the import; try again');
}

export const importWrites = {
  beginBuild(name: string): string {
    const build = new IndexBuild(name);
    builds.set(build.uuid, build);
    return build.uuid;
  },
  putInBuild: ({ uuid, position, segment }: { uuid: string; position: number; segment: BuiltSegment }) =>
    buildOf(uuid).put(position, segment),
  publishBuild({ uuid, ...publication }: Publication & { uuid: string }): ListedIndex | undefined {
    const replaced = buildOf(uuid).publish(publication);
    builds.delete(uuid);
    return replaced;
  },
  /** Does nothing to a build that was published. */
  abandonBuild(uuid: string): void {
    builds.get(uuid)?.abandon();
    builds.delete(uuid);
  },
};
