import { z } from 'zod';
import { matchesGlob } from '../protocol/filter-path.ts';
import { isJsonObject, setOwn, type Json, type JsonObject } from '../protocol/json.ts';
import { flag, oneOrMany } from '../protocol/options.ts';

export interface SourceFilter {
  readonly includes: readonly string[];
  readonly excludes: readonly string[];
}

const patterns = () => oneOrMany(z.string());

/** `_source` as a request gives it. Once parsed it is a filter, or false. */
export const sourceOption = () =>
  z.union([
    flag().transform((wanted): SourceFilter | false => wanted && { includes: [], excludes: [] }),
    patterns().transform((includes): SourceFilter => ({ includes, excludes: [] })),
    z.strictObject({ includes: patterns().default([]), excludes: patterns().default([]) }),
  ]);

export const sourceParams = {
  _source: z.string().optional(),
  _source_includes: z.string().optional(),
  _source_excludes: z.string().optional(),
};

/** What the URL says of `_source`, if anything. */
export function sourceOfParams(
  params: z.output<z.ZodObject<typeof sourceParams>>,
): SourceFilter | false | undefined {
  const { _source: source, _source_excludes: excludes } = params;
  if (source === 'false') return false;
  if ((source ?? params._source_includes ?? excludes) === undefined) return undefined;
  const includes = params._source_includes ?? (source === 'true' ? '' : source);
  return { includes: includes ? includes.split(',') : [], excludes: excludes ? excludes.split(',') : [] };
}

/** A pattern that matches an object's path takes all that lies under it. */
const covers = (list: readonly string[], path: string) =>
  list.some((pattern) => matchesGlob(pattern, path) || matchesGlob(`${pattern}.*`, path));

/** False where it is plain that the filter keeps nothing at or under the path. */
export const mayKeep = ({ includes }: SourceFilter, path: string) =>
  includes.length === 0 ||
  covers(includes, path) ||
  includes.some((pattern) => pattern.includes('*') || pattern.startsWith(`${path}.`));

function filterValue(value: Json, path: string, filter: SourceFilter): Json | undefined {
  if (covers(filter.excludes, path)) return undefined;
  const isIncluded = filter.includes.length === 0 || covers(filter.includes, path);
  if (typeof value !== 'object' || value === null || (isIncluded && filter.excludes.length === 0)) {
    return isIncluded ? value : undefined;
  }
  const inner = isJsonObject(value)
    ? filterMembers(value, `${path}.`, filter)
    : value.flatMap((item) => filterItem(item, path, filter));
  return isIncluded || Object.keys(inner).length > 0 ? inner : undefined;
}

/** A list drops an object that has lost all its members, though an object would keep it. */
function filterItem(item: Json, path: string, filter: SourceFilter): Json[] {
  const kept = filterValue(item, path, filter);
  const isEmpty = (value: Json) => isJsonObject(value) && Object.keys(value).length === 0;
  return kept === undefined || (isEmpty(kept) && !isEmpty(item)) ? [] : [kept];
}

function filterMembers(object: JsonObject, prefix: string, filter: SourceFilter): JsonObject {
  const kept: JsonObject = {};
  for (const [key, value] of Object.entries(object)) {
    const filtered = value === undefined ? undefined : filterValue(value, prefix + key, filter);
    if (filtered !== undefined) setOwn(kept, key, filtered);
  }
  return kept;
}

/** `path` is that of the object, if it is a nested one. */
export function filterSource(source: JsonObject, filter: SourceFilter, path = ''): JsonObject {
  return filter.includes.length + filter.excludes.length === 0
    ? source
    : filterMembers(source, path && `${path}.`, filter);
}
