import type { IncomingMessage } from 'node:http';
import { badRequest } from '../../protocol/errors.ts';

const READS = [
  '_search(/scroll(/[^/]+)?|/template)?',
  '_msearch(/template)?',
  '_count',
  '_mget',
  '_field_caps',
  '_terms_enum',
  '_analyze',
  '_validate/query',
  '_explain/[^/]+',
  '_render/template(/[^/]+)?',
  '_scripts/painless/_execute',
];

/** An index and an old mapping type may come first. Neither starts with `_`, so `/logs/_doc/_count` is no read. */
const READ = new RegExp(`^(/(_all|[^/_%][^/]*|%(?!5f)[^/]+)){0,2}/(${READS.join('|')})/?$`, 'i');

/**
 * Elasticsearch takes a body with GET, and a `Request` cannot carry one. So the method becomes POST, but only on
 * the routes where POST means the same: a read never turns into a write.
 */
export function carryBodyOfGet(request: IncomingMessage): void {
  const { method, headers, url = '' } = request;
  if (method !== 'GET' || !(Number(headers['content-length']) > 0 || headers['transfer-encoding'])) return;
  const { pathname } = new URL(`http://localhost${url}`);
  if (!READ.test(pathname)) throw badRequest(`request [GET ${pathname}] does not support having a body`);
  request.method = 'POST';
}
