import { z } from 'zod';
import { timeZone } from '../mapping/dates/zone.ts';
import type { Field, Notation, TermCodec } from '../mapping/field.ts';
import { EMPTY_OUTLINE } from '../mapping/outline.ts';
import { badRequest } from '../protocol/errors.ts';
import type { FieldFamily, FieldTypeName } from '../protocol/fields.ts';
import type { Json } from '../protocol/json.ts';
import { isScalar, scalar } from '../protocol/options.ts';
import { compileScript, scriptOption, type Script } from '../script/compile.ts';
import { compileDefinition } from '../segment/index-files.ts';
import type { Segment } from '../segment/segment.ts';
import { FieldValues } from './field-values.ts';
import { runtimeValues } from './runtime-fields.ts';
import { valueScript } from './script-runs.ts';
import { ScriptValues } from './script-values.ts';
import { fieldSource, tokenSource, withMissing } from './sources.ts';
import type { Term, Values, ValuesContext } from './values.ts';

export const NUMERIC: readonly FieldFamily[] = ['number', 'date', 'boolean'];
export const ANY_VALUES: readonly FieldFamily[] = ['keyword', 'number', 'date', 'boolean', 'ip', 'text'];

const VALUE_TYPES = {
  string: 'keyword',
  long: 'long',
  integer: 'long',
  short: 'long',
  byte: 'long',
  double: 'double',
  float: 'double',
  number: 'double',
  numeric: 'double',
  date: 'date',
  boolean: 'boolean',
  ip: 'ip',
  geo_point: 'geo_point',
} as const;

const STAND_INS: Partial<Record<FieldFamily, FieldTypeName>> = {
  number: 'double',
  date: 'date',
  boolean: 'boolean',
  ip: 'ip',
  geo: 'geo_point',
};

export const advanced = { 'x-advanced': true } as const;

export const fieldOption = () => z.string().meta({ description: 'The field to read.', 'x-holds': 'field' });

export const formatOption = () =>
  z
    .string()
    .optional()
    .meta({ description: 'A pattern for the numbers or dates in the answer.', ...advanced });

export const timeZoneOption = () =>
  z
    .string()
    .optional()
    .meta({ description: 'A zone such as Europe/Paris or +01:00.', 'x-holds': 'time-zone' });

/** The options by which every kind names its values. */
export const valueOptions = () =>
  z.strictObject({
    field: fieldOption().optional(),
    script: scriptOption()
      .optional()
      .meta({
        description: 'Works out the values, alone or from `_value`.',
        'x-holds': 'script',
        ...advanced,
      }),
    missing: scalar()
      .optional()
      .meta({ description: 'The value of documents that have none.', ...advanced }),
    format: formatOption(),
    value_type: z
      .enum(Object.keys(VALUE_TYPES) as (keyof typeof VALUE_TYPES)[])
      .optional()
      .meta({ description: 'The type of a script’s values, or of a field that is not mapped.', ...advanced }),
  });

export interface ValueOptions extends Omit<z.output<ReturnType<typeof valueOptions>>, 'missing'> {
  readonly missing?: Json;
  readonly time_zone?: string;
}

export const notationOf = ({ format, time_zone }: ValueOptions): Notation => ({
  format,
  zone: timeZone(time_zone),
});

/** The field that aggregates under `name` in each index, checked against the families that may. */
export function mappedFields(
  name: string,
  { indices }: ValuesContext,
  accepted: readonly FieldFamily[],
): Field[] {
  const fields = indices.flatMap(({ mapping }) => mapping.valuesField(name) ?? []);
  for (const { family, type, options, multiFields, codec } of fields) {
    if (!accepted.includes(family)) {
      throw badRequest(`[${name}] is of type [${type}], and this needs one of [${accepted.join(', ')}]`);
    }
    if (family === 'text' && !options.fielddata) {
      const whole = multiFields.find((inner) => inner.family === 'keyword');
      const advice = `${whole ? `use [${whole.name}]` : 'map it as a keyword'}, or set [fielddata] to use its words`;
      throw badRequest(`[${name}] is a text field, which has no whole values; ${advice}`);
    }
    if (options.doc_values === false && family !== 'text')
      throw badRequest(`[${name}] is mapped without [doc_values]`);
    if (codec.storage !== fields[0].codec.storage || (family === 'ip') !== (fields[0].family === 'ip')) {
      throw badRequest(`[${name}] is of type [${fields[0].type}] in one index and [${type}] in another`);
    }
  }
  return fields;
}

