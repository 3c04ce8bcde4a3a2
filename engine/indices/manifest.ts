import { INDEX_BLOBS, MANIFEST } from '../segment/names.ts';
import { jsonFromBlob, jsonToBlob, type SegmentEntry } from '../segment/snapshot.ts';
import type { BlobFile } from '../storage/blob-file.ts';

/** The one blob of an index that changes. Replacing it commits a write, a refresh or a merge. */
export interface Manifest {
  /** Names the blob that holds the `IndexDefinition`. */
  readonly definition: number;
  /** Every acknowledged document, oldest segment first. */
  readonly segments: readonly SegmentEntry[];
  /** Present while some writes await a refresh: what searches see instead, and until when (epoch milliseconds). */
  readonly stale?: { readonly segments: readonly SegmentEntry[]; readonly until: number };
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
