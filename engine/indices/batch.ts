import { filterSource } from '../hits/source-filter.ts';
import type { Action, ActionOptions, BulkItem } from '../ingest/bulk.ts';
import { notAnObject } from '../ingest/document-tape.ts';
import { decodeText, type SourceText } from '../ingest/source-text.ts';
import { badRequest, EngineError, invalidAction, type ErrorBody } from '../protocol/errors.ts';
import { isJsonObject, stringifyJson } from '../protocol/json.ts';
import { requestJson } from '../protocol/request-json.ts';
import { markWrittenDecimals } from '../script/written-decimals.ts';
import { SNAPSHOT_LOST } from '../segment/snapshot.ts';
import { checkpoint } from '../threads/cancel.ts';
import { catalogue } from './catalogue.ts';
import type { IndexChange } from './change.ts';
import { IndexDraft, type Written } from './draft.ts';
import { createIndexIfMissing } from './lifecycle.ts';
import { applyUpdate, parseUpdate, type Update } from './update.ts';

/** Writes in a row that fared alike, with consecutive sequence numbers. `ids` is empty if they are generated. */
interface Successes extends Omit<Written, 'id'> {
  /** Its place among the batch's changes. */
  readonly change: number;
  count: number;
  readonly ids: string[];
}

export type Receipt = { readonly action: Action; readonly index: string } & (
  | Successes
  | { readonly failure: ErrorBody; readonly ids: string[]; readonly count: 1 }
);

function readUpdate(body: SourceText): Update {
  const text = decodeText(body);
  const json = requestJson(text);
  if (!isJsonObject(json)) throw notAnObject(body);
  return parseUpdate(markWrittenDecimals(json, text));
}

function requireId({ _id }: ActionOptions): string {
  if (_id !== undefined) return _id;
  throw invalidAction('the action needs an [_id]');
}

function write(draft: IndexDraft, { action, body, garbled }: BulkItem, options: ActionOptions): Written {
  if (garbled) throw badRequest('the document is not UTF-8', [], 'document_parsing_exception');
  if (action === 'delete') return draft.delete(requireId(options), options);
  if (action !== 'update') return draft.put(body, options, action === 'create');
  const update = readUpdate(body);
  const { written, source } = applyUpdate(draft, update, { ...options, _id: requireId(options) });
  const filter = update._source ?? options._source;
  return filter && source ? { ...written, source: stringifyJson(filterSource(source, filter)) } : written;
}

/** Faults of the whole request, not of one write. */
const FATAL = ['task_cancelled_exception', 'circuit_breaking_exception', SNAPSHOT_LOST];

/** What a name that is written to stands for. */
interface Target {
  /** Its place among the drafts. */
  readonly change: number;
  readonly isAlias: boolean;
  readonly routing?: string;
}

/** Writes to any indices, worked out in order. Each fails alone. */
export class Batch {
  readonly #receipts: Receipt[] = [];
  /** The last receipt, unless that is a failure. */
  #run?: Receipt & Successes;
  readonly #defaults: ActionOptions;
  readonly #drafts: IndexDraft[] = [];
  readonly #targets = new Map<string, Target>();

  /** `defaults` are what the URL says for every write. */
  constructor(defaults: ActionOptions = {}) {
    this.#defaults = defaults;
  }

  add(item: BulkItem): void {
    this.run(item.action, item.options, (draft, options) => write(draft, item, options));
  }

  run(
    action: Action,
    options: ActionOptions,
    work: (draft: IndexDraft, options: ActionOptions) => Written,
  ): void {
    const defaults = this.#defaults;
    let index = options._index ?? defaults._index;
    if (index === undefined) throw invalidAction('an action needs an [_index]');
    try {
      const mustBeAlias = options.require_alias ?? defaults.require_alias;
      const target = this.#targets.get(index) ?? this.#open(index, action !== 'delete' && !mustBeAlias);
      if (mustBeAlias && !target.isAlias)
        throw new EngineError(404, 'index_not_found_exception', `[${index}] is not an alias`);
      const draft = this.#drafts[target.change];
      const routing = options.routing ?? defaults.routing ?? target.routing;
      const _source = options._source ?? defaults._source;
      index = draft.index.listed.name;
      const written = work(draft, routing || _source ? { ...options, routing, _source } : options);
      this.#note(action, index, target.change, written);
    } catch (error) {
      if (!(error instanceof EngineError) || FATAL.includes(error.type)) throw error;
      this.#run = undefined;
      this.#receipts.push({
        action,
        index,
        ids: options._id === undefined ? [] : [options._id],
        count: 1,
        failure: error.toBody(),
      });
    }
    checkpoint();
  }

  /** The receipts are JSON, which crosses threads several times faster than thousands of objects do. */
  finish(): { changes: IndexChange[]; receipts: string } {
    return { changes: this.#drafts.map((draft) => draft.finish()), receipts: JSON.stringify(this.#receipts) };
  }

  #note(action: Action, index: string, change: number, written: Written): void {
    const { id, result, version, seqNo, shard, source } = written;
    let run = this.#run;
    const isAlike =
      run?.action === action &&
      run.change === change &&
      run.shard === shard &&
      run.result === result &&
      run.version === version;
    if (
      !run ||
      !isAlike ||
      run.seqNo + run.count !== seqNo ||
      (run.ids.length === 0) !== (id === undefined) ||
      source ||
      run.source
    ) {
      run = { action, index, change, result, version, seqNo, shard, source, count: 0, ids: [] };
      this.#run = run;
      this.#receipts.push(run);
    }
    run.count++;
    if (id !== undefined) run.ids.push(id);
  }

  #open(name: string, creates: boolean): Target {
    if (creates) createIndexIfMissing(name);
    const { routing, ...listed } = catalogue().single(name, true);
    const known = this.#drafts.findIndex(({ index }) => index.listed.uuid === listed.uuid);
    const change = known >= 0 ? known : this.#drafts.push(new IndexDraft(listed)) - 1;
    const target = { change, routing, isAlias: name !== listed.name };
    this.#targets.set(name, target);
    return target;
  }
}
