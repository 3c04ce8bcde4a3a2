import type { JsonObject } from '../json.ts';

/** Endpoints that once took `/index/type/` before them. */
const INDEX_ENDPOINTS = new Set([
  '_bulk',
  '_count',
  '_delete_by_query',
  '_mapping',
  '_mget',
  '_msearch',
  '_search',
  '_update_by_query',
  '_validate',
]);
const DOCUMENT_ENDPOINTS = new Set(['_create', '_explain', '_source', '_termvectors', '_update']);
const RENAMED_ENDPOINTS = new Map([
  ['_optimize', '_forcemerge'],
  ['_mappings', '_mapping'],
]);

/** `POST /logs/search` lacks an underscore. Read as a type, it would store the search as a document. */
const isMistypedEndpoint = (name: string) =>
  INDEX_ENDPOINTS.has(`_${name}`) || ['refresh', 'flush', 'forcemerge', 'analyze', 'settings'].includes(name);

function withoutType(method: string, parts: readonly string[]): readonly string[] {
  const [index, type, third, ...rest] = parts;
  if (type === undefined || (index.startsWith('_') && index !== '_all')) return parts;
  const endpoint = RENAMED_ENDPOINTS.get(type) ?? type;
  if (endpoint === '_mapping' && third !== undefined && third !== 'field') return [index, endpoint, ...rest];
  if (type.startsWith('_') && type !== '_doc') return parts.with(1, endpoint);
  if (isMistypedEndpoint(type)) return parts;
  if (third === undefined) return method === 'POST' ? [index, '_doc'] : parts;
  if (INDEX_ENDPOINTS.has(third)) return [index, third, ...rest];
  if (rest.length === 1 && DOCUMENT_ENDPOINTS.has(rest[0])) return [index, rest[0], third];
  // Under a made-up type, an id with an underscore is a mistyped endpoint.
  return rest.length === 0 && !third.startsWith('_') ? [index, '_doc', third] : parts;
}

const RENAMED_PARAMETERS = [
  ['_source_include', '_source_includes'],
  ['_source_exclude', '_source_excludes'],
  ['fielddata_fields', 'docvalue_fields'],
];
const OBSOLETE_PARAMETERS = [
  'include_type_name',
  'consistency',
  'replication',
  'update_all_types',
  'ignore_conflicts',
];

const OLD_SEARCH_TYPES = ['count', 'scan', 'query_and_fetch', 'dfs_query_and_fetch'];

function modernizeParameters(parameters: URLSearchParams): void {
  for (const name of OBSOLETE_PARAMETERS) parameters.delete(name);
  for (const [old, name] of RENAMED_PARAMETERS) {
    const value = parameters.get(old);
    if (value === null || parameters.has(name)) continue;
    parameters.delete(old);
    parameters.set(name, value);
  }
  parameters.delete('df', '_all');
  if (parameters.has('search_type', 'count')) parameters.set('size', '0');
  if (parameters.has('search_type', 'scan')) parameters.set('sort', '_doc');
  for (const type of OLD_SEARCH_TYPES) parameters.delete('search_type', type);
}

/** Today's form of a header line of `_msearch`, with the options of the body that it once stood for. */
export function modernizeSearchHeader({ type: _type, types: _types, indices, ...given }: JsonObject) {
  const { search_type: type, ...others } = given;
  const header: JsonObject = OLD_SEARCH_TYPES.some((old) => old === type) ? others : given;
  if (indices !== undefined) header.index ??= indices;
  return { header, overrides: type === 'count' ? { size: 0 } : {} };
}

/** Today's form of a request's address. One that needs no change is returned itself. */
export function modernizeUrl(method: string, url: URL): URL {
  if (url.pathname.startsWith('/_app/')) return url;
  const parts = url.pathname.split('/').filter(Boolean);
  const path = withoutType(method, parts).join('/');
  const parameters = new URLSearchParams(url.search);
  const query = parameters.toString();
  modernizeParameters(parameters);
  if (path === parts.join('/') && query === parameters.toString()) return url;
  const modern = new URL(url);
  modern.pathname = `/${path}`;
  modern.search = parameters.toString();
  return modern;
}
