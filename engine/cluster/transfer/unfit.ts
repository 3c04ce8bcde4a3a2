import { isJsonObject, parseJson, type Json, type JsonObject } from '../../protocol/json.ts';
import { ask, pathTo, type Located } from '../endpoint.ts';
import { fieldsIn, objectAt, unindex, type Definition, type MappedField } from './definition.ts';
import { scroll } from './scroll.ts';

/** Something in a local index that a cluster cannot hold. */
export interface Unfit {
  readonly message: string;
  /** Edits the definition so that the documents go in all the same. Absent when nothing would do. */
  readonly setAside?: () => void;
}

const MOST_TERM_BYTES = 32_766;
/** A UTF-16 unit takes up to three bytes. */
const SAFE_TERM_LENGTH = MOST_TERM_BYTES / 3;
const METADATA = /^_(?:id|index|source|routing|version|seq_no|primary_term|ignored|field_names|nested_path)$/;

function clashingNames(fields: readonly MappedField[]): Unfit[] {
  const byName = new Map(fields.map((field) => [field.name, field]));
  const clashes = Map.groupBy(fields, ({ name }) =>
    [...name.matchAll(/\./g)].map(({ index }) => byName.get(name.slice(0, index))).find(Boolean),
  );
  return [...clashes].flatMap(([parent, children]) => {
    if (!parent) return [];
    const message = `[${parent.name}] holds values beside [${children[0].name}], and a cluster takes a name for a value or for an object, not both`;
    const setAside = () => {
      for (const { siblings, key } of children) delete siblings[key];
      unindex(parent);
    };
    return [{ message, setAside }];
  });
}

function reservedNames(fields: readonly MappedField[]): Unfit[] {
  return fields
    .filter(({ name }) => METADATA.test(name) || name.split('.').some((part) => part.trim() === ''))
    .map(({ name }) => ({
      message: `a cluster does not allow a field named [${name}]; import it under another name`,
    }));
}

/** The mappings under which a field's values are whole terms of any length. */
function unboundedKeywords({ mapping }: MappedField): JsonObject[] {
  return [mapping, ...Object.values(objectAt(mapping.fields)).map(objectAt)].filter(
    ({ type, ignore_above }) => type === 'keyword' && Number(ignore_above ?? Infinity) > SAFE_TERM_LENGTH,
  );
}

/** The fields that may have a value that is too long, found without reading a document. */
async function suspects(place: Located, fields: readonly MappedField[], signal?: AbortSignal) {
  const path = `/_app/datasets${pathTo(place, '/longest-terms')}`;
  const longest = await ask<Record<string, number>>(place.endpoint, { method: 'GET', path, signal });
  return fields.filter(({ name }) => longest[name] > MOST_TERM_BYTES);
}

function* longValues(value: Json | undefined, name: string): Generator<string> {
  if (typeof value === 'string' && Buffer.byteLength(value) > MOST_TERM_BYTES) yield name;
  else if (Array.isArray(value)) for (const item of value) yield* longValues(item, name);
  else if (isJsonObject(value)) {
    for (const [key, held] of Object.entries(value)) yield* longValues(held, name ? `${name}.${key}` : key);
  }
}

async function longTerms(
  place: Located,
  all: readonly MappedField[],
  signal?: AbortSignal,
): Promise<Unfit[]> {
  const fields = await suspects(
    place,
    all.filter((field) => unboundedKeywords(field).length > 0),
    signal,
  );
  if (fields.length === 0) return [];
  const holders = new Map(fields.map(({ name }) => [name, new Set<string>()]));
  for await (const { documents } of scroll(place, {}, signal)) {
    for (const { id, source } of documents) {
      if (!source || source.length <= MOST_TERM_BYTES) continue;
      for (const name of longValues(parseJson(source.toString()), '')) holders.get(name)?.add(id);
    }
  }
  return fields.flatMap((field) => {
    const [first, ...others] = holders.get(field.name) ?? [];
    if (first === undefined) return [];
    const where = `document [${first}]${others.length > 0 ? ` and ${others.length} more` : ''}`;
    const setAside = () => {
      for (const mapping of unboundedKeywords(field)) mapping.ignore_above = SAFE_TERM_LENGTH;
    };
    return [
      {
        message: `[${field.name}] has a value over a cluster's limit of 32,766 bytes, in ${where}`,
        setAside,
      },
    ];
  });
}

/** What a cluster would refuse of the index at `place`, under `definition`. */
export async function findUnfit(
  place: Located,
  definition: Definition,
  signal?: AbortSignal,
): Promise<Unfit[]> {
  const fields = fieldsIn(definition.mappings);
  return [...reservedNames(fields), ...(await longTerms(place, fields, signal)), ...clashingNames(fields)];
}
