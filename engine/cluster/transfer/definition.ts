import type { Dataset } from '../../protocol/datasets.ts';
import { isJsonObject, setOwn, type Json, type JsonObject } from '../../protocol/json.ts';
import { ask, pathTo, type Located } from '../endpoint.ts';

/** What `PUT /index` takes. */
export interface Definition extends JsonObject {
  settings: JsonObject;
  mappings: JsonObject;
}

/** A field that holds values. Editing `mapping` edits the definition. */
export interface MappedField {
  readonly name: string;
  readonly mapping: JsonObject;
  /** The `properties` that hold it, and its key there. */
  readonly siblings: JsonObject;
  readonly key: string;
}

/** The settings that change what a request answers. The rest belong to the place where the index is. */
const PORTABLE_SETTINGS = ['analysis', 'max_ngram_diff', 'max_shingle_diff'];

export const objectAt = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});

/** Where both have a key, `first` wins. */
function merge(first: JsonObject, second: JsonObject): JsonObject {
  const merged = { ...second, ...first };
  if (first.type !== second.type && typeof (first.type ?? second.type) === 'string') return first;
  for (const [key, held] of Object.entries(first)) {
    const other = Object.hasOwn(second, key) ? second[key] : undefined;
    if (isJsonObject(held) && isJsonObject(other)) setOwn(merged, key, merge(held, other));
  }
  return merged;
}

/** One definition for all the indices that a name stands for. The latest of a series decides a field's type. */
export async function readDefinition(place: Located, signal?: AbortSignal) {
  type Answer = Record<string, { mappings?: JsonObject; settings?: { index?: JsonObject } }>;
  const answer = await ask<Answer>(place.endpoint, { method: 'GET', path: pathTo(place), signal });
  const indices = Object.keys(answer).toSorted().toReversed();
  const all = indices.map((name) => {
    const { mappings = {}, settings } = answer[name];
    const portable = Object.entries(settings?.index ?? {}).filter(([key]) => PORTABLE_SETTINGS.includes(key));
    return { mappings, settings: Object.fromEntries(portable) };
  });
  const definition = all.reduce<JsonObject>(merge, {}) as Definition;
  const shards = Number(answer[indices[0]]?.settings?.index?.number_of_shards ?? 1);
  return { definition, indices, shards };
}

export function fieldsIn(holder: JsonObject, prefix = ''): MappedField[] {
  const siblings = objectAt(holder.properties);
  return Object.entries(siblings).flatMap(([key, held]) => {
    const mapping = objectAt(held);
    const name = prefix + key;
    const holdsValues = ![undefined, 'object', 'nested'].includes(mapping.type as string);
    return [...(holdsValues ? [{ name, mapping, siblings, key }] : []), ...fieldsIn(mapping, `${name}.`)];
  });
}

/** Leaves a field in `_source` alone, whatever it holds. */
export function unindex({ siblings, key }: MappedField): void {
  setOwn(siblings, key, { type: 'object', enabled: false });
}

/**
 * Maps the `name.keyword` that an inferred string has locally without any mapping. Returns the fields of type
 * `text` among them, whose whole values aggregate only under that name from then on.
 */
export async function mapKeywordTwins(place: Located, { mappings }: Definition): Promise<string[]> {
  const { inferred } = await ask<Dataset>(place.endpoint, {
    method: 'GET',
    path: `/_app/datasets${pathTo(place)}`,
  });
  const names = new Set(inferred);
  const strings = fieldsIn(mappings).filter(
    ({ name, mapping }) => names.has(name) && (mapping.type === 'keyword' || mapping.type === 'text'),
  );
  for (const { mapping } of strings)
    mapping.fields = { keyword: { type: 'keyword' }, ...objectAt(mapping.fields) };
  return strings.filter(({ mapping }) => mapping.type === 'text').map(({ name }) => name);
}
