import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { sourceOption } from '../hits/source-filter.ts';
import type { ActionOptions } from '../ingest/bulk.ts';
import { textOfJson } from '../ingest/source-text.ts';
import { EngineError, invalidAction } from '../protocol/errors.ts';
import { getOwn, isJsonObject, setOwn, type JsonObject } from '../protocol/json.ts';
import { modernizeUpdate } from '../protocol/legacy/writes.ts';
import { flag, jsonObject, parseOptions } from '../protocol/options.ts';
import { scriptOption } from '../script/options.ts';
import { nextVersion, type IndexDraft, type Written } from './draft.ts';
import { noSource } from './realtime.ts';
import { updateScript } from './update-script.ts';

const updateSchema = z.strictObject({
  doc: jsonObject().optional(),
  upsert: jsonObject().optional(),
  script: scriptOption().optional(),
  doc_as_upsert: flag().default(false),
  scripted_upsert: flag().default(false),
  detect_noop: flag().default(true),
  _source: sourceOption().optional(),
});

export type Update = z.output<typeof updateSchema>;

export function parseUpdate(body: JsonObject): Update {
  const update = parseOptions(updateSchema, modernizeUpdate(body).value);
  if (!update.doc === !update.script) throw invalidAction('an update needs either [doc] or [script]');
  return update;
}

/** Objects merge key by key, and every other value takes the place of the old one. */
function merged(source: JsonObject, changes: JsonObject): JsonObject {
  const result = { ...source };
  for (const [key, value] of Object.entries(changes)) {
    const old = getOwn(source, key);
    setOwn(result, key, isJsonObject(old) && isJsonObject(value) ? merged(old, value) : value);
  }
  return result;
}

/** Applies an update to the latest version of a document. Returns what it did, and the source that is left. */
export function applyUpdate(
  draft: IndexDraft,
  update: Update,
  options: ActionOptions & { readonly _id: string },
): { written: Written; source?: JsonObject } {
  const { _id: id } = options;
  if (options.version !== undefined)
    throw invalidAction('an update takes [if_seq_no] and [if_primary_term], not [version]');
  const latest = draft.latest(id, options.routing);
  const { document, version } = latest;
  const start = document ? document.source() : update.doc_as_upsert ? update.doc : update.upsert;
  if (!start && document) throw noSource(draft.index.listed.name);
  if (!start) throw new EngineError(404, 'document_missing_exception', `[${id}]: document missing`);
  nextVersion(id, latest, options);

  const routing = options.routing ?? document?.routing();
  let [op, source] = ['index', start];
  if (update.script && (document || update.scripted_upsert)) {
    const run = updateScript(update.script, ['script']);
    const metadata = { _index: draft.index.listed.name, _id: id, _version: version, _routing: routing };
    ({ op, source } = run(start, metadata, draft.index.reader.mapping, document ? 'index' : 'create'));
  } else if (document) {
    source = merged(start, update.doc!);
    if (update.detect_noop && isDeepStrictEqual(source, start)) op = 'noop';
  }
  if (op === 'index')
    return { written: draft.put(textOfJson(source), { ...options, routing }, false), source };
  if (op === 'delete' && document) return { written: draft.delete(id, { ...options, routing }) };
  const shard = document?.row === undefined ? undefined : draft.index.shardOf(id, routing);
  return {
    written: { result: 'noop', id, version: document ? version : -1, seqNo: document?.seqNo ?? -1, shard },
    source: document && start,
  };
}
