/** Finds what the engine's schemas say of any place in a request. */
import type { RequestPath } from '../../../engine/protocol/errors.ts';
import type { FieldFamily } from '../../../engine/protocol/fields.ts';
import { getOwn, type Json, type JsonObject } from '../../../engine/protocol/json.ts';
import type { KindDescription, Kinds, OptionHolds } from '../../../engine/protocol/kinds.ts';

/** The part of JSON Schema that the editor and the builder read. */
export interface Schema {
  type?: string | string[];
  description?: string;
  default?: Json;
  enum?: Json[];
  examples?: Json[];
  const?: Json;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  'x-holds'?: OptionHolds;
  'x-advanced'?: boolean;
  'x-reads'?: string[];
  'x-fields'?: FieldFamily[];
  /** Set on the options of a kind. */
  kind?: KindDescription;
}

export interface Slot {
  /** Every form that the value may take. */
  readonly forms: readonly Schema[];
  /** The families that a field named here may have. */
  readonly families?: readonly FieldFamily[];
}

function kindSchemas(
  kinds: Record<string, KindDescription & { options: JsonObject }>,
): Record<string, Schema> {
  return Object.fromEntries(
    Object.entries(kinds).map(([name, kind]) => [name, { ...kind.options, description: kind.summary, kind }]),
  );
}

/** The served schemas are flat. This ties them into the cycles that a request has. */
export function slotAt(kinds: Kinds, path: RequestPath): Slot {
  const query: Schema = { type: 'object', properties: kindSchemas(kinds.queries) };
  const aggs: Schema = { type: 'object', description: 'Aggregations, each under a name of your choice.' };
  const children = { aggs, aggregations: { allOf: [aggs], 'x-advanced': true } };
  const meta = { type: 'object', description: 'Returned as it is, beside the result.', 'x-advanced': true };
  aggs.additionalProperties = {
    type: 'object',
    properties: { ...kindSchemas(kinds.aggregations), ...children, meta },
  };

  const formsOf = (schema: Schema): Schema[] => [
    schema,
    ...(schema['x-holds'] === 'query' ? [query, { items: query }] : []),
    ...[schema.anyOf, schema.oneOf, schema.allOf].flatMap((branches = []) => branches.flatMap(formsOf)),
  ];
  const search: Schema = kinds.search;
  const root = { ...search, properties: { ...search.properties, ...children } };

  return path.reduce<Slot>(
    (slot, key) => {
      const forms = childrenOf(slot.forms, key).flatMap(formsOf);
      const kind = forms.find((form) => form.kind)?.kind;
      return { forms, families: kind ? kind.fields : slot.families };
    },
    { forms: formsOf(root) },
  );
}

function childrenOf(forms: readonly Schema[], key: string | number): Schema[] {
  if (typeof key === 'number') return forms.flatMap(({ items }) => items ?? []);
  const named = forms.flatMap(({ properties = {} }) => getOwn(properties, key) ?? []);
  if (named.length > 0) return named;
  return forms.flatMap(({ additionalProperties: rest }) => (typeof rest === 'object' ? rest : []));
}

export const holds = ({ forms }: Slot, what: OptionHolds) => forms.some((form) => form['x-holds'] === what);

/** Whether the object's keys are the names of fields, as in `{"term": {"color": "red"}}`. */
export function isKeyedByField({ forms }: Slot): boolean {
  if (forms.some(({ propertyNames }) => propertyNames?.['x-holds'] === 'field')) return true;
  return (
    forms.some(({ kind }) => kind?.fields) &&
    !forms.some(({ properties }) => properties?.field ?? properties?.fields)
  );
}
