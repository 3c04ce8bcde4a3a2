import type { Receipt } from '../indices/batch.ts';
import type { IndexChange } from '../indices/change.ts';
import type { Committed } from '../indices/commit.ts';
import { PRIMARY_TERM } from '../indices/draft.ts';
import type { ErrorBody } from '../protocol/errors.ts';
import { parseJson, type JsonObject } from '../protocol/json.ts';
import { generatedId } from '../segment/identity.ts';

const STATUSES = { created: 201, updated: 200, deleted: 200, noop: 200, not_found: 404 };
const ONE_COPY = { total: 1, successful: 1, failed: 0 };
const NO_COPY = { total: 0, successful: 0, failed: 0 };

/** A batch once the writer has dealt with it. */
export interface Settled {
  readonly receipts: readonly Receipt[];
  readonly changes: readonly IndexChange[];
  readonly committed: readonly Committed[];
  readonly refreshed: boolean;
}

export function failureOf(
  receipt: Receipt,
  { committed }: Pick<Settled, 'committed'>,
): ErrorBody | undefined {
  const fate = 'failure' in receipt ? receipt : committed[receipt.change];
  return 'failure' in fate ? fate.failure : undefined;
}

/** Elasticsearch's answer to the `nth` write of a receipt, as an item of `_bulk` has it. */
export function answerOf(receipt: Receipt, nth: number, settled: Settled): JsonObject & { status: number } {
  const fate = 'failure' in receipt ? receipt : settled.committed[receipt.change];
  if ('failure' in receipt || 'failure' in fate) {
    const { status, error } = failureOf(receipt, settled)!;
    const cause = { type: error.type, reason: error.reason, index: receipt.index };
    return { _index: receipt.index, _id: receipt.ids.at(nth) ?? null, status, error: cause };
  }
  const { index, ids, change, shard, version, result } = receipt;
  const seqNo = receipt.seqNo + nth + (shard === undefined ? 0 : fate.firstSeqNos.get(shard)!);
  return {
    _index: index,
    _id: ids.at(nth) ?? generatedId(settled.changes[change].index.uuid, seqNo),
    _version: version,
    result,
    forced_refresh: (settled.refreshed && result !== 'noop') || undefined,
    _shards: result === 'noop' ? NO_COPY : ONE_COPY,
    _seq_no: seqNo,
    _primary_term: PRIMARY_TERM,
    get:
      receipt.source === undefined
        ? undefined
        : {
            _seq_no: seqNo,
            _primary_term: PRIMARY_TERM,
            found: true,
            _source: parseJson(receipt.source),
          },
    status: STATUSES[result],
  };
}

export function bulkAnswer(settled: Settled, took: number): object {
  const items: object[] = [];
  for (const receipt of settled.receipts) {
    for (let nth = 0; nth < receipt.count; nth++)
      items.push({ [receipt.action]: answerOf(receipt, nth, settled) });
  }
  return { errors: settled.receipts.some((receipt) => failureOf(receipt, settled)), took, items };
}
