import { pipeline } from 'node:stream/promises';
import { droppedWarning, exportDocuments, type DocumentFormat } from '../charts/table/documents.ts';
import type { Dataset } from '../protocol/datasets.ts';
import type { JsonObject } from '../protocol/json.ts';
import { call } from './answer.ts';
import type { Session } from './session.ts';
import { count, printable, startProgressBar } from './terminal.ts';

/** Writes every matching document to standard output, no faster than its reader takes them. */
export async function printDocuments(
  session: Session,
  index: string,
  request: JsonObject,
  format: DocumentFormat,
): Promise<void> {
  const dataset = await call<Dataset>(session, 'GET', `/_app/datasets/${encodeURIComponent(index)}`);
  const bar = process.stdout.isTTY ? undefined : await startProgressBar();
  let left: ReadonlySet<string> = new Set();
  async function* texts() {
    for await (const { text, done, total, dropped } of exportDocuments(
      (...sent) => call(session, ...sent),
      dataset,
      request,
      format,
    )) {
      bar?.update(done, total, count(done, 'document'));
      left = dropped;
      yield text;
    }
  }
  try {
    await pipeline(texts, process.stdout, { end: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  } finally {
    bar?.stop();
  }
  if (left.size > 0) console.error(`warning: ${printable(droppedWarning(left))}`);
}
