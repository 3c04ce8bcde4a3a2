import { z } from 'zod';
import { Batch, type Receipt } from '../../indices/batch.ts';
import type { IndexChange } from '../../indices/change.ts';
import { commitChanges } from '../../indices/commit.ts';
import { readBulk } from '../../ingest/bulk.ts';
import { parseJson, stringifyJson } from '../../protocol/json.ts';
import { parseParams, toReply, type Presentation, type RawCall, type Reply } from '../endpoint.ts';
import { bulkAnswer } from '../receipts.ts';

/** A request's writes on their way from a reader to the writer. */
export interface PreparedWrite {
  readonly changes: readonly IndexChange[];
  /** As JSON, which crosses threads several times faster than thousands of objects. */
  readonly receipts: string;
  readonly params: Presentation & { readonly refresh?: string };
  readonly started: number;
}

const everyWrite = {
  refresh: z.enum(['', 'true', 'false', 'wait_for']).optional(),
  timeout: z.string().optional(),
  wait_for_active_shards: z.string().optional(),
};

const bulkParams = parseParams({ ...everyWrite, routing: z.string().optional() });

export function prepareBulk(call: RawCall): PreparedWrite {
  const started = Date.now();
  const params = bulkParams(call);
  const batch = new Batch();
  for (const item of readBulk(call.body)) {
    item.options._index ??= call.parts.index;
    item.options.routing ??= params.routing;
    batch.add(item);
  }
  return { changes: batch.finish(), receipts: stringifyJson(batch.receipts), params, started };
}

/** Undefined when the request must be prepared again. */
export function commitWrite({ changes, receipts, params, started }: PreparedWrite): Reply | undefined {
  const { refresh = 'false' } = params;
  const committed = commitChanges(changes, refresh !== 'false');
  if (!committed) return undefined;
  const refreshed = refresh === '' || refresh === 'true';
  const settled = { receipts: parseJson(receipts) as unknown as Receipt[], changes, committed, refreshed };
  return toReply(bulkAnswer(settled, Date.now() - started), params);
}
