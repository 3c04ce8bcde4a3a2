import { hasBit } from '../columns/bitset.ts';
import { chooseMerge, type MergeGoal } from '../segment/merge-policy.ts';
import { mapDocuments, mergeSegments } from '../segment/merge.ts';
import { liveBlob } from '../segment/names.ts';
import { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';
import type { IndexSnapshot, SegmentEntry } from '../segment/snapshot.ts';
import { taskAllowance } from '../threads/budget.ts';
import type { ListedIndex } from './catalogue.ts';
import type { Manifest } from './manifest.ts';
import type { StagedSegment } from './staging.ts';
import { liveWithout, writable, type WritableIndex } from './writable.ts';

const SEGMENTS_PER_TIER = 10;
/** While writes keep coming, this many times more segments may wait, so that each row is rewritten less often. */
const PATIENCE = 5;
/** The writer itself merges what takes it a few milliseconds. */
const SMALL = { rows: 500, widest: 2 ** 18 };

const goalOf = ({ settings }: IndexReader): MergeGoal => ({
  perTier: Number(settings['merge.policy.segments_per_tier'] ?? SEGMENTS_PER_TIER),
  allowance: taskAllowance(),
});

function replaced(manifest: Manifest, sources: readonly SegmentEntry[], merged: SegmentEntry): Manifest {
  const ids = new Set(sources.map(({ id }) => id));
  const first = manifest.segments.find(({ id }) => ids.has(id));
  const segments = manifest.segments.flatMap((old) =>
    old === first ? [merged] : ids.has(old.id) ? [] : [old],
  );
  return { ...manifest, segments: segments.filter(({ rows, deleted }) => deleted < rows) };
}

/** The rows of the merged segment whose documents were deleted while it was made. */
function deletedSince(before: readonly Segment[], current: readonly Segment[]): number[] {
  const now = new Map(current.map((segment) => [segment.entry.id, segment]));
  if (before.every(({ entry }) => now.get(entry.id)?.entry.deleted === entry.deleted)) return [];
  return mapDocuments(before).targets.flatMap((targets, at) => {
    const segment = now.get(before[at].entry.id);
    const live = segment?.live();
    return Array.from(
      targets.filter((target, row) => target >= 0 && (!segment || (live && !hasBit(live, row)))),
    );
  });
}

/** Merges the newest segments if they are tiny, so that single writes never pile up behind a long merge. */
export function mergeSmall(index: WritableIndex, manifest: Manifest): void {
  const reader = index.reader(manifest);
  const isLarge = ({ id, rows, widest }: SegmentEntry) =>
    rows > SMALL.rows || widest > SMALL.widest || index.merging.has(id);
  const sources = chooseMerge(
    manifest.segments.slice(manifest.segments.findLastIndex(isLarge) + 1),
    goalOf(reader),
  );
  if (!sources) return;
  const { rows, widest, blobs } = mergeSegments(
    reader.segments.filter(({ entry }) => sources.includes(entry)),
  );
  const { nextSegment: id } = manifest;
  index.commit((current) => {
    index.storeSegment(id, blobs);
    return {
      ...replaced(current, sources, { ...sources[0], id, rows, widest, deleted: 0 }),
      nextSegment: id + 1,
    };
  });
}

/** Why merges are looked for: a write, a pause in the writes, or `_forcemerge`. */
export type MergeOccasion = 'write' | 'pause' | NonNullable<MergeGoal['forced']>;

/** The writer's part in a merge that another thread makes. */
export const mergeTasks = {
  nextSegmentOf: (index: ListedIndex) => writable(index).manifest.nextSegment,

  /** The segments to merge next, as a snapshot of their own. */
  planMerge({
    index: listed,
    occasion,
  }: {
    index: ListedIndex;
    occasion: MergeOccasion;
  }): IndexSnapshot | undefined {
    const index = writable(listed, 0);
    const reader = index.reader();
    const { perTier, allowance } = goalOf(reader);
    const segments = chooseMerge(reader.snapshot.segments, {
      perTier,
      allowance,
      patience: occasion === 'write' ? PATIENCE : 1,
      forced: typeof occasion === 'object' ? occasion : undefined,
    });
    index.merging = new Set(segments?.map(({ id }) => id));
    return segments && { ...reader.snapshot, segments };
  },

  endMerge(index: ListedIndex): void {
    writable(index, 0).merging = new Set();
  },

  publishMerge({ sources, merged }: { sources: IndexSnapshot; merged: StagedSegment }): void {
    const index = writable(sources);
    index.checkStaged(merged.id);
    const deletes = deletedSince(new IndexReader(sources).segments, index.reader().segments);
    const entry = { ...sources.segments[0], ...merged, deleted: deletes.length };
    index.commit((manifest) => {
      if (entry.deleted > 0)
        index.file.write(entry.id, liveBlob(entry.deleted), liveWithout(undefined, entry.rows, deletes));
      return replaced(manifest, sources.segments, entry);
    });
  },
};
