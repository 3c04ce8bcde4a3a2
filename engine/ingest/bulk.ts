import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { sourceOption } from '../hits/source-filter.ts';
import { at, badRequest } from '../protocol/errors.ts';
import { isJsonObject, parseJson } from '../protocol/json.ts';
import { modernizeBulkAction } from '../protocol/legacy/writes.ts';
import { flag, integer, number, parseOptions, scalar } from '../protocol/options.ts';

const ACTIONS = ['index', 'create', 'update', 'delete'] as const;
export type Action = (typeof ACTIONS)[number];

const name = () =>
  scalar()
    .transform(String)
    .nullish()
    .transform((value) => value ?? undefined);
const counter = () => number(z.int().min(0)).optional();

/** What a write may ask, in its URL or in its line of a bulk request. */
export const writeOptions = {
  routing: name(),
  if_seq_no: counter(),
  if_primary_term: counter(),
  version: counter(),
  version_type: z.enum(['internal', 'external', 'external_gt', 'external_gte']).optional(),
  require_alias: flag().optional(),
  /** An update is redone until it applies to the latest version, so this changes nothing. */
  retry_on_conflict: integer().optional(),
};

const actionSchema = z.strictObject({
  ...writeOptions,
  _index: name(),
  _id: name(),
  _source: sourceOption().optional(),
});

export type ActionOptions = Partial<z.output<typeof actionSchema>>;

export interface BulkLine {
  readonly action: Action;
  readonly options: ActionOptions;
}

export interface BulkItem extends BulkLine {
  /** The document or the update, not yet parsed, so that a fault in it fails this item alone. */
  readonly body: string;
  /** Whether its bytes were not UTF-8. */
  readonly garbled?: boolean;
}

function parseAction(line: string, lineNumber: number): BulkLine {
  const path = [`line ${lineNumber}`];
  const parsed = at(path, () => parseJson(line));
  const entries = isJsonObject(parsed) ? Object.entries(modernizeBulkAction(parsed).value) : [];
  const action = entries.length === 1 ? ACTIONS.find((known) => known === entries[0][0]) : undefined;
  if (!action)
    throw badRequest(`expected one action of [${ACTIONS.join(', ')}], got ${line.slice(0, 80)}`, path);
  return { action, options: parseOptions(actionSchema, entries[0][1], [...path, action]) };
}

/** The items of a `_bulk` body. A malformed action line fails the whole request, as nothing after it can be trusted. */
export function* readBulk(body: Uint8Array): Generator<BulkItem> {
  const lines = new TextDecoder().decode(body).split('\n');
  const isClean = isUtf8(body);
  let [lastText, last] = ['', undefined as BulkLine | undefined];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    if (line.trim() === '') continue;
    if (!last || line !== lastText) [lastText, last] = [line, parseAction(line, at + 1)];
    const { action, options } = last;
    if (action !== 'delete' && at + 1 >= lines.length - Number(lines.at(-1) === '')) {
      throw badRequest(`the [${action}] action has no line after it`, [`line ${at + 1}`]);
    }
    const text = action === 'delete' ? '' : lines[++at];
    yield { action, options, body: text, garbled: !isClean && (line + text).includes('\uFFFD') };
  }
  if (!last) throw badRequest('the request holds no action', [], 'action_request_validation_exception');
}
