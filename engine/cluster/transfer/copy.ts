import { setImmediate as yieldThread } from 'node:timers/promises';
import type { TransferProgress } from '../../protocol/clusters.ts';
import { badRequest } from '../../protocol/errors.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { ask, pathTo, type Located } from '../endpoint.ts';
import { BulkWriter } from './bulk.ts';
import { retrying } from './retry.ts';
import { scroll, type RawDocument } from './scroll.ts';

export interface Watch {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: TransferProgress) => void;
}

interface CopyOptions extends Watch {
  readonly query?: JsonObject;
  readonly idOf?: (document: RawDocument) => string;
}

/** Copies documents with their ids and routing into an index that exists, and makes them searchable. */
export async function copyDocuments(from: Located, to: Located, options: CopyOptions) {
  const { query, signal, onProgress, idOf = ({ id }) => id } = options;
  const counts = { copied: 0, refused: 0 };
  let total = 0;
  const writer = new BulkWriter(to, {
    signal,
    onWritten(documents) {
      counts.copied += documents;
      onProgress?.({ event: 'progress', done: counts.copied + counts.refused, total });
    },
    onRefused(refusal) {
      counts.refused++;
      onProgress?.({ event: 'refused', ...refusal });
    },
  });
  const outgoing = (document: RawDocument) => {
    if (!document.source)
      throw badRequest(`[${from.index}] keeps no [_source], so it has no documents to copy`);
    return { id: idOf(document), routing: document.routing, source: document.source };
  };
  try {
    for await (const page of scroll(from, { query }, signal)) {
      total = page.total;
      await writer.write(page.documents.map(outgoing));
      await yieldThread();
    }
    await writer.finish();
  } finally {
    await writer.abandon();
  }
  await ask(retrying(to.endpoint), { method: 'POST', path: pathTo(to, '/_refresh'), signal });
  return counts;
}
