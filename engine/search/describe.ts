import { z } from 'zod';
import { AGGREGATIONS } from '../aggregations/registry.ts';
import type { JsonObject } from '../protocol/json.ts';
import type { Kinds } from '../protocol/kinds.ts';
import { QUERIES } from '../query/registry.ts';
import { searchOptions } from './request.ts';

function jsonSchemaOf(schema: z.ZodType): JsonObject {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    // Zod leaves out the default of an option that is converted, as every number and flag is.
    override({ zodSchema, jsonSchema }) {
      const { def } = zodSchema._zod;
      if (def.type === 'default' && ['number', 'boolean'].includes(typeof def.defaultValue))
        jsonSchema.default = def.defaultValue;
    },
  });
  return json as JsonObject;
}

/** The schema of options that stand under a field's name, where a bare value may be short for one of them. */
function underFieldName(options: JsonObject, shorthand: string): JsonObject {
  const bare = (options.properties as JsonObject)[shorthand];
  const additionalProperties = bare ? { anyOf: [options, bare] } : options;
  return {
    type: 'object',
    propertyNames: { 'x-holds': 'field' },
    minProperties: 1,
    maxProperties: 1,
    additionalProperties,
  };
}

const mapValues = <From, To>(record: Readonly<Record<string, From>>, convert: (value: From) => To) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value)]));

/** Everything that the editor, the builder, the charts and the reference page know of the kinds. */
export function describeKinds(): Kinds {
  return {
    aggregations: mapValues(AGGREGATIONS, (kind) => {
      const { summary, role, shape, fields, parents, ignoresQuery, values, example } = kind;
      return {
        summary,
        role,
        shape,
        fields,
        parents,
        ignoresQuery,
        values,
        example,
        options: jsonSchemaOf(kind.options()),
      };
    }),
    queries: mapValues(QUERIES, (kind) => {
      const { summary, fields, example, shorthand } = kind;
      const options = jsonSchemaOf(kind.options());
      return { summary, fields, example, options: shorthand ? underFieldName(options, shorthand) : options };
    }),
    search: jsonSchemaOf(searchOptions),
  };
}
