import { isDeepStrictEqual } from 'node:util';
import { EngineError, type ErrorBody } from '../protocol/errors.ts';
import { seqNoOf } from '../segment/identity.ts';
import { DocumentLookup } from '../segment/lookup.ts';
import { ID } from '../segment/names.ts';
import type { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';
import type { SegmentEntry } from '../segment/snapshot.ts';
import type { IndexChange } from './change.ts';
import { withSegments } from './manifest.ts';
import { mergeSmall } from './merges.ts';
import { refreshMillis } from './settings.ts';
import { storeTombstones } from './tombstones.ts';
import { writable } from './writable.ts';

/** How one change fared: the first sequence number of each shard, or why nothing was stored. */
export type Committed =
  | { readonly firstSeqNos: ReadonlyMap<number, number> }
  | { readonly failure: ErrorBody };

/** The rows that a change deletes. Undefined if another write has come between, and it must be worked out again. */
function rowsToDelete(
  { basis, outline, shards }: IndexChange,
  reader: IndexReader,
): Map<Segment, number[]> | undefined {
  const redefined = reader.snapshot.definition !== basis.definition;
  if (redefined && outline && !isDeepStrictEqual(outline, reader.mapping.outline)) return undefined;
  const all = new DocumentLookup(reader.segments);
  const newer = reader.segments.filter(
    (segment) => segment.directory.has(ID) && seqNoOf(segment, segment.rows - 1) >= basis.nextSeqNo,
  );
  const since = new DocumentLookup(newer);
  const rows = new Map<Segment, number[]>();
  for (const { shard, absent, replaced } of shards) {
    if (newer.length > 0 && (JSON.parse(absent) as string[]).some((id) => since.byId(id, shard)))
      return undefined;
    for (const seqNo of replaced) {
      const found = all.bySeqNo(seqNo);
      if (!found) return undefined;
      if (!rows.has(found.segment)) rows.set(found.segment, []);
      rows.get(found.segment)!.push(found.row);
    }
  }
  return rows;
}

function store(
  change: IndexChange,
  reader: IndexReader,
  deletes: Map<Segment, number[]>,
  refresh: boolean,
): Committed {
  const index = writable(change.index);
  const firstSeqNos = new Map<number, number>();
  const committed = index.commit((manifest) => {
    let { definition, nextSegment, nextSeqNo } = manifest;
    if (change.outline && definition === change.basis.definition) {
      definition = index.storeDefinition(manifest, { settings: reader.settings, outline: change.outline });
    }
    const segments: SegmentEntry[] = reader.segments.map((segment) =>
      deletes.has(segment) ? index.storeDeletes(segment, deletes.get(segment)!) : segment.entry,
    );
    for (const { shard, segment, deleted, writes } of change.shards) {
      if (segment.rows > 0) {
        index.storeSegment(nextSegment, segment.blobs);
        segments.push({
          id: nextSegment++,
          shard,
          rows: segment.rows,
          widest: segment.widest,
          deleted,
          firstSeqNo: nextSeqNo,
        });
      }
      firstSeqNos.set(shard, nextSeqNo);
      nextSeqNo += writes;
    }
    const tombstones = storeTombstones(index.file, manifest, change.tombstones);
    const hidden = refresh ? 0 : refreshMillis(reader.settings);
    return { ...withSegments(manifest, segments, hidden), definition, nextSegment, nextSeqNo, tombstones };
  });
  // The write stands whether or not this works.
  attempt(() => mergeSmall(index, committed));
  return { firstSeqNos };
}

function attempt<Result>(work: () => Result): Result | { readonly failure: ErrorBody } {
  try {
    return work();
  } catch (error) {
    if (error instanceof EngineError) return { failure: error.toBody() };
    throw error;
  }
}

/** Commits each change in a transaction of its own. If one is out of date, none is, and the answer is undefined. */
export function commitChanges(changes: readonly IndexChange[], refresh: boolean): Committed[] | undefined {
  const checks = changes.map((change) =>
    attempt(() => {
      const reader = writable(change.index).reader();
      return { reader, deletes: rowsToDelete(change, reader) };
    }),
  );
  if (checks.some((check) => 'reader' in check && !check.deletes)) return undefined;
  return checks.map((check, at) => {
    if ('failure' in check) return check;
    const isEmpty = changes[at].shards.length === 0 && !refresh;
    return isEmpty
      ? { firstSeqNos: new Map() }
      : attempt(() => store(changes[at], check.reader, check.deletes!, refresh));
  });
}
