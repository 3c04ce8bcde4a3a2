import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { sourceOption } from '../hits/source-filter.ts';
import { at, badRequest, invalidAction } from '../protocol/errors.ts';
import { isJsonObject, parseJson } from '../protocol/json.ts';
import { modernizeBulkAction } from '../protocol/legacy/writes.ts';
import { checkLimit } from '../protocol/limits.ts';
import { flag, integer, number, parseOptions, scalar } from '../protocol/options.ts';
import { decodeText, lineEnd, skipSpace, wholeText, type SourceText } from './source-text.ts';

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
  readonly body: SourceText;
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

/** A line with a plain string for its id, in three parts. */
const AROUND_ID = /^([^\\]*"_id" ?: ?")[^"\\]*("[^\\]*)$/;
const NEEDS_ESCAPE = /[^ !#-[\]-\uffff]/;

/** Most action lines are the one before, or that with another id, and need no parsing. */
function actionReader(): (line: string, lineNumber: number) => BulkLine {
  let last: { line: string; parsed: BulkLine; before?: string; after: string } | undefined;
  return (line, lineNumber) => {
    if (line === last?.line) return last.parsed;
    if (last?.before && line.length >= last.before.length + last.after.length) {
      const { before, after, parsed } = last;
      const _id = line.slice(before.length, line.length - after.length);
      // Comparing slices takes half the time of `startsWith`.
      const fits =
        line.slice(0, before.length) === before && line.slice(line.length - after.length) === after;
      if (fits && !NEEDS_ESCAPE.test(_id)) {
        return { action: parsed.action, options: { ...parsed.options, _id } };
      }
    }
    const parsed = parseAction(line, lineNumber);
    const [, before, after = ''] =
      (line.length < 1000 && line.split('"_id"').length === 2 && AROUND_ID.exec(line)) || [];
    last = { line, parsed, before, after };
    return parsed;
  };
}

/** The items of a `_bulk` body. A malformed action line fails the whole request, as nothing after it can be trusted. */
export function readBulk(body: Uint8Array, take: (item: BulkItem) => void): void {
  const { text, start: first, end: length } = wholeText(body);
  const { bytes } = text;
  const [isClean, readAction] = [isUtf8(body), actionReader()];
  let [next, lineNumber] = [first, 0];
  const nextLine = (): SourceText => {
    const line = { text, start: next, end: lineEnd(text, next) };
    next = line.end + 1;
    lineNumber++;
    return line;
  };
  if (skipSpace(bytes, first, length) === length) throw invalidAction('the request holds no action');
  for (let actions = 0; next < length;) {
    const line = nextLine();
    if (skipSpace(bytes, line.start, line.end) === line.end) continue;
    checkLimit('bulkActions', ++actions);
    const { action, options } = readAction(decodeText(line), lineNumber);
    if (action !== 'delete' && next >= length)
      throw badRequest(`the [${action}] action has no line after it`, [`line ${lineNumber}`]);
    const source = action === 'delete' ? line : nextLine();
    take({
      action,
      options,
      body: source,
      garbled: !isClean && !isUtf8(bytes.subarray(line.start, source.end)),
    });
  }
}
