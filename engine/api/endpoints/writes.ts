import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { sourceOfParams, sourceParams } from '../../hits/source-filter.ts';
import { Batch, type Receipt } from '../../indices/batch.ts';
import type { IndexChange } from '../../indices/change.ts';
import { commitChanges } from '../../indices/commit.ts';
import { readBulk, writeOptions, type Action } from '../../ingest/bulk.ts';
import { wholeText } from '../../ingest/source-text.ts';
import { EngineError } from '../../protocol/errors.ts';

import { Outcome, parseParams, toReply, type Presentation, type RawCall, type Reply } from '../endpoint.ts';
import { answerOf, bulkAnswer, failureOf, type Settled } from '../receipts.ts';
import { adminParams } from './index-lists.ts';

/** A request's writes on their way from a reader to the writer. */
export interface PreparedWrite {
  readonly changes: readonly IndexChange[];

  readonly receipts: string;
  readonly params: Presentation & { readonly refresh?: string };
  /** When a `_bulk` request began. Absent for a single write. */
  readonly started?: number;
}

export const refreshParam = () => z.enum(['', 'true', 'false', 'wait_for']).optional();

const everyWrite = { ...adminParams, ...sourceParams, refresh: refreshParam() };
const bulkParams = parseParams({
  ...everyWrite,
  routing: writeOptions.routing,
  require_alias: writeOptions.require_alias,
});
const documentParams = parseParams({
  ...everyWrite,
  ...writeOptions,
  op_type: z.enum(['index', 'create']).optional(),
});

function prepareDocument(action: Action) {
  return (call: RawCall): PreparedWrite => {
    const params = documentParams(call);
    const batch = new Batch({ _source: sourceOfParams(params) });
    const options = { ...params, _source: undefined, _index: call.parts.index, _id: call.parts.id };
    batch.add({
      action: (action === 'index' && params.op_type) || action,
      options,
      body: wholeText(call.body),
      garbled: !isUtf8(call.body),
    });
    return { ...batch.finish(), params };
  };
}

export const writePreparations = {
  prepareIndex: prepareDocument('index'),
  prepareCreate: prepareDocument('create'),
  prepareUpdate: prepareDocument('update'),
  prepareDelete: prepareDocument('delete'),

  prepareBulk(call: RawCall): PreparedWrite {
    const started = Date.now();
    const params = bulkParams(call);
    const { routing, require_alias } = params;
    const batch = new Batch({
      _index: call.parts.index,
      routing,
      require_alias,
      _source: sourceOfParams(params),
    });
    readBulk(call.body, (item) => batch.add(item));
    return { ...batch.finish(), params, started };
  },
};

function singleAnswer(settled: Settled): Outcome {
  const [receipt] = settled.receipts;
  const failure = failureOf(receipt, settled);
  if (failure) throw EngineError.fromBody(failure);
  const { status, ...answer } = answerOf(receipt, 0, settled);
  return new Outcome(status, answer);
}

/** Undefined when the request must be prepared again. */
export function commitWrite({ changes, receipts, params, started }: PreparedWrite): Reply | undefined {
  const { refresh = 'false' } = params;
  const committed = commitChanges(changes, refresh !== 'false');
  if (!committed) return undefined;
  const refreshed = refresh === '' || refresh === 'true';
  const settled = { receipts: JSON.parse(receipts) as Receipt[], changes, committed, refreshed };
  return toReply(
    started === undefined ? singleAnswer(settled) : bulkAnswer(settled, Date.now() - started),
    params,
  );
}
