import { isDeepStrictEqual } from 'node:util';
import { EngineError, type ErrorBody } from '../protocol/errors.ts';
import { seqNoOf } from '../segment/identity.ts';
import { DocumentLookup } from '../segment/lookup.ts';
import { ID } from '../segment/names.ts';
import type { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';
import type { SegmentEntry } from '../segment/snapshot.ts';
import { documentKey, type IndexChange } from './change.ts';
import { withSegments, type Manifest } from './manifest.ts';
import { mergeSmall } from './merges.ts';
import { refreshMillis } from './settings.ts';
import { findTombstone, keptTombstones, storeTombstones } from './tombstones.ts';
import { writable } from './writable.ts';

/** How one change fared: the first sequence number of each shard, or why nothing was stored. */
export type Committed =
  | { readonly firstSeqNos: ReadonlyMap<number, number> }
  | { readonly failure: ErrorBody };

/** Whether a write since the change was worked out has touched an id that the change took for absent. */
function isOvertaken({ basis, shards }: IndexChange, reader: IndexReader, manifest: Manifest): boolean {
  const newer = reader.segments.filter(
    (segment) => segment.directory.has(ID) && seqNoOf(segment, segment.rows - 1) >= basis.nextSeqNo,
  );
  const minutes = keptTombstones(manifest).filter(({ after }) => after >= basis.nextSeqNo);
  if (newer.length + minutes.length === 0) return false;
  const [lookup, { blobs }] = [new DocumentLookup(newer), reader.files];
  const isDeleted = (id: string, shard: number) =>
    minutes.length > 0 &&
    (findTombstone(blobs, minutes, documentKey(shard, id))?.after ?? -1) >= basis.nextSeqNo;
  return shards.some(({ shard, absent }) =>
    (JSON.parse(absent) as string[]).some((id) => lookup.byId(id, shard) || isDeleted(id, shard)),
  );
}

/** The rows that a change deletes. Undefined if another write has come between, and it must be worked out again. */
function rowsToDelete(
  change: IndexChange,
  reader: IndexReader,
  manifest: Manifest,
): Map<Segment, number[]> | undefined {
  const { basis, outline, shards } = change;
  const redefined = manifest.definition !== basis.definition;
  if (redefined && outline && !isDeepStrictEqual(outline, reader.mapping.outline)) return undefined;
  if (isOvertaken(change, reader, manifest)) return undefined;
  const lookup = new DocumentLookup(reader.segments);
  const rows = new Map<Segment, number[]>();
  for (const seqNo of shards.flatMap(({ replaced }) => [...replaced])) {
    const found = lookup.bySeqNo(seqNo);
    if (!found) return undefined;
    if (!rows.has(found.segment)) rows.set(found.segment, []);
    rows.get(found.segment)!.push(found.row);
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
    const tombstones = storeTombstones(index.file, manifest, change.deletions);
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
      const index = writable(change.index);
      const { manifest } = index;
      const reader = index.reader(manifest);
      return { reader, deletes: rowsToDelete(change, reader, manifest) };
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
