import { isDeepStrictEqual } from 'node:util';
import { mergeOutlines, type Outline } from '../mapping/outline.ts';
import type { ImportReport } from '../protocol/imports.ts';
import type { BuiltSegment } from '../segment/builder.ts';
import { INDEX_BLOBS, REPORT } from '../segment/names.ts';
import { jsonToBlob, type SegmentEntry } from '../segment/snapshot.ts';
import type { ListedIndex } from './catalogue.ts';
import { withSegments } from './manifest.ts';
import { writable } from './writable.ts';

/** A segment whose blobs are stored, and that no search sees yet. */
export interface StagedSegment extends Pick<SegmentEntry, 'id' | 'rows' | 'widest'> {
  readonly shard?: number;
}

export interface Append {
  readonly index: ListedIndex;
  /** In the order of their documents, which have no ids of their own. */
  readonly segments: readonly StagedSegment[];
  /** The fields that the segments were built with. */
  readonly outline: Outline;
  readonly report?: ImportReport;
}

/** The mapping with the fields of an append, which may have widened an inferred integer. */
function extended(current: Outline, outline: Outline): Outline {
  const known = new Map(current.fields);
  const fields = outline.fields.filter(
    ([path, definition]) => !isDeepStrictEqual(known.get(path), definition),
  );
  const widened = new Set(
    fields
      .filter(
        ([path, { type }]) =>
          type === 'double' && known.get(path)?.type === 'long' && current.inferred.includes(path),
      )
      .map(([path]) => path),
  );
  const base = current.fields.map(
    ([path, definition]) =>
      [path, widened.has(path) ? { ...definition, type: 'double' } : definition] as const,
  );
  return mergeOutlines({ ...current, fields: base }, { ...outline, root: {}, fields });
}

/** The writer's part in adding large segments: short transactions that store them, then one that publishes them. */
export const stagingTasks = {
  /** Stores blobs of segment `id`, or of a new segment, and returns its id. */
  stageBlobs({
    index: listed,
    id,
    blobs,
  }: {
    index: ListedIndex;
    id?: number;
    blobs: BuiltSegment['blobs'];
  }): number {
    const index = writable(listed);
    if (id !== undefined) index.checkStaged(id);
    const { nextSegment } = index.commit((manifest) => {
      index.storeSegment(id ?? manifest.nextSegment, blobs);
      return { ...manifest, nextSegment: manifest.nextSegment + Number(id === undefined) };
    });
    index.staged.add(id ?? nextSegment - 1);
    return id ?? nextSegment - 1;
  },

  /** Leaves staged segments to the next sweep. */
  unstage({ index, ids }: { index: ListedIndex; ids: readonly number[] }): void {
    for (const id of ids) writable(index).staged.delete(id);
  },

  publishAppend({ index: listed, segments: staged, outline, report }: Append): void {
    const index = writable(listed);
    const { settings, mapping } = index.reader();
    index.commit((manifest) => {
      let { nextSeqNo } = manifest;
      const added = staged.map(({ id, rows, widest, shard = 0 }) => {
        index.checkStaged(id);
        return { id, shard, rows, widest, deleted: 0, firstSeqNo: (nextSeqNo += rows) - rows };
      });
      const definition = index.storeDefinition(manifest, {
        settings,
        outline: extended(mapping.outline, outline),
      });
      if (report) index.file.write(INDEX_BLOBS, REPORT, jsonToBlob(report));
      return { ...withSegments(manifest, [...manifest.segments, ...added], 0), definition, nextSeqNo };
    });
  },
};
