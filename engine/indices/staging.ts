import { isDeepStrictEqual } from 'node:util';
import { hasBit } from '../columns/bitset.ts';
import { mergeOutlines, type Outline } from '../mapping/outline.ts';
import { EngineError } from '../protocol/errors.ts';
import type { ImportReport } from '../protocol/imports.ts';
import type { BuiltSegment } from '../segment/builder.ts';
import { chooseMerge } from '../segment/merge-policy.ts';
import { mapDocuments } from '../segment/merge.ts';
import { INDEX_BLOBS, liveBlob, REPORT } from '../segment/names.ts';
import { IndexReader } from '../segment/reader.ts';
import { jsonToBlob, type IndexSnapshot, type SegmentEntry } from '../segment/snapshot.ts';
import { taskAllowance } from '../threads/budget.ts';
import type { ListedIndex } from './catalogue.ts';
import { withSegments } from './manifest.ts';
import { liveWithout, writable, type WritableIndex } from './writable.ts';

const SEGMENTS_PER_TIER = 10;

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

function claim(index: WritableIndex, id: number): void {
  if (index.staged.has(id)) return;
  throw new EngineError(
    500,
    'storage_exception',
    `the writer of ${index.file.subject} was restarted; try again`,
  );
}

/** The fields of an append, less those that the index already has in just that form. */
function additions(current: Outline, outline: Outline): Outline {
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
    if (id !== undefined) claim(index, id);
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
        claim(index, id);
        return { id, shard, rows, widest, deleted: 0, firstSeqNo: (nextSeqNo += rows) - rows };
      });
      const definition = index.storeDefinition(manifest, {
        settings,
        outline: additions(mapping.outline, outline),
      });
      if (report) index.file.write(INDEX_BLOBS, REPORT, jsonToBlob(report));
      return { ...withSegments(manifest, [...manifest.segments, ...added], 0), definition, nextSeqNo };
    });
  },

  /** The segments to merge next, as a snapshot of their own. */
  planMerge({ index, most }: { index: ListedIndex; most?: number }): IndexSnapshot | undefined {
    const { snapshot, settings } = writable(index).reader();
    const perTier = Number(settings['merge.policy.segments_per_tier'] ?? SEGMENTS_PER_TIER);
    const segments = chooseMerge(snapshot.segments, { perTier, most, allowance: taskAllowance() });
    return segments && { ...snapshot, segments };
  },

  /** Puts a merged segment in the place of its sources, with the deletes that came while it was made. */
  publishMerge({ sources, merged }: { sources: IndexSnapshot; merged: StagedSegment }): void {
    const index = writable(sources);
    claim(index, merged.id);
    const before = new IndexReader(sources).segments;
    const now = new Map(index.reader().segments.map((segment) => [segment.entry.id, segment]));
    const isChanged = before.some(({ entry }) => now.get(entry.id)?.entry.deleted !== entry.deleted);
    const deletes = (isChanged ? mapDocuments(before).targets : []).flatMap((targets, at) => {
      const segment = now.get(before[at].entry.id);
      const live = segment?.live();
      return Array.from(
        targets.filter((target, row) => target >= 0 && (!segment || (live && !hasBit(live, row)))),
      );
    });
    const { shard, firstSeqNo } = sources.segments[0];
    const entry = { ...merged, shard, firstSeqNo, deleted: deletes.length };
    const ids = new Set(sources.segments.map(({ id }) => id));
    index.commit((manifest) => {
      if (entry.deleted > 0)
        index.file.write(entry.id, liveBlob(entry.deleted), liveWithout(undefined, entry.rows, deletes));
      const first = manifest.segments.find(({ id }) => ids.has(id));
      const segments = manifest.segments.flatMap((old) =>
        old === first ? [entry] : ids.has(old.id) ? [] : [old],
      );
      return { ...manifest, segments: segments.filter(({ rows, deleted }) => deleted < rows) };
    });
  },
};
