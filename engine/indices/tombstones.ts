import { jsonFromBlob, jsonToBlob } from '../segment/snapshot.ts';
import type { BlobFile } from '../storage/blob-file.ts';
import type { Manifest, TombstoneMinute } from './manifest.ts';

/**
 * A deleted document's version is remembered for one to two minutes, so that a late write with an older external
 * version cannot bring it back. Each minute's tombstones are blobs under one negative segment number.
 */
export const MINUTE = 60_000;

/** Past this many in a minute, only external versions are remembered. Others start again from 1. */
const MOST_PER_MINUTE = 2000;

export interface Deletion {
  readonly version: number;
  readonly isExternal: boolean;
}

interface Tombstone {
  readonly version: number;
  /** The manifest's `nextSeqNo` before the batch that made it. */
  readonly after: number;
}

const currentSegment = () => -Math.floor(Date.now() / MINUTE);

export const keptTombstones = ({ tombstones = [] }: Manifest) =>
  tombstones.filter(({ segment }) => segment <= currentSegment() + 1);

export function findTombstone(
  file: BlobFile,
  minutes: readonly TombstoneMinute[],
  key: string,
): Tombstone | undefined {
  for (const { segment } of minutes) {
    const bytes = file.find(segment, key);
    if (bytes) return jsonFromBlob(bytes) as Tombstone;
  }
  return undefined;
}

/** Returns the manifest's next `tombstones`. */
export function storeTombstones(
  file: BlobFile,
  manifest: Manifest,
  deletions: ReadonlyMap<string, Deletion>,
): TombstoneMinute[] {
  const kept = keptTombstones(manifest);
  if (deletions.size === 0) return kept;
  const [segment, after] = [currentSegment(), manifest.nextSeqNo];
  let count = kept.find((minute) => minute.segment === segment)?.count ?? 0;
  for (const [key, { version, isExternal }] of deletions) {
    if (count++ < MOST_PER_MINUTE || isExternal || findTombstone(file, kept, key))
      file.write(segment, key, jsonToBlob({ version, after }));
  }
  return [{ segment, count, after }, ...kept.filter((minute) => minute.segment !== segment)];
}
