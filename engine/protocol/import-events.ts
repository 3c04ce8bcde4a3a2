import { EngineError } from './errors.ts';
import type { ImportEvent, ImportProgress, ImportReport } from './imports.ts';

/** Reads the answer of `POST /_app/imports` as it arrives. A failed import is thrown. */
export async function followImport(
  response: Response,
  onProgress: (progress: ImportProgress) => void = () => {},
): Promise<ImportReport> {
  let partial = '';
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const lines = (partial + text).split('\n');
    partial = lines.pop() ?? '';
    for (const line of lines) {
      const event = JSON.parse(line) as ImportEvent;
      if (event.event === 'done') return event.report;
      if (event.event === 'failed') throw EngineError.fromBody(event);
      onProgress(event);
    }
  }
  throw new EngineError(500, 'exception', 'the import ended without a report');
}
