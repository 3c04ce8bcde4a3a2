import { wildcardPattern } from '../mapping/patterns.ts';
import { isJsonObject, setOwn, type Json, type JsonObject } from '../protocol/json.ts';
import type { HitOptions } from './options.ts';

/** Tests a field's path against names in which `*` stands for any text. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const names = new Set(patterns);
  const wild = patterns.filter((pattern) => pattern.includes('*')).map((pattern) => wildcardPattern(pattern.replaceAll(/[\\?]/g, '\\$&')));
  return (path) => names.has(path) || wild.some((pattern) => pattern.test(path));
}

/** Keeps the parts of a document that `_source` asks for. `path` is that of the object, if it is a nested one. */
export type SourceFilter = (source: JsonObject, path: string) => JsonObject;

export function sourceFilter(option: Exclude<HitOptions['_source'], false>): SourceFilter {
  const { includes = [], excludes = [] } = Array.isArray(option) ? { includes: option } : typeof option === 'object' ? option : {};
  if (includes.length + excludes.length === 0) return (source) => source;
  // A name covers all that lies under it, whether the document nests objects or writes the dots in its keys.
  const [isIncluded, isExcluded] = [includes, excludes].map((names) => pathMatcher(names.flatMap((name) => [name, `${name}.*`])));

  function filter(value: Json, path: string): Json | undefined {
    if (path !== '' && isExcluded(path)) return undefined;
    const wanted = includes.length === 0 || isIncluded(path);
    if (Array.isArray(value)) {
      const items = value.map((item) => filter(item, path)).filter((item) => item !== undefined);
      return items.length > 0 || (wanted && (value.length === 0 || includes.length > 0)) ? items : undefined;
    }
    if (!isJsonObject(value)) return wanted ? value : undefined;
    const kept: JsonObject = {};
    for (const [key, inner] of Object.entries(value)) {
      const own = filter(inner ?? null, path === '' ? key : `${path}.${key}`);
      if (own !== undefined) setOwn(kept, key, own);
    }
    return wanted || Object.keys(kept).length > 0 ? kept : undefined;
  }

  return (source, path) => (filter(source, path) as JsonObject | undefined) ?? {};
}
