/** Chooses the control for an option from its schema and its value. */
import type { RequestPath } from '../../../../engine/protocol/errors.ts';
import type { FieldFamily } from '../../../../engine/protocol/fields.ts';
import { getOwn, isJsonObject, type Json } from '../../../../engine/protocol/json.ts';
import type { Kinds, OptionHolds } from '../../../../engine/protocol/kinds.ts';
import type { Schema } from '../../request/schema.ts';
import { optionsPath, schemaOf, type Branch } from './outline.ts';

/** One value in an aggregation's options, which may be unset. */
export interface Option {
  readonly path: RequestPath;
  readonly schema: Schema;
  readonly value: Json | undefined;
  readonly required: boolean;
  /** The families that a field named here may have. */
  readonly families?: readonly FieldFamily[];
  /** What to remove to unset it: the option, or the group that would be left empty. */
  readonly clears: RequestPath;
}

export type Control =
  | OptionHolds
  | 'variables'
  | 'choice'
  | 'flag'
  | 'text'
  | 'texts'
  | 'term-filter'
  | 'ranges'
  | 'sources'
  | 'list'
  | 'named'
  | 'group'
  /** JSON, for whatever no other control can show without loss. */
  | 'source';

const formsOf = (schema: Schema): Schema[] => (schema.anyOf ?? schema.oneOf)?.flatMap(formsOf) ?? [schema];

export const typesOf = (schema: Schema) => formsOf(schema).flatMap(({ type }) => type ?? []);

const isPlain = (value: Json | undefined) => typeof value !== 'object' || value === null;
const shapeOf = (value: Json) => (isPlain(value) ? 'plain' : Array.isArray(value) ? 'array' : 'object');
const shapesOf = (form: Schema) =>
  typesOf(form).map((type) => (type === 'array' || type === 'object' ? type : 'plain'));

/** Of the forms that an option may take, the one that its value has. With no value, the first that is more than a flag. */
export function formOf({ schema, value }: Pick<Option, 'schema' | 'value'>): Schema | undefined {
  const forms = formsOf(schema);
  if (value === undefined) return forms.find(({ type }) => type !== 'boolean') ?? forms[0];
  const fitting = forms.filter((form) => shapesOf(form).includes(shapeOf(value)));
  const knowsKeys = ({ properties = {} }: Schema) =>
    Object.keys(value ?? {}).every((key) => key in properties);
  return (isJsonObject(value) ? fitting.find(knowsKeys) : undefined) ?? fitting.at(0);
}

const restOf = ({ additionalProperties: rest }: Schema) => (typeof rest === 'object' ? rest : undefined);

export const propertiesOf = (schema: Schema): Record<string, Schema> =>
  Object.assign({}, ...formsOf(schema).map(({ properties }) => properties));

/** The kinds that a source of `composite` may be, if the schema is that of its list. */
export function sourceKindsOf({ items = {} }: Schema): Record<string, Schema> | undefined {
  const kinds = propertiesOf(restOf(items) ?? {});
  return 'terms' in kinds ? kinds : undefined;
}

function markedControl({ schema, value }: Option): Control | undefined {
  const holds = schema['x-holds'];
  if (holds === 'buckets-path') {
    if (isJsonObject(value) || (value === undefined && typesOf(schema)[0] === 'object')) return 'variables';
    return isPlain(value) ? holds : 'source';
  }
  if (holds === 'field' || holds === 'nested-path' || holds === 'time-zone')
    return isPlain(value) ? holds : undefined;
  return holds;
}

/** Whether it is an `include` or `exclude` of terms, with a value that its control can show whole. */
function isTermFilter(option: Option): boolean {
  const { schema, value } = option;
  if (!/^(in|ex)clude$/.test(keyOf(option)) || !typesOf(schema).includes('array')) return false;
  if (Array.isArray(value)) return value.every((term) => isPlain(term) && term !== null);
  if (!isJsonObject(value)) return value === undefined || typeof value === 'string';
  return typesOf(schema).includes('object') && Object.keys(value).every((key) => key in propertiesOf(schema));
}

