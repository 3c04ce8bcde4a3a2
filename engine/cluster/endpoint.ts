import { EngineError, type RequestPath } from '../protocol/errors.ts';
import { parseJson, stringifyJson, type JsonObject } from '../protocol/json.ts';

export interface Call {
  readonly method: string;
  /** With its query string, already escaped. */
  readonly path: string;
  /** Bytes are lines of JSON. */
  readonly body?: JsonObject | Uint8Array<ArrayBuffer>;
  readonly signal?: AbortSignal;
}

export interface Reply {
  readonly status: number;
  readonly body: Buffer;
}

/** Something that answers Elasticsearch's REST API: a cluster, or the local engine. */
export interface Endpoint {
  /** How messages name it. */
  readonly name: string;
  /** Whether it is our own engine, whose errors need no introduction. */
  readonly isLocal?: boolean;
  /** Rejects only when no answer came. */
  send(call: Call): Promise<Reply>;
}

/** An index, and where it is. */
export interface Located {
  readonly endpoint: Endpoint;
  readonly index: string;
}

export const pathTo = ({ index }: Located, rest = '') => `/${encodeURIComponent(index)}${rest}`;

export function encodeBody(body: Call['body']) {
  if (body instanceof Uint8Array) return { type: 'application/x-ndjson', bytes: body };
  return body && { type: 'application/json', bytes: Buffer.from(stringifyJson(body)) };
}

export function localEndpoint(fetch: (request: Request) => Promise<Response>): Endpoint {
  return {
    name: 'this computer',
    isLocal: true,
    async send({ method, path, body, signal }) {
      signal?.throwIfAborted();
      const encoded = encodeBody(body);
      const headers = encoded && { 'content-type': encoded.type };
      const request = new Request(`http://localhost${path}`, {
        method,
        headers,
        body: encoded?.bytes,
        signal,
      });
      const response = await fetch(request);
      return { status: response.status, body: Buffer.from(await response.arrayBuffer()) };
    },
  };
}

/** An error as a server writes it. */
export interface ServerError {
  readonly type?: string;
  readonly reason?: string | null;
  readonly path?: RequestPath;
  readonly caused_by?: ServerError;
  readonly root_cause?: readonly ServerError[];
}

/** The reason and its causes. A search's own reason is only ever "all shards failed", so the root's is used. */
export function reasonOf(error: ServerError): string {
  const reasons = new Set<string>();
  const top = error.type === 'search_phase_execution_exception' ? (error.root_cause?.[0] ?? error) : error;
  for (let cause: ServerError | undefined = top; cause; cause = cause.caused_by) {
    if (cause.reason) reasons.add(cause.reason);
  }
  return [...reasons].join(': ') || (error.type ?? 'no reason was given');
}

function errorIn({ body }: Reply): ServerError | undefined {
  try {
    const { error } = JSON.parse(body.toString()) as { error?: ServerError | string };
    return typeof error === 'string' ? { reason: error } : error;
  } catch {
    return undefined;
  }
}

export function failureOf({ name, isLocal }: Endpoint, reply: Reply): EngineError {
  const { status } = reply;
  const error = errorIn(reply);
  const detail = error ? `: ${reasonOf(error)}` : '';
  const fail = (type: string, reason: string) => new EngineError(status, type, reason, { path: error?.path });
  if (isLocal && error?.type) return fail(error.type, reasonOf(error));
  switch (status) {
    case 401:
      return fail(
        'security_exception',
        `${name} did not accept the sign-in (401); check the password or API key`,
      );
    case 403:
      return fail('security_exception', `${name} does not permit this (403)${detail}`);
    case 429:
      return fail('rejected_execution_exception', `${name} is too busy (429)${detail}`);
    default:
      return fail(error?.type ?? 'exception', `${name} answered ${status}${detail}`);
  }
}

/** The body of a successful answer. */
export async function askBytes(endpoint: Endpoint, call: Call): Promise<Buffer> {
  const reply = await endpoint.send(call);
  if (reply.status >= 300) throw failureOf(endpoint, reply);
  return reply.body;
}

export async function ask<Answer = JsonObject>(endpoint: Endpoint, call: Call): Promise<Answer> {
  const text = (await askBytes(endpoint, call)).toString();
  try {
    return parseJson(text) as Answer;
  } catch (cause) {
    throw notACluster(endpoint, cause);
  }
}

export function notACluster({ name }: Endpoint, cause?: unknown): EngineError {
  const reason = `${name} does not answer as Elasticsearch or OpenSearch does; give the address of the cluster itself, not of Kibana or of an index`;
  return new EngineError(502, 'illegal_state_exception', reason, { cause });
}
