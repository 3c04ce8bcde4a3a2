import { existsSync } from 'node:fs';
import { derivedPath } from '../segment/index-files.ts';
import { definitionBlob, INDEX_BLOBS, liveBlob } from '../segment/names.ts';
import type { IndexSnapshot } from '../segment/snapshot.ts';
import type { ListedIndex } from './catalogue.ts';
import { withSegments } from './manifest.ts';
import { keptTombstones, MINUTE } from './tombstones.ts';
import { closeWritable, heldIndices, writable } from './writable.ts';

/** One blob or, with no name, a whole segment. */
export interface Garbage {
  readonly segment: number;
  readonly name?: string;
}

type State = Pick<IndexSnapshot, 'definition' | 'segments'>;

/** The blobs of which a new one takes the place of the old. */
const VERSIONED = /^(live|definition)\/\d+$/;

function usedBy(states: readonly State[]): (garbage: Garbage) => boolean {
  const used = new Set(
    states.flatMap(({ definition, segments }) => [
      `${INDEX_BLOBS} ${definitionBlob(definition)}`,
      ...segments.flatMap(({ id, deleted }) => [`${id} `, `${id} ${liveBlob(deleted)}`]),
    ]),
  );
  return ({ segment, name = '' }) => used.has(`${segment} ${name}`);
}

/** The writer's part in giving space back. Between finding and removing, the host waits for running searches. */
export const garbageTasks = {
  heldIndices: (_nothing: undefined) => heldIndices(),

  /** What no pin holds and no new search can read, and the time by which there will be more. */
  findGarbage({ index: listed, pinned }: { index: ListedIndex; pinned: readonly State[] }): {
    garbage: Garbage[];
    dueAt: number;
  } {
    const index = writable(listed, 0);
    let { manifest } = index;
    if (manifest.stale && manifest.stale.until <= Date.now()) {
      manifest = index.commit((current) => withSegments(current, current.segments, 0));
    }
    const isUsed = usedBy([...pinned, manifest, { ...manifest, segments: manifest.stale?.segments ?? [] }]);
    const tombstones = keptTombstones(manifest).map(({ segment }) => segment);
    const kept = new Set([INDEX_BLOBS, ...index.staged, ...tombstones]);
    const garbage = index.file.segments().flatMap((segment): Garbage[] => {
      if (!kept.has(segment) && !isUsed({ segment })) return [{ segment }];
      const names = segment < 0 ? [] : index.file.names(segment).filter((name) => VERSIONED.test(name));
      return names.map((name) => ({ segment, name })).filter((blob) => !isUsed(blob));
    });
    return {
      garbage,
      dueAt: Math.min(
        manifest.stale?.until ?? Infinity,
        tombstones.length > 0 ? Date.now() + MINUTE : Infinity,
      ),
    };
  },

  removeGarbage(input: { index: ListedIndex; garbage: readonly Garbage[]; pinned: readonly State[] }): void {
    const index = writable(input.index, 0);
    const isPinned = usedBy(input.pinned);
    const garbage = input.garbage.filter((item) => !isPinned(item));
    index.file.transaction(() => {
      for (const { segment, name } of garbage) index.file.remove(segment, name);
    });
    const segments = garbage.filter(({ segment, name }) => segment > 0 && name === undefined);
    if (segments.length === 0 || !existsSync(derivedPath(input.index.path))) return;
    index.reader().files.tryDerived((file) => {
      file.transaction(() => segments.forEach(({ segment }) => file.remove(segment)));
      while (file.shrink());
    });
  },

  /** Gives a little space back to the file system, and says whether there is more. */
  shrinkIndex: (index: ListedIndex): boolean => writable(index, 0).file.shrink(),

  /** Lets another process write, unless segments are on their way in. */
  restIndex(index: ListedIndex): void {
    const { staged, merging } = writable(index, 0);
    if (staged.size + merging.size === 0) closeWritable(index.path);
  },
};
