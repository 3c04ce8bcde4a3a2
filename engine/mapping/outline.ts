import { isDeepStrictEqual } from 'node:util';
import { badRequest } from '../protocol/errors.ts';
import { getOwn, isJsonObject, setOwn, type JsonObject } from '../protocol/json.ts';
import { checkLimit } from '../protocol/limits.ts';
import { FIELD_TYPES } from './types/registry.ts';

/** A mapping as it is stored: flat, so that a name can be both a field and the start of another. */
export interface Outline {
  /** The options beside the top `properties`. */
  readonly root: JsonObject;
  /** By dotted path, in the order of their arrival. An object is listed only if it was declared. */
  readonly fields: readonly (readonly [path: string, definition: JsonObject])[];
  /** The fields that nobody mapped by hand. Such a string aggregates whole as `name` and as `name.keyword`. */
  readonly inferred: readonly string[];
}

export const EMPTY_OUTLINE: Outline = { root: {}, fields: [], inferred: [] };

/** What a live field's mapping may change, since it alters nothing that is stored. */
const CHANGEABLE = new Set([
  'dynamic',
  'fields',
  'meta',
  'fielddata',
  'ignore_above',
  'ignore_malformed',
  'coerce',
  'copy_to',
  'search_analyzer',
  'search_quote_analyzer',
  'eager_global_ordinals',
]);

export const typeOf = (definition: JsonObject) =>
  typeof definition.type === 'string' ? definition.type : 'object';
export const isContainer = (definition: JsonObject) => ['object', 'nested'].includes(typeOf(definition));

/** The paths that `path` lies under, nearest first. */
export function* ancestorsOf(path: string): Generator<string, undefined> {
  for (let dot = path.lastIndexOf('.'); dot > 0; dot = path.lastIndexOf('.', dot - 1))
    yield path.slice(0, dot);
}

/** Reads Elasticsearch's form of a mapping. */
export function outlineOf({ properties, ...root }: JsonObject): Outline {
  const fields: [string, JsonObject][] = [];
  const visit = (children: unknown, prefix: string, depth: number) => {
    if (children === undefined) return;
    checkLimit('documentDepth', depth);
    if (!isJsonObject(children))
      throw badRequest(`[${prefix}properties] must be an object`, [], 'mapper_parsing_exception');
    for (const [name, child] of Object.entries(children)) {
      const path = prefix + name;
      if (!isJsonObject(child))
        throw badRequest(`the mapping of [${path}] must be an object`, [], 'mapper_parsing_exception');
      const { properties: inner, ...definition } = child;
      fields.push([path, isContainer(child) ? definition : child]);
      if (isContainer(child)) visit(inner, `${path}.`, depth + 1);
    }
  };
  visit(properties, '', 1);
  return { root, fields, inferred: [] };
}

/** Adds fields and options to a mapping. Changing how a field is stored is a 400. */
export function mergeOutlines(base: Outline, added: Outline): Outline {
  const fields = new Map(base.fields);
  const inferred = new Set(base.inferred);
  const addedInferred = new Set(added.inferred);
  for (const [path, definition] of added.fields) {
    const known = fields.get(path);
    if (
      !known &&
      definition.type === 'nested' &&
      base.fields.some(([inner]) => inner.startsWith(`${path}.`))
    ) {
      throw badRequest(`[${path}] cannot be changed from type [object] to [nested]`);
    }
    fields.set(path, known ? mergeDefinitions(path, known, definition) : definition);
    if (!known && addedInferred.has(path)) inferred.add(path);
    if (definition.fielddata === true) inferred.delete(path);
  }
  checkLimit('fields', fields.size);
  const keepsSource = ({ _source }: JsonObject) =>
    !isJsonObject(_source) || (_source.enabled !== false && _source.enabled !== 'false');
  if (
    base !== EMPTY_OUTLINE &&
    '_source' in added.root &&
    keepsSource(base.root) !== keepsSource(added.root)
  ) {
    throw badRequest('[_source] cannot be changed on a live index');
  }
  return { root: mergeRoots(base.root, added.root), fields: [...fields], inferred: [...inferred] };
}

/** Runtime fields are replaced one by one, and null removes one. */
function mergeRoots(base: JsonObject, added: JsonObject): JsonObject {
  if (!isJsonObject(added.runtime)) return { ...base, ...added };
  const merged = Object.entries({ ...(base.runtime as JsonObject | undefined), ...added.runtime });
  return { ...base, ...added, runtime: Object.fromEntries(merged.filter(([, field]) => field !== null)) };
}

/** So that an option which restates its default is no change. */
function withDefaults(definition: JsonObject): JsonObject {
  if (isContainer(definition)) return { enabled: true, ...definition };
  return (getOwn(FIELD_TYPES, typeOf(definition))?.options.safeParse(definition).data ??
    definition) as JsonObject;
}

function mergeDefinitions(path: string, known: JsonObject, added: JsonObject): JsonObject {
  if (typeOf(known) !== typeOf(added) && !(isContainer(known) && added.type === undefined)) {
    throw badRequest(`[${path}] cannot be changed from type [${typeOf(known)}] to [${typeOf(added)}]`);
  }
  const [before, after] = [withDefaults(known), withDefaults({ ...known, ...added })];
  for (const option of Object.keys(added)) {
    if (option === 'type' || CHANGEABLE.has(option) || isDeepStrictEqual(before[option], after[option]))
      continue;
    throw badRequest(`the option [${option}] of [${path}] cannot be changed on a live index`);
  }
  if (!isJsonObject(known.fields) || !isJsonObject(added.fields)) return { ...known, ...added };
  const fields = { ...known.fields };
  for (const [name, field] of Object.entries(added.fields)) {
    const old = getOwn(fields, name);
    const both = isJsonObject(old) && isJsonObject(field);
    setOwn(fields, name, both ? mergeDefinitions(`${path}.${name}`, old, field) : field);
  }
  return { ...known, ...added, fields };
}

/** Writes Elasticsearch's form. A name that goes on from a field with values keeps its dots: `price.net`. */
export function outlineToJson({ root, fields }: Outline): JsonObject {
  const leaves = new Set(fields.filter(([, definition]) => !isContainer(definition)).map(([path]) => path));
  const top: JsonObject = { ...root };
  const childOf = (parent: JsonObject, name: string) => {
    // An object that has properties does not say its type.
    if (parent.type === 'object') delete parent.type;
    const properties = (parent.properties ??= {}) as JsonObject;
    if (!Object.hasOwn(properties, name)) setOwn(properties, name, {});
    return properties[name] as JsonObject;
  };
  for (const [path, definition] of fields) {
    const parts = path.split('.');
    let parent = top;
    let depth = 0;
    while (
      !parts.includes('') &&
      depth < parts.length - 1 &&
      !leaves.has(parts.slice(0, depth + 1).join('.'))
    ) {
      parent = childOf(parent, parts[depth++]);
    }
    const child = Object.assign(childOf(parent, parts.slice(depth).join('.')), definition);
    if (typeOf(child) === 'object') child.type = child.properties ? undefined : 'object';
  }
  return top;
}
