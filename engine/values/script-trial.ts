import { z } from 'zod';
import { dateFormat } from '../mapping/dates/format.ts';
import type { Field } from '../mapping/field.ts';
import type { Mapping } from '../mapping/mapping.ts';
import { badRequest } from '../protocol/errors.ts';
import type { Json, JsonObject } from '../protocol/json.ts';
import { jsonObject } from '../protocol/options.ts';
import {
  compileScript,
  Emitter,
  scriptOption,
  textOf,
  toBareNumber,
  toJson,
  type ScriptDocuments,
  type Value,
} from '../script/compile.ts';
import { valuesAt } from './runtime-definitions.ts';
import { columnOf } from './runtime-segment.ts';
import { scriptField } from './script-documents.ts';

const FIELD_CONTEXTS = ['keyword', 'long', 'double', 'date', 'boolean', 'ip', 'geo_point', 'composite'];

/** The body of `_scripts/painless/_execute`. */
export const executeOptions = () =>
  z.strictObject({
    script: scriptOption(),
    context: z
      .enum(['painless_test', 'filter', 'score', ...FIELD_CONTEXTS.map((type) => `${type}_field`)])
      .default('painless_test'),
    context_setup: z.strictObject({ index: z.string(), document: jsonObject() }).optional(),
  });

/** One document that was never indexed, as row 0. */
function loneDocument(document: JsonObject, mapping: Mapping): ScriptDocuments {
  const searched = ({ codec }: Field, json: Json) => {
    if (codec.storage === 'number') return [codec.adjust?.(codec.parse(json)) ?? codec.parse(json)];
    const term = codec.parse(json);
    return (codec.adjust ? [codec.adjust(term as string)] : [term]).filter((kept) => kept !== undefined);
  };
  return {
    mapping,
    field(name) {
      const field = mapping.valuesField(name);
      if (!field) return undefined;
      const values = valuesAt(document, field.column.replace(/^field\//, ''), field);
      return scriptField(
        field,
        columnOf(field, 1, () =>
          values.flatMap<ReturnType<typeof searched>[number]>((json) => searched(field, json)),
        ),
      );
    },
    source: () => document,
  };
}

/** Tries a script, alone or on one document read by an index's mapping. */
export function executeScript(
  { script, context, context_setup }: z.output<ReturnType<typeof executeOptions>>,
  mapping: Mapping | undefined,
): Json {
  const path = ['script'];
  if (context === 'painless_test') return textOf(compileScript(script, 'execute', path).bind()());
  if (!context_setup || !mapping) throw badRequest(`the context [${context}] needs [context_setup]`);
  const documents = loneDocument(context_setup.document, mapping);
  if (context === 'filter') return compileScript(script, 'filter', path).bind(documents)(0);
  if (context === 'score') return compileScript(script, 'score', path).bind(documents)(0, 0);
  const emitter = new Emitter();
  compileScript(script, 'runtime_field', path).bind(documents)(0, emitter);
  const show = (value: Value) =>
    context === 'date_field' ? dateFormat().format(Number(toBareNumber(value))) : toJson(value);
  return emitter.values.map(show);
}
