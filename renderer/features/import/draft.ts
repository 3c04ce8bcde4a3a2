import type { ImportOptions } from '../../../engine/protocol/imports.ts';
import { getOwn, isJsonObject, type JsonObject } from '../../../engine/protocol/json.ts';

const EXTENSIONS = /(\.(csv|tsv|txt|log|(nd|geo)?jsonl?|parquet))?(\.(gz|zst))?$/i;

/** A valid index name that recalls the file's. */
export function datasetNameOf(fileName: string): string {
  const words = fileName
    .replace(EXTENSIONS, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*/gu);
  return words?.join('-').slice(0, 60) ?? 'dataset';
}

export function unusedName(name: string, taken: readonly string[]): string {
  let candidate = name;
  for (let number = 2; taken.includes(candidate); number++) candidate = `${name}-${number}`;
  return candidate;
}

function propertiesOf({ mapping }: ImportOptions): JsonObject {
  return isJsonObject(mapping?.properties) ? mapping.properties : {};
}

/** Adds choices to those already made, and keeps the fields and names that they do not mention. */
export function mergeOptions(options: ImportOptions, added: ImportOptions): ImportOptions {
  const properties = { ...propertiesOf(options), ...propertiesOf(added) };
  return {
    ...options,
    ...added,
    rename: added.rename ? { ...options.rename, ...added.rename } : options.rename,
    mapping: added.mapping ? { ...options.mapping, ...added.mapping, properties } : options.mapping,
  };
}

export function withType(options: ImportOptions, field: string, type: string): ImportOptions {
  return mergeOptions(options, { mapping: { properties: { [field]: { type } } } });
}

/** A type that was chosen for the column follows it to its new name. */
export function withName(
  options: ImportOptions,
  column: { name: string; original: string },
  name: string,
): ImportOptions {
  const renamed = mergeOptions(options, { rename: { [column.original]: name } });
  const { [column.name]: _, ...others } = propertiesOf(options);
  const field = getOwn(propertiesOf(options), column.name);
  return field
    ? { ...renamed, mapping: { ...options.mapping, properties: { ...others, [name]: field } } }
    : renamed;
}
