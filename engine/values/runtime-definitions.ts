import { z } from 'zod';
import type { Field } from '../mapping/field.ts';
import { EngineError, type RequestPath } from '../protocol/errors.ts';
import { isJsonObject, type Json } from '../protocol/json.ts';
import { byName, jsonObject } from '../protocol/options.ts';
import {
  compileScript,
  Emitter,
  endedInException,
  fromJson,
  JavaMap,
  scriptOption,
  toJson,
  type Value,
} from '../script/compile.ts';
import type { SegmentDocuments } from './script-documents.ts';

const VALUE_TYPES = ['keyword', 'long', 'double', 'date', 'boolean', 'ip', 'geo_point'] as const;

const dateOptions = () => ({ format: z.string().optional(), locale: z.string().optional() });

/** One entry of `runtime_mappings`, or of a mapping's `runtime`. */
export const runtimeDefinition = () =>
  z.strictObject({
    type: z.enum([...VALUE_TYPES, 'composite']),
    script: scriptOption()
      .optional()
      .describe('Calls `emit` for each value. Without it, they come from `_source`.'),
    on_script_error: z.enum(['fail', 'continue']).default('fail'),
    fields: byName(z.strictObject({ type: z.enum(VALUE_TYPES), ...dateOptions() }))
      .optional()
      .describe('For a `composite`: the keys of the map that its script emits.'),
    meta: jsonObject().optional(),
    ...dateOptions(),
  });

export type RuntimeDefinition = z.output<ReturnType<typeof runtimeDefinition>>;

export interface RuntimeField extends Field {
  /** Returns the function that gives a row's values. */
  readonly open: (documents: SegmentDocuments) => (row: number) => Value[];
}

export const isRuntime = (field: Field | undefined): field is RuntimeField =>
  field !== undefined && 'open' in field;

/** The field's values at a dotted path, whose dots may be in the keys or between them. */
export function valuesAt(json: Json | undefined, path: string, field: Field): Json[] {
  if (json === null || json === undefined) return [];
  if (path === '' && (typeof json !== 'object' || field.codec.isOneValue?.(json))) return [json];
  if (Array.isArray(json)) return json.flatMap((item) => valuesAt(item, path, field));
  if (!isJsonObject(json)) return [];
  const keys = Object.keys(json).filter((key) => key === path || path.startsWith(`${key}.`));
  return keys.flatMap((key) => valuesAt(json[key], path.slice(key.length + 1), field));
}

/** A document's value as a script would emit it. One that is not of the field's type is left out. */
function fitted({ codec, family }: Field, json: Json): Value[] {
  try {
    if (codec.storage === 'term') return [fromJson(codec.spell(codec.parse(json), ''))];
    const pair = codec.parse(json);
    return [fromJson(family === 'date' ? pair[0] : codec.spell(pair, ''))];
  } catch (error) {
    if (error instanceof EngineError) return [];
    throw error;
  }
}

export function fromSource(field: Field): RuntimeField['open'] {
  return (documents) => (row) =>
    valuesAt(documents.source(row), field.name, field).flatMap((json) => fitted(field, json));
}

export function fromScript(
  { script, on_script_error }: RuntimeDefinition,
  path: RequestPath,
): RuntimeField['open'] {
  const compiled = compileScript(script!, 'runtime_field', [...path, 'script']);
  return (documents) => {
    const [run, emitter] = [compiled.bind(documents), new Emitter()];
    const emit = (row: number) => {
      emitter.values = [];
      try {
        run(row, emitter);
      } catch (error) {
        if (on_script_error === 'fail' || !endedInException(error)) throw error;
        return [];
      }
      return emitter.values;
    };
    return compiled.varies ? emit : documents.remembering(emit);
  };
}

/** One key of the maps that a `composite` emits. */
export function fromComposite(whole: RuntimeField['open'], key: string, field: Field): RuntimeField['open'] {
  return (documents) => {
    const emit = whole(documents);
    const partOf = (map: Value) => (map instanceof JavaMap ? valuesAt(toJson(map.get(key)), '', field) : []);
    return (row) =>
      emit(row)
        .flatMap(partOf)
        .flatMap((json) => fitted(field, json));
  };
}
