import { INDEX_BLOBS, MANIFEST } from '../segment/names.ts';
import { jsonFromBlob, jsonToBlob, type SegmentEntry } from '../segment/snapshot.ts';
import type { BlobFile } from '../storage/blob-file.ts';

/** Where the versions of one minute's deleted documents stand, and the `after` of the last. */
export interface TombstoneMinute {
  readonly segment: number;
  readonly count: number;
  readonly after: number;
}

/** The one blob of an index that changes. Replacing it commits a write, a refresh or a merge. */
export interface Manifest {
  /** Names the blob that holds the `IndexDefinition`. */
  readonly definition: number;
  /** Every acknowledged document, oldest segment first. */
  readonly segments: readonly SegmentEntry[];
  /** Present while some writes await a refresh: what searches see instead, and until when (epoch milliseconds). */
  readonly stale?: { readonly segments: readonly SegmentEntry[]; readonly until: number };
  /** Newest first. */
  readonly tombstones?: readonly TombstoneMinute[];
  readonly nextSegment: number;
  readonly nextSeqNo: number;
}

export const readManifest = (file: BlobFile) => jsonFromBlob(file.read(INDEX_BLOBS, MANIFEST)) as Manifest;

export function writeManifest(file: BlobFile, manifest: Manifest): void {
  file.write(INDEX_BLOBS, MANIFEST, jsonToBlob(manifest));
}

/** A periodic refresh needs no timer and no writer: it has happened once its time has come. */
export function searchableSegments({ segments, stale }: Manifest): readonly SegmentEntry[] {
  return stale && Date.now() < stale.until ? stale.segments : segments;
}

/** The manifest after a write, which searches must see within `hiddenMillis`. A segment with no live row goes. */
export function withSegments(
  manifest: Manifest,
  next: readonly SegmentEntry[],
  hiddenMillis: number,
): Manifest {
  const now = Date.now();
  const pending =
    manifest.stale && now < manifest.stale.until ? manifest.stale.until : Number.MAX_SAFE_INTEGER;
  const stale = { segments: searchableSegments(manifest), until: Math.min(pending, now + hiddenMillis) };
  const segments = next.filter(({ rows, deleted }) => deleted < rows);
  return { ...manifest, segments, stale: hiddenMillis > 0 ? stale : undefined };
}
