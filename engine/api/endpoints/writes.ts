import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { sourceOfParams, sourceParams } from '../../hits/source-filter.ts';
import { Batch, type Receipt } from '../../indices/batch.ts';
import type { IndexChange } from '../../indices/change.ts';
import { commitChanges } from '../../indices/commit.ts';
import { readBulk, writeOptions, type Action } from '../../ingest/bulk.ts';
import { wholeText } from '../../ingest/source-text.ts';
import { EngineError, type ErrorBody } from '../../protocol/errors.ts';
import { Outcome, parseParams, toReply, type Presentation, type RawCall, type Reply } from '../endpoint.ts';
import { answerOf, bulkAnswer, failureOf, type Settled } from '../receipts.ts';
import { adminParams } from './index-lists.ts';

/** Writes on their way from a reader to the writer. */
interface Prepared {
  readonly changes: readonly IndexChange[];
  readonly receipts: string;
  readonly refresh: string | undefined;
}

interface PreparedBulk extends Prepared {
  readonly presentation: Presentation;
  readonly started: number;
}

interface PreparedDocuments extends Prepared {
  /** One for each request. One that has a `failure` has no receipt. */
  readonly requests: readonly { readonly presentation: Presentation; readonly failure?: ErrorBody }[];
}

/** A request that writes one document. */
export interface DocumentCall extends RawCall {
  readonly action: Action;
}

const refreshParam = () => z.enum(['', 'true', 'false', 'wait_for']).optional();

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

export const writePreparations = {
  /** The calls agree on `refresh`. */
  prepareDocuments(calls: readonly DocumentCall[]): PreparedDocuments {
    const batch = new Batch();
    const requests = calls.map(({ action, parts, body, ...call }) => {
      let params;
      try {
        params = documentParams(call);
      } catch (error) {
        return { presentation: {}, failure: EngineError.from(error).toBody() };
      }
      const options = { ...params, _source: sourceOfParams(params), _index: parts.index, _id: parts.id };
      batch.add({
        action: (action === 'index' && params.op_type) || action,
        options,
        body: wholeText(body),
        garbled: !isUtf8(body),
      });
      return { presentation: params };
    });
    return { ...batch.finish(), refresh: calls[0].params.refresh, requests };
  },

  prepareBulk(call: RawCall): PreparedBulk {
    const started = Date.now();
    const params = bulkParams(call);
    const { routing, require_alias, refresh } = params;
    const batch = new Batch({
      _index: call.parts.index,
      routing,
      require_alias,
      _source: sourceOfParams(params),
    });
    readBulk(call.body, (item) => batch.add(item));
    return { ...batch.finish(), refresh, presentation: params, started };
  },
};

function settle({ changes, receipts, refresh = 'false' }: Prepared): Settled | undefined {
  const committed = commitChanges(changes, refresh !== 'false');
  const refreshed = refresh === '' || refresh === 'true';
  return committed && { receipts: JSON.parse(receipts) as Receipt[], changes, committed, refreshed };
}

function* singleAnswers(settled: Settled): Generator<Outcome, undefined> {
  for (const receipt of settled.receipts) {
    const failure = failureOf(receipt, settled);
    for (let nth = 0; nth < receipt.count; nth++) {
      const { status, ...answer } = answerOf(receipt, nth, settled);
      yield new Outcome(status, failure ?? answer);
    }
  }
}

/** Each gives undefined when its writes must be prepared again. */
export const writeCommits = {
  commitBulk(prepared: PreparedBulk): Reply | undefined {
    const settled = settle(prepared);
    return settled && toReply(bulkAnswer(settled, Date.now() - prepared.started), prepared.presentation);
  },

  commitDocuments(prepared: PreparedDocuments): Reply[] | undefined {
    const settled = settle(prepared);
    if (!settled) return undefined;
    const answers = singleAnswers(settled);
    return prepared.requests.map(({ presentation, failure }) => {
      const outcome = failure ? new Outcome(failure.status, failure) : answers.next().value!;
      return toReply(
        outcome,
        'error' in (outcome.content as object) ? { pretty: presentation.pretty } : presentation,
      );
    });
  },
};
