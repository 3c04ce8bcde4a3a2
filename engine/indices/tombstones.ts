import type { BlobFile } from '../storage/blob-file.ts';
import type { Manifest } from './manifest.ts';

/**
 * A deleted document's version is remembered for one to two minutes, so that a late write with an older external
 * version cannot bring it back. Each minute's tombstones are blobs under one negative segment number.
 */
const currentMinute = () => -Math.floor(Date.now() / 60_000);

export const keptTombstones = ({ tombstones = [] }: Manifest) =>
  tombstones.filter((minute) => minute <= currentMinute() + 1);

/** The version at which `key` was deleted, or 0. `minutes` are the kept ones, newest first. */
export function deletedVersion(file: BlobFile, minutes: readonly number[], key: string): number {
  for (const minute of minutes) {
    const bytes = file.find(minute, key);
    if (bytes) return Number(new TextDecoder().decode(bytes));
  }
  return 0;
}

/** Returns the manifest's next `tombstones`. */
export function storeTombstones(
  file: BlobFile,
  manifest: Manifest,
  versions: ReadonlyMap<string, number>,
): number[] {
  if (versions.size === 0) return keptTombstones(manifest);
  const minute = currentMinute();
  for (const [key, version] of versions) file.write(minute, key, Buffer.from(String(version)));
  return [...new Set([minute, ...keptTombstones(manifest)])];
}
