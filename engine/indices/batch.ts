import { filterSource } from '../hits/source-filter.ts';
import type { Action, ActionOptions, BulkItem } from '../ingest/bulk.ts';
import { badRequest, EngineError, type ErrorBody } from '../protocol/errors.ts';
import { isJsonObject, parseJson, type JsonObject } from '../protocol/json.ts';
import { markWrittenDecimals } from '../script/written-decimals.ts';
import { SNAPSHOT_LOST } from '../segment/snapshot.ts';
import { checkpoint } from '../threads/cancel.ts';
import { catalogue } from './catalogue.ts';
import type { IndexChange } from './change.ts';
import { IndexDraft, type Written } from './draft.ts';
import { createIndexIfMissing } from './lifecycle.ts';
import { applyUpdate, parseUpdate } from './update.ts';

/** What became of one write, or of `count` in a row that each created a document with a generated id. */
export type Receipt = { readonly action: Action; readonly index: string; readonly id?: string } & (
  | (Written & { readonly change: number; count: number })
  | { readonly failure: ErrorBody }
);

export function parseSource(text: string): JsonObject {
  const source = parseJson(text);
  if (isJsonObject(source)) return source;
  throw badRequest(
    `a document must be a JSON object, got ${text.slice(0, 80)}`,
    [],
    'document_parsing_exception',
  );
}

function requireId({ _id }: ActionOptions): string {
  if (_id !== undefined) return _id;
  throw badRequest('the action needs an [_id]', [], 'action_request_validation_exception');
}

function write(draft: IndexDraft, { action, body, garbled }: BulkItem, options: ActionOptions): Written {
  if (garbled) throw badRequest('the document is not UTF-8', [], 'document_parsing_exception');
  if (action === 'delete') return draft.delete(requireId(options), options);
  if (action !== 'update') return draft.put(parseSource(body), options, action === 'create', body);
  const update = parseUpdate(markWrittenDecimals(parseSource(body), body));
  const { written, source } = applyUpdate(draft, update, { ...options, _id: requireId(options) }, body);
  const filter = update._source ?? options._source;
  return filter && source ? { ...written, source: filterSource(source, filter) } : written;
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
  readonly receipts: Receipt[] = [];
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
    if (index === undefined)
      throw badRequest('an action needs an [_index]', [], 'action_request_validation_exception');
    try {
      const mustBeAlias = options.require_alias ?? defaults.require_alias;
      const target = this.#targets.get(index) ?? this.#open(index, action !== 'delete' && !mustBeAlias);
      if (mustBeAlias && !target.isAlias)
        throw new EngineError(404, 'index_not_found_exception', `[${index}] is not an alias`);
      const draft = this.#drafts[target.change];
      const [routing, _source] = [
        options.routing ?? defaults.routing ?? target.routing,
        options._source ?? defaults._source,
      ];
      index = draft.index.listed.name;
      this.#note(
        action,
        index,
        target.change,
        work(draft, routing || _source ? { ...options, routing, _source } : options),
      );
    } catch (error) {
      if (!(error instanceof EngineError) || FATAL.includes(error.type)) throw error;
      this.receipts.push({ action, index, id: options._id, failure: error.toBody() });
    }
    checkpoint();
  }

  finish(): IndexChange[] {
    return this.#drafts.map((draft) => draft.finish());
  }

  #note(action: Action, index: string, change: number, written: Written): void {
    const last = written.id === undefined ? this.receipts.at(-1) : undefined;
    const continues = last && 'count' in last && last.id === undefined && last.action === action;
    if (continues && last.change === change && last.shard === written.shard) last.count++;
    else this.receipts.push({ action, index, change, count: 1, ...written });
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