export function controlOf(option: Option): Control {
  const marked = markedControl(option);
  if (marked) return marked;
  if (isTermFilter(option)) return 'term-filter';
  const { value, schema } = option;
  const form = formOf(option);
  if (!form) return isPlain(value) && value !== null && typesOf(schema).length === 0 ? 'text' : 'source';
  if (form !== schema && form['x-holds']) return controlOf({ ...option, schema: form });
  if (form.type === 'array') {
    const { items = {} } = form;
    if ('from' in propertiesOf(items)) return 'ranges';
    if (sourceKindsOf(form)) return 'sources';
    const arePlain =
      !items['x-holds'] && [value ?? []].flat().every(isPlain) && shapesOf(items).includes('plain');
    return arePlain ? 'texts' : form.items ? 'list' : 'source';
  }
  if (form.type === 'object') return form.properties ? 'group' : restOf(form) ? 'named' : 'source';
  if (!isPlain(value) || typesOf(form)[0] === 'object') return 'source';
  if (form.enum) return 'choice';
  return form.type === 'boolean' ? 'flag' : 'text';
}

export const optionsOf = (branch: Branch): Option => ({
  path: optionsPath(branch),
  clears: optionsPath(branch),
  schema: schemaOf(branch.about),
  value: branch.options,
  required: true,
  families: branch.about?.fields,
});

/** One key or item of an option. A key that the schema lacks has an empty schema. */
export function partOf(whole: Option, key: string | number, given?: Schema): Option {
  const form = formOf(whole) ?? {};
  const path = [...whole.path, key];
  const named = getOwn(form.properties ?? {}, String(key));
  const schema = given ?? (typeof key === 'number' ? form.items : (named ?? restOf(form))) ?? {};
  const parts = isPlain(whole.value) ? {} : (whole.value as Record<string, Json>);
  const isLast = Object.keys(parts).every((other) => other === String(key));
  return {
    path,
    schema,
    value: getOwn(parts, String(key)),
    required: named
      ? (form.required?.includes(String(key)) ?? false) && (whole.required || whole.value !== undefined)
      : Boolean(given ?? form.items ?? restOf(form)),
    families: schema['x-fields'] ?? whole.families,
    clears: isLast && !whole.required ? whole.clears : path,
  };
}

/** A source of `composite` takes the fields that the aggregation of the same name does. */
export const sourceOptions = (body: Option, kind: string, schema: Schema, kinds: Kinds): Option => ({
  ...partOf(body, kind, schema),
  families: getOwn(kinds.aggregations, kind)?.fields,
});

export const keyOf = ({ path }: Option) => String(path.at(-1));

/** The options of a group. The common ones, any that is set, and the one named `kept` are shown; the rest are folded. */
export function partsOf(group: Option, kept?: string): { shown: Option[]; folded: Option[] } {
  const { properties = {} } = formOf(group) ?? {};
  const keys = new Set([
    ...Object.keys(properties),
    ...Object.keys(isJsonObject(group.value) ? group.value : {}),
  ]);
  const parts = [...keys].map((key) => partOf(group, key));
  const rank = (part: Option) => {
    if (part.schema['x-advanced']) return 3;
    if (['field', 'buckets-path'].includes(part.schema['x-holds'] ?? '')) return 0;
    return part.required || keyOf(part).endsWith('interval') ? 1 : 2;
  };
  const sorted = parts.toSorted((a, b) => rank(a) - rank(b));
  const isRare = ({ schema, families }: Option) =>
    schema['x-advanced'] ?? (schema['x-holds'] === 'time-zone' && families?.[0] !== 'date');
  const isShown = (part: Option) => !isRare(part) || part.value !== undefined || keyOf(part) === kept;
  return { shown: sorted.filter(isShown), folded: sorted.filter((part) => !isShown(part)) };
}

/** A request has one of `calendar_interval`, `fixed_interval` and the old `interval`. One box stands for them, and the rest are spare. */
export function dateIntervalOf(parts: readonly Option[]): {
  interval?: Option;
  spare: Option[];
  examples: Json[];
} {
  const calendar = parts.find((part) => keyOf(part) === 'calendar_interval');
  const all = parts.filter((part) => /^(calendar_|fixed_)?interval$/.test(keyOf(part)));
  const set = all.filter(({ value }) => value !== undefined);
  if (!calendar || set.length > 1) return { spare: [], examples: [] };
  const interval = set.at(0) ?? calendar;
  return {
    interval,
    spare: all.filter((part) => part !== interval),
    examples: calendar.schema.examples ?? [],
  };
}
