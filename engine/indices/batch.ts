import type { Action, ActionOptions, BulkItem } from '../ingest/bulk.ts';
import { badRequest, EngineError, type ErrorBody } from '../protocol/errors.ts';
import { isJsonObject, parseJson, type JsonObject } from '../protocol/json.ts';
import { checkpoint } from '../threads/cancel.ts';
import { catalogue } from './catalogue.ts';
import type { IndexChange } from './change.ts';
import { IndexDraft, type Written } from './draft.ts';
import { createIndexIfMissing } from './lifecycle.ts';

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

/** Writes to any indices, worked out in order. Each fails alone. */
export class Batch {
  readonly receipts: Receipt[] = [];
  readonly #drafts: IndexDraft[] = [];
  /** The place among the drafts of each name, which may be an alias. */
  readonly #places = new Map<string, number>();

  add({ action, options, body }: BulkItem): void {
    this.run(action, options, (draft) => {
      if (action === 'delete') return draft.delete(requireId(options), options);
      return draft.put(parseSource(body), options, action === 'create', body);
    });
  }

  run(action: Action, options: ActionOptions, write: (draft: IndexDraft) => Written): void {
    let index = options._index;
    if (index === undefined)
      throw badRequest('an action needs an [_index]', [], 'action_request_validation_exception');
    try {
      const change = this.#places.get(index) ?? this.#open(index, action !== 'delete');
      index = this.#drafts[change].index.listed.name;
      this.#note(action, index, change, write(this.#drafts[change]));
    } catch (error) {
      if (!(error instanceof EngineError) || error.type === 'task_cancelled_exception') throw error;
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

  #open(name: string, creates: boolean): number {
    if (creates) createIndexIfMissing(name);
    const listed = catalogue().get(name);
    const known = this.#drafts.findIndex(({ index }) => index.listed.uuid === listed.uuid);
    const place = known >= 0 ? known : this.#drafts.push(new IndexDraft(listed)) - 1;
    this.#places.set(name, place);
    return place;
  }
}
