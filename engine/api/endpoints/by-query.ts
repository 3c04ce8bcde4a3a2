import { z } from 'zod';
import { sourceOption } from '../../hits/source-filter.ts';
import type { Receipt } from '../../indices/batch.ts';
import {
  selectInOrderOfArrival,
  selectSorted,
  treat,
  type Selection,
  type Treatment,
} from '../../indices/by-query.ts';
import { catalogue } from '../../indices/catalogue.ts';
import type { IndexChange } from '../../indices/change.ts';
import { commitChanges } from '../../indices/commit.ts';
import { updateScript } from '../../indices/update-script.ts';
import { writeOptions } from '../../ingest/bulk.ts';
import { badRequest } from '../../protocol/errors.ts';
import { isJsonObject, type Json, type JsonObject } from '../../protocol/json.ts';
import { modernizeSearch } from '../../protocol/legacy/search.ts';
import { anyJson, integer, jsonObject, number, oneOrMany, parseOptions } from '../../protocol/options.ts';
import { scriptOption } from '../../script/options.ts';
import type { IndexSnapshot } from '../../segment/snapshot.ts';
import { scriptedBody, parseParams, switchParam, type Presentation, type RawCall } from '../endpoint.ts';
import { failureOf } from '../receipts.ts';
import { listParams } from './index-lists.ts';

/** A request that writes each document that a query finds, once it knows which those are. */
export interface ByQuery {
  readonly snapshots: readonly IndexSnapshot[];
  readonly selection: Selection;
  readonly treatment: Treatment;
  readonly batchSize: number;
  /** Whether it goes on after a version conflict. */
  readonly proceeds: boolean;
  readonly params: Presentation & {
    refresh?: boolean;
    wait_for_completion?: boolean;
    requests_per_second?: number;
  };
}

export interface Tally {
  updated: number;
  created: number;
  deleted: number;
  noops: number;
  failures: { index: string; id?: string; cause: object; status: number }[];
}

const BATCH_SIZE = 10_000;
const limits = {
  conflicts: z.enum(['abort', 'proceed']).optional(),
  max_docs: integer(1).optional(),
  size: integer(1).optional(),
};
const sort = () => oneOrMany(anyJson()).optional();

const parameters = parseParams({
  ...listParams,
  ...limits,
  q: z.string().optional(),
  df: z.string().optional(),
  default_operator: z.string().optional(),
  refresh: switchParam(),
  wait_for_completion: switchParam(),
  requests_per_second: number().optional(),
  scroll_size: integer(1, BATCH_SIZE).optional(),
  scroll: z.string().optional(),
  slices: z.string().optional(),
});

const deleteBody = z.strictObject({ ...limits, query: jsonObject().optional(), sort: sort() });
const updateBody = deleteBody.extend({ script: scriptOption().optional() });

const reindexBody = z.strictObject({
  ...limits,
  script: scriptOption().optional(),
  source: z.strictObject({
    index: oneOrMany(z.string()),
    query: jsonObject().optional(),
    sort: sort(),
    size: integer(1, BATCH_SIZE).optional(),
    _source: sourceOption().optional(),
  }),
  dest: z.strictObject({
    index: z.string(),
    op_type: z.enum(['index', 'create']).default('index'),
    version_type: writeOptions.version_type,
    routing: z
      .string()
      .regex(/^(keep$|discard$|=.)/, 'expected keep, discard, or = and a value')
      .default('keep'),
  }),
});

type Body = Omit<z.output<typeof deleteBody>, 'sort'> & { readonly sort?: readonly Json[] };

function begin(call: RawCall, expression: string | undefined, body: Body, treatment: Treatment): ByQuery {
  const params = parameters(call);
  const { q, df: default_field, default_operator } = params;
  const query =
    q === undefined ? body.query : { query_string: { query: q, default_field, default_operator } };
  if (treatment.deletes && !query)
    throw badRequest('a [query] is needed; to delete everything, use [match_all]');
  if (treatment.script) updateScript(treatment.script, ['script']);
  const snapshots = catalogue().snapshots(expression, params);
  const most = params.max_docs ?? body.max_docs ?? params.size ?? body.size ?? Infinity;
  const selection = body.sort
    ? selectSorted(snapshots, query, body.sort, most)
    : selectInOrderOfArrival(snapshots, query);
  const proceeds = (params.conflicts ?? body.conflicts) === 'proceed';
  const batchSize = params.scroll_size ?? ((params.requests_per_second ?? -1) > 0 ? 1000 : BATCH_SIZE);
  return { snapshots, selection: selection.subarray(0, 2 * most), treatment, batchSize, proceeds, params };
}

const modern = (body: JsonObject) => modernizeSearch(body).value;

export const byQueryBeginnings = {
  beginDeleteByQuery: (call: RawCall) =>
    begin(call, call.parts.index, parseOptions(deleteBody, modern(scriptedBody(call))), { deletes: true }),

  beginUpdateByQuery(call: RawCall): ByQuery {
    const body = parseOptions(updateBody, modern(scriptedBody(call)));
    return begin(call, call.parts.index, body, { script: body.script });
  },

  beginReindex(call: RawCall): ByQuery {
    const given = modern(scriptedBody(call));
    const { source, dest, ...body } = parseOptions(reindexBody, {
      ...given,
      source: isJsonObject(given.source) ? modern(given.source) : given.source,
    });
    if (source._source === false) throw badRequest('a copy needs its source', ['source', '_source']);
    const treatment = { script: body.script, destination: dest, filter: source._source };
    const job = begin(
      call,
      source.index.join(','),
      { ...body, query: source.query, sort: source.sort },
      treatment,
    );

    const exists = catalogue().resolve(dest.index, { ignore_unavailable: true }).length > 0;
    const target = exists ? catalogue().single(dest.index, true).name : dest.index;
    if (job.snapshots.some(({ name }) => name === target))
      throw badRequest(`cannot copy [${target}] into itself; use [_update_by_query]`);
    return { ...job, batchSize: source.size ?? job.batchSize };
  },
};

interface PreparedPortion {
  readonly changes: readonly IndexChange[];
  readonly receipts: string;
  readonly noops: number;
}

export function preparePortion({
  snapshots,
  selection,
  treatment,
}: Pick<ByQuery, 'snapshots' | 'selection' | 'treatment'>): PreparedPortion {
  const { batch, noops } = treat(snapshots, selection, treatment);
  return { ...batch.finish(), noops };
}

/** Undefined when the portion must be prepared again. */
export function commitPortion({ changes, receipts: text, noops }: PreparedPortion): Tally | undefined {
  const committed = commitChanges(changes, false);
  if (!committed) return undefined;
  const receipts = JSON.parse(text) as Receipt[];
  const tally: Tally = { updated: 0, created: 0, deleted: 0, noops, failures: [] };
  for (const receipt of receipts) {
    const failure = failureOf(receipt, { committed });
    if (failure) {
      const [{ index, ids, count }, { error, status }] = [receipt, failure];
      const cause = { type: error.type, reason: error.reason };
      for (let nth = 0; nth < count; nth++) tally.failures.push({ index, id: ids.at(nth), cause, status });
    } else if ('result' in receipt) {
      tally[receipt.result === 'noop' || receipt.result === 'not_found' ? 'noops' : receipt.result] +=
        receipt.count;
    }
  }
  return tally;
}
