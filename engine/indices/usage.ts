import { statSync } from 'node:fs';
import { EngineError } from '../protocol/errors.ts';
import { derivedPath } from '../segment/index-files.ts';
import { IndexReader } from '../segment/reader.ts';
import type { SegmentEntry } from '../segment/snapshot.ts';
import { catalogue, type ListedIndex } from './catalogue.ts';

/** The bytes on disk of an index, with its journal and what was worked out from it. */
export function bytesOnDisk({ path }: ListedIndex): number {
  const files = [path, derivedPath(path)].flatMap((file) => [file, `${file}-wal`]);
  return files.reduce((sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);
}

export function segmentBytes({ files }: IndexReader): Map<number, number> {
  const bytes = new Map<number, number>();
  for (const blob of files.blobs.list()) bytes.set(blob.segment, (bytes.get(blob.segment) ?? 0) + blob.bytes);
  return bytes;
}

export function countDocuments(segments: readonly SegmentEntry[]): { count: number; deleted: number } {
  const deleted = segments.reduce((sum, entry) => sum + entry.deleted, 0);
  return { count: segments.reduce((sum, { rows }) => sum + rows, 0) - deleted, deleted };
}

/** Undefined for an index that cannot be read, which a listing shows as red. */
export function tryOpening({ name }: ListedIndex): IndexReader | undefined {
  try {
    return new IndexReader(catalogue().snapshots(name)[0]);
  } catch (error) {
    if (error instanceof EngineError) return undefined;
    throw error;
  }
}
