import { checkComplete } from '../../cluster/completeness.ts';
import type { Connection } from '../../cluster/connection/connection.ts';
import type { Connections } from '../../cluster/connection/store.ts';
import { ask, failureOf, pathTo } from '../../cluster/endpoint.ts';
import { searchCluster } from '../../cluster/search.ts';
import { splitAddress } from '../../protocol/clusters.ts';
import { badRequest, EngineError } from '../../protocol/errors.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { modernizeSearch } from '../../protocol/legacy/search.ts';
import { modernizeUrl } from '../../protocol/legacy/url.ts';
import { readBody } from '../calls.ts';
import { jsonBody } from '../endpoint.ts';
import { json, respond } from '../responses.ts';

/** All that may follow an index's name. Whatever is not listed might write, and never leaves this computer. */
const READS: Partial<Record<string, RegExp>> = {
  GET: /^(?:|_search|_count|_field_caps|_validate\/query|_analyze|_mget|_mapping(?:\/field\/[^/]+)?|_settings|_segments|_stats(?:\/\w+)?|_(?:doc|source)\/[^/]+)$/,
  HEAD: /^(?:|_doc\/[^/]+)$/,
  POST: /^(?:_search|_count|_field_caps|_validate\/query|_analyze|_mget)$/,
};

export const readJson = async (request: Request) => jsonBody({ body: await readBody(request) });

/** Finds the connection that `connection:index` names. */
export async function locate(
  connections: Connections,
  name: string,
): Promise<{ endpoint: Connection; index: string }> {
  const { connection, index = '' } = splitAddress(name) ?? {};
  if (connection === undefined)
    throw badRequest(`[${name}] is not on a cluster; write it as connection:index`);
  // In place of an index, these would reach the cluster's own endpoints.
  if (/^(?:\.{0,2}$|_(?!all$))/.test(index)) throw badRequest(`[${index}] cannot name an index`);
  const indices = index
    .split(',')
    .map((one) => (one.startsWith(`${connection}:`) ? one.slice(connection.length + 1) : one));
  return { endpoint: await connections.get(connection), index: indices.join(',') };
}

/** A scroll's id gains the connection's name, by which its later pages find their way. */
function named(connection: Connection, page: JsonObject): JsonObject {
  return typeof page._scroll_id === 'string'
    ? { ...page, _scroll_id: `${connection.name}:${page._scroll_id}` }
    : page;
}

/** Passes a read of `/connection:index/...` to the cluster. No header of the caller's goes with it. */
export async function forward(
  connections: Connections,
  request: Request,
  signal: AbortSignal,
): Promise<Response> {
  const { method } = request;
  const { pathname, search, searchParams: parameters } = modernizeUrl(method, new URL(request.url));
  const [name, ...parts] = pathname.split('/').filter(Boolean);
  const rest = parts.join('/');
  const place = await locate(connections, decodeURIComponent(name));
  const { endpoint, index } = place;
  if (!READS[method]?.test(rest)) {
    const reason = `the connection to ${endpoint.name} only reads, so it refuses [${method} /${rest}]; only a push writes to a cluster`;
    throw new EngineError(403, 'security_exception', reason);
  }
  const given = await readJson(request);
  if (rest === '_search') {
    const page = await searchCluster(endpoint, { index, request: given, parameters, signal });
    return json(named(endpoint, page), { pretty: parameters.has('pretty') });
  }
  const body =
    Object.keys(given).length === 0 ? undefined : rest === '_count' ? modernizeSearch(given).value : given;
  const reply = await endpoint.send({
    method,
    path: pathTo(place, `${rest && '/'}${rest}${search}`),
    body,
    signal,
  });
  // A 404 without an error is an answer: the document is not there.
  if (reply.status >= 400 && (reply.status !== 404 || reply.body.includes('"error"')))
    throw failureOf(endpoint, reply);
  if (rest === '_count') checkComplete(endpoint, JSON.parse(reply.body.toString()) as object);
  const content = method === 'HEAD' ? null : new Uint8Array(reply.body);
  return respond({ status: reply.status, body: content, contentType: 'application/json' });
}

/** Continues or ends a scroll on a cluster. Gives nothing for a local one. */
export async function forwardScroll(
  connections: Connections,
  request: Request,
): Promise<Response | undefined> {
  const body = await readJson(request.clone()).catch((): JsonObject => ({}));
  const given = { ...Object.fromEntries(new URL(request.url).searchParams), ...body };
  const [id, ...others] = [given.scroll_id].flat();
  const address = typeof id === 'string' && others.length === 0 ? splitAddress(id) : undefined;
  if (!address || !(await connections.list()).some(({ name }) => name === address.connection))
    return undefined;
  const connection = await connections.get(address.connection);
  const ending = request.method === 'DELETE';
  const next = { scroll_id: address.index, scroll: ending ? undefined : given.scroll };
  const page = await ask(connection, {
    method: ending ? 'DELETE' : 'POST',
    path: '/_search/scroll',
    body: next,
  });
  checkComplete(connection, page);
  return json(named(connection, page));
}
