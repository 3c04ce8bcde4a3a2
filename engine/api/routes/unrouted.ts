import type { Hono, HonoRequest } from 'hono';
import { checkName } from '../../indices/valid-names.ts';
import { badRequest, EngineError } from '../../protocol/errors.ts';
import { failure } from '../responses.ts';

const METHODS = ['GET', 'POST', 'PUT', 'DELETE'];

/** Answers a request that no route takes: a 405 if its path takes other methods, and otherwise a 400. */
export function unrouted({ router }: Hono, { method, path }: HonoRequest): Response {
  const allowed = METHODS.filter((other) => router.match(other, path)[0].length > 0);
  const request = `uri [${path}] and method [${method}]`;
  if (allowed.length === 0) {
    if (method === 'PUT' && path.lastIndexOf('/') === 0) checkName('index', path.slice(1));
    throw badRequest(`no handler found for ${request}`);
  }
  if (allowed.includes('GET')) allowed.push('HEAD');
  const reason = `incorrect HTTP method for ${request}, allowed: [${allowed.join(', ')}]`;
  const response = failure(new EngineError(405, 'method_not_allowed_exception', reason));
  response.headers.set('allow', allowed.join(','));
  return response;
}