/** The type of a field that no index maps: what the request says, or else what the kind expects. */
export function standInField({ value_type }: ValueOptions, accepted: readonly FieldFamily[]): Field {
  const type = value_type ? VALUE_TYPES[value_type] : (STAND_INS[accepted[0]] ?? 'keyword');
  return compileDefinition({ settings: {}, outline: EMPTY_OUTLINE }).compile('unmapped', { type });
}

/** The values that a kind's options name. `accepted` lists the families that it takes, the likeliest first. */
export function openValues(
  options: ValueOptions,
  context: ValuesContext,
  accepted: readonly FieldFamily[],
): Values {
  const { field: name, script, missing } = options;
  if (script) return scriptedValues(script, options, context, accepted);
  if (name === undefined) throw badRequest('one of [field] and [script] is required');
  const fields = mappedFields(name, context, accepted);
  const fractional = fields.find(({ codec }) => codec.storage === 'number' && !codec.whole);
  const typed = fractional ?? fields.at(0) ?? standInField(options, accepted);

  const fieldIn = (segment: Segment) => {
    const field = segment.index.mapping.valuesField(name);
    return field?.nestedPath === context.nestedPath ? field : undefined;
  };
  const runtime = runtimeValues(name, fields, context);
  if (runtime) return new ScriptValues(runtime, typed, typed, missingTerm(typed, options, context));
  let source = fieldSource(fieldIn);
  if (fields.some(({ family }) => family === 'text')) source = tokenSource(source, fieldIn);
  if (missing !== undefined) {
    const value = missingValue(typed, missing, { ...notationOf(options), now: context.now });
    source = withMissing(source, value, context.nestedPath);
  }
  return new FieldValues(source, context.segments, typed, fields.length > 0);
}

/** A script's values have the type of their field, or the one that the request names, or what the kind expects. */
function scriptedValues(
  script: Script,
  options: ValueOptions,
  context: ValuesContext,
  accepted: readonly FieldFamily[],
): Values {
  const { field: name, value_type } = options;
  const inner = name === undefined ? undefined : openValues({ field: name, value_type }, context, ANY_VALUES);
  const field = value_type === 'string' ? undefined : inner?.field;
  const typed =
    field && field.family !== 'number'
      ? field
      : standInField({ value_type: field ? 'double' : value_type }, accepted);
  if (!accepted.includes(typed.family) || typed.family === 'geo') {
    throw badRequest(
      `the script's values would be of type [${typed.type}], and this needs one of [${accepted.join(', ')}]`,
    );
  }
  const wanted = typed.codec.storage === 'term' ? 'String' : accepted[0] === 'date' ? 'long' : 'double';
  const producer = valueScript(
    compileScript(script, 'value', context.node && [...context.node.path, 'script']),
    inner,
    wanted,
    context,
  );
  return new ScriptValues(producer, typed, undefined, missingTerm(typed, options, context));
}

function missingTerm(typed: Field, options: ValueOptions, { now }: ValuesContext): Term | undefined {
  if (options.missing === undefined) return undefined;
  const value = missingValue(typed, options.missing, { ...notationOf(options), now });
  return value instanceof Uint8Array ? (typed.codec as TermCodec).print(Buffer.from(value)) : value[0];
}

function missingValue({ codec, family }: Field, missing: Json, options: Notation & { now: number }) {
  if (codec.storage === 'term')
    return codec.bound(isScalar(missing) ? missing : String(codec.parse(missing)));
  return family === 'geo' || !isScalar(missing) ? codec.parse(missing) : codec.bound(missing, options);
}
