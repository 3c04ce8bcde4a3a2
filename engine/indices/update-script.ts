import type { Mapping } from '../mapping/mapping.ts';
import { badRequest, type RequestPath } from '../protocol/errors.ts';
import { getOwn, isJsonObject, type Json, type JsonObject } from '../protocol/json.ts';
import {
  compileScript,
  fromJson,
  JavaMap,
  mapFromJson,
  toJson,
  type Script,
  type Value,
} from '../script/compile.ts';
import { boxDouble } from '../script/runtime/values.ts';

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

/** A decimal field's whole numbers are doubles too, so that a price of `10.0` divided by 4 is not 2. */
function toValue(json: Json, path: string | undefined, mapping: Mapping): Value {
  if (typeof json === 'number') {
    const codec = mapping.field(path!)?.codec;
    return codec?.storage === 'number' && !codec.whole ? boxDouble(json) : fromJson(json);
  }
  if (Array.isArray(json)) return json.map((item) => toValue(item, path, mapping));
  if (!isJsonObject(json)) return fromJson(json);
  const map = new JavaMap();
  for (const [key, inner] of Object.entries(json)) {
    if (inner !== undefined)
      map.put(key, toValue(inner, path === undefined ? key : `${path}.${key}`, mapping));
  }
  return map;
}

/** Compiles a script that changes `ctx._source`, or says in `ctx.op` what else is to be done. */
export function updateScript(script: Script, path: RequestPath) {
  const run = compileScript(script, 'update', path).bind();
  return (given: JsonObject, before: ScriptMetadata, mapping: Mapping, firstOp: string): Scripted => {
    const context = mapFromJson({ ...before, op: firstOp, _now: Date.now() });
    context.put('_source', toValue(given, undefined, mapping));
    run(context);
    const { op: named, _source: source, ...metadata } = toJson(context) as JsonObject;
    const op = typeof named === 'string' ? getOwn(OPERATIONS, named) : undefined;
    if (!op) throw badRequest('[ctx.op] must be one of [index, delete, noop]', path);
    if (!isJsonObject(source)) throw badRequest('[ctx._source] must stay a map', path);
    return { op, source, metadata };
  };
}
