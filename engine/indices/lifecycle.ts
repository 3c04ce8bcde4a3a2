import { EMPTY_OUTLINE } from '../mapping/outline.ts';
import { EngineError } from '../protocol/errors.ts';
import { compileDefinition, indexFiles } from '../segment/index-files.ts';
import type { IndexDefinition } from '../segment/snapshot.ts';
import { IndexBuild, refuseExisting } from './builds.ts';
import { catalogue, type ListedIndex } from './catalogue.ts';
import { readManifest, withSegments } from './manifest.ts';
import { refreshMillis } from './settings.ts';
import { writable } from './writable.ts';

/** Any thread may create an index, since nobody sees its file until it is whole. */
export function createIndex(name: string, definition: IndexDefinition): void {
  refuseExisting(name);
  compileDefinition(definition);
  const build = new IndexBuild(name);
  try {
    build.publish({ definition });
  } catch (error) {
    build.abandon();
    throw error;
  }
}

export function createIndexIfMissing(name: string): void {
  if (catalogue().find(name) || catalogue().hasAlias(name)) return;
  try {
    createIndex(name, { settings: {}, outline: EMPTY_OUTLINE });
  } catch (error) {
    if (!(error instanceof EngineError) || error.type !== 'resource_already_exists_exception') throw error;
  }
}

/** Changes the definition of each index, or of none if one would not be valid. */
export function redefine(
  indices: readonly ListedIndex[],
  change: (definition: IndexDefinition) => IndexDefinition,
): void {
  const changes = indices.map((listed) => {
    const index = writable(listed);
    const { settings, mapping } = index.reader();
    const definition = change({ settings, outline: mapping.outline });
    compileDefinition(definition);
    return { index, definition };
  });
  for (const { index, definition } of changes) {
    index.commit((manifest) => ({
      ...withSegments(manifest, manifest.segments, manifest.stale ? refreshMillis(definition.settings) : 0),
      definition: index.storeDefinition(manifest, definition),
    }));
  }
}

export function refresh(listed: ListedIndex): void {
  const { stale } = readManifest(indexFiles(listed).blobs);
  if (stale && stale.until > Date.now())
    writable(listed).commit((manifest) => withSegments(manifest, manifest.segments, 0));
}

export function unlistIndex({ name, uuid }: ListedIndex): void {
  catalogue().records.transaction(() => {
    catalogue().remove(name);
    catalogue().setUnlisted(uuid, true);
    catalogue().setAliases(
      catalogue()
        .aliases()
        .filter(({ index }) => index !== name),
    );
  });
}
