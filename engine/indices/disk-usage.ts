import type { DiskUsage } from '../protocol/datasets.ts';
import { LITERALS, pathOfColumn, SHAPE } from '../segment/names.ts';
import type { IndexReader } from '../segment/reader.ts';

/** What each field's blobs take, in the segments that searches see. SQLite's own pages are not counted. */
export function diskUsage({ files, snapshot }: IndexReader): DiskUsage {
  const current = new Set(snapshot.segments.map(({ id }) => id));
  const fields = new Map<string, number>();
  const rest = { source: 0, other: 0 };
  for (const { segment, name, bytes } of files.blobs.list()) {
    if (!current.has(segment)) continue;
    const column = name.slice(name.indexOf('/') + 1);
    const field = pathOfColumn(column);
    if (field) fields.set(field, (fields.get(field) ?? 0) + bytes);
    else rest[column === SHAPE || column === LITERALS ? 'source' : 'other'] += bytes;
  }
  const derived = files.tryDerived((file) => file.list())?.reduce((sum, { bytes }) => sum + bytes, 0) ?? 0;
  return { fields: Object.fromEntries(fields), ...rest, derived };
}
