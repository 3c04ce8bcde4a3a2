import { z } from 'zod';
import type { Field } from '../../mapping/field.ts';
import type { Mapping } from '../../mapping/mapping.ts';
import { ancestorsOf, isContainer } from '../../mapping/outline.ts';
import { badRequest } from '../../protocol/errors.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { jsonObject, oneOrMany, parseOptions } from '../../protocol/options.ts';
import { withRuntimeFields } from '../../values/runtime-fields.ts';
import { endpoint, jsonBody, switchParam } from '../endpoint.ts';
import { byIndex, isNamed, listParams, openIndices } from './index-lists.ts';

interface Capability {
  readonly type: string;
  readonly metadata_field: boolean;
  readonly searchable: boolean;
  readonly aggregatable: boolean;
}

/** Types that search alike are reported under one name. */
const REPORTED_AS: Partial<Record<string, string>> = {
  constant_keyword: 'keyword',
  wildcard: 'keyword',
  match_only_text: 'text',
};
const METADATA = ['_id', '_ignored', '_index', '_routing', '_seq_no', '_version'];

function aggregates({ family, options }: Field): boolean {
  return family === 'text' ? options.fielddata === true : options.doc_values === true && family !== 'other';
}

function capabilityOf(name: string, mapping: Mapping): Capability {
  const field = mapping.field(name);
  const metadata_field = METADATA.includes(name) && !mapping.fields.has(name);
  if (!field)
    return {
      type: mapping.isNested(name) ? 'nested' : 'object',
      metadata_field,
      searchable: false,
      aggregatable: false,
    };
  const { type, family, options } = field;
  return {
    type: metadata_field ? name : (REPORTED_AS[type] ?? type),
    metadata_field,
    searchable: options.index === true || (options.doc_values === true && family !== 'text'),
    aggregatable: aggregates(mapping.valuesField(name) ?? field),
  };
}

/** The fields that the patterns name, and the objects that those lie in. */
function namesIn(mapping: Mapping, patterns: string): Set<string> {
  const declared = mapping.outline.fields.map(([name]) => name);
  const exact = patterns.split(',').filter((name) => mapping.field(name));
  const names = [...METADATA, ...declared, ...mapping.fields.keys(), ...exact].filter((name) =>
    isNamed(name, patterns),
  );
  return new Set(
    names.flatMap((name) => [name, ...ancestorsOf(name).filter((above) => !mapping.field(above))]),
  );
}

type Holder = readonly [index: string, capability: Capability];

function describeType(holders: readonly Holder[], namesIndices: boolean): object {
  const lacking = (ability: 'searchable' | 'aggregatable') => {
    const indices = holders.filter(([, capability]) => !capability[ability]).map(([index]) => index);
    const isMixed = indices.length > 0 && indices.length < holders.length;
    return { [ability]: indices.length === 0, [`non_${ability}_indices`]: isMixed ? indices : undefined };
  };
  const indices = namesIndices ? holders.map(([index]) => index) : undefined;
  return { ...holders[0][1], ...lacking('searchable'), ...lacking('aggregatable'), indices };
}

const capsBody = z.strictObject({
  fields: oneOrMany(z.string()).optional(),
  runtime_mappings: jsonObject().optional(),
});
const UNMAPPED: Capability = {
  type: 'unmapped',
  metadata_field: false,
  searchable: false,
  aggregatable: false,
};

function* definitionsUnder(name: string, definition: JsonObject): Generator<[string, JsonObject]> {
  if (!isContainer(definition)) yield [name, definition];
  for (const [suffix, inner] of Object.entries((definition.fields ?? {}) as Record<string, JsonObject>)) {
    yield* definitionsUnder(`${name}.${suffix}`, inner);
  }
}

export const fieldReads = {
  fieldCaps: endpoint(
    { ...listParams, fields: z.string().optional(), include_unmapped: switchParam() },
    (call) => {
      const body = parseOptions(capsBody, jsonBody(call));
      const patterns = body.fields?.join(',') ?? call.params.fields;
      if (!patterns) throw badRequest('name the [fields], as in [?fields=*]');
      const indices = openIndices(call)
        .map((index) => withRuntimeFields(index, body.runtime_mappings))
        .map(({ name, mapping }) => ({
          name,
          mapping,
          names: namesIn(mapping, patterns),
        }));
      const names = [...new Set(indices.flatMap((index) => [...index.names]))].sort();
      const fields = names.map((field) => {
        const holders = indices.flatMap(({ name, mapping, names: own }): Holder[] => {
          if (own.has(field)) return [[name, capabilityOf(field, mapping)]];
          return call.params.include_unmapped ? [[name, UNMAPPED]] : [];
        });
        const types = [...Map.groupBy(holders, ([, { type }]) => type)];
        return [
          field,
          Object.fromEntries(types.map(([type, own]) => [type, describeType(own, types.length > 1)])),
        ];
      });
      return { indices: indices.map(({ name }) => name), fields: Object.fromEntries(fields) as object };
    },
  ),

  getFieldMapping: endpoint(listParams, (call) =>
    byIndex(call, ({ mapping }) => {
      const fields = mapping.outline.fields
        .flatMap(([name, definition]) => [...definitionsUnder(name, definition)])
        .filter(([name]) => isNamed(name, call.parts.name))
        .map(([name, definition]) => [
          name,
          { full_name: name, mapping: { [name.split('.').at(-1)!]: definition } },
        ]);
      return { mappings: Object.fromEntries(fields) as object };
    }),
  ),
};
