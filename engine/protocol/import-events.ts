import { followEvents } from './events.ts';
import type { ImportProgress, ImportReport } from './imports.ts';

/** Reads the answer of `POST /_app/imports` as it arrives. A failed import is thrown. */
export function followImport(
  response: Response,
  onProgress: (progress: ImportProgress) => void = () => {},
): Promise<ImportReport> {
  return followEvents(response, onProgress);
}
