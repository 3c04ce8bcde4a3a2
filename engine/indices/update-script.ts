import type { Mapping } from '../mapping/mapping.ts';
import { badRequest, type RequestPath } from '../protocol/errors.ts';
import { getOwn, isJsonObject, type JsonObject } from '../protocol/json.ts';
import { compileScript, fromDocument, mapFromJson, toJson, type Script } from '../script/compile.ts';

export interface ScriptMetadata extends JsonObject {
  _index: string;
  _id: string | undefined;
  _version: number;
  _routing: string | undefined;
}

export interface Scripted {
  readonly op: 'index' | 'delete' | 'noop';
  readonly source: JsonObject;
  readonly metadata: JsonObject;
}

const OPERATIONS = { index: 'index', create: 'index', delete: 'delete', noop: 'noop', none: 'noop' } as const;

/** Compiles a script that changes `ctx._source`, or says in `ctx.op` what else is to be done. */
export function updateScript(script: Script, path: RequestPath) {
  const run = compileScript(script, 'update', path).bind();
  return (given: JsonObject, before: ScriptMetadata, mapping: Mapping, firstOp: string): Scripted => {
    const context = mapFromJson({ ...before, op: firstOp, _now: Date.now() });
    context.put('_source', fromDocument(given, mapping));
    run(context);
    const { op: named, _source: source, ...metadata } = toJson(context) as JsonObject;
    const op = typeof named === 'string' ? getOwn(OPERATIONS, named) : undefined;
    if (!op) throw badRequest('[ctx.op] must be one of [index, delete, noop]', path);
    if (!isJsonObject(source)) throw badRequest('[ctx._source] must stay a map', path);
    return { op, source, metadata };
  };
}
