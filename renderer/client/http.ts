import { EngineError, type ErrorBody } from '../../engine/protocol/errors.ts';
import { parseJson, stringifyJson } from '../../engine/protocol/json.ts';

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

export interface CallOptions {
  /** A string or a blob goes as it is, and anything else as JSON. */
  readonly body?: unknown;
  /** Stops the engine's work, as well as the wait for it. */
  readonly signal?: AbortSignal;
  /** Stops the engine's work and still waits for its answer, which says whether it stopped in time. */
  readonly cancel?: AbortSignal;
  /** Lets a small request outlive the page. */
  readonly keepalive?: boolean;
}

/** A path whose variable parts are escaped: route`/${index}/_search`. */
export function route(fixed: TemplateStringsArray, ...parts: string[]): string {
  return String.raw(fixed, ...parts.map(encodeURIComponent));
}

/** Calls the engine and returns its response unread. Any failure but a cancellation is an `EngineError`. */
export async function send(method: Method, path: string, options: CallOptions = {}): Promise<Response> {
  const { body, signal, cancel = signal, keepalive } = options;
  const headers = new Headers();
  if (body !== undefined && !(body instanceof Blob)) headers.set('Content-Type', 'application/json');
  if (cancel) headers.set('X-Opaque-Id', cancellableId(cancel));
  const response = await fetch(path, { method, headers, body: encode(body), signal, keepalive }).catch(
    (cause: unknown) => {
      signal?.throwIfAborted();
      const reason = 'Aggscope’s engine does not answer. Check that it is still running.';
      throw new EngineError(503, 'connect_exception', reason, { cause });
    },
  );
  if (!response.ok) throw await failureOf(response);
  return response;
}

/** Calls the engine and parses its answer, keeping every digit. */
export async function call<Answer>(method: Method, path: string, options: CallOptions = {}): Promise<Answer> {
  // The signal that `send` sees ends with this call, so a finished request is never cancelled.
  const running = new AbortController();
  const stop = () => running.abort();
  options.signal?.throwIfAborted();
  options.signal?.addEventListener('abort', stop);
  try {
    const response = await send(method, path, { ...options, signal: options.signal && running.signal });
    return parseJson((await response.text()) || 'null') as Answer;
  } finally {
    options.signal?.removeEventListener('abort', stop);
  }
}

function encode(body: unknown): BodyInit | undefined {
  return body === undefined || typeof body === 'string' || body instanceof Blob ? body : stringifyJson(body);
}

/** Under Electron's `app://`, dropping a request does not reach the engine, so it is cancelled by name. */
function cancellableId(signal: AbortSignal): string {
  const id = crypto.randomUUID();
  const cancel = () => void fetch(route`/_app/requests/${id}`, { method: 'DELETE' }).catch(() => {});
  signal.addEventListener('abort', cancel, { once: true });
  return id;
}

async function failureOf(response: Response): Promise<EngineError> {
  const body = (await response.json().catch(() => undefined)) as Partial<ErrorBody> | undefined;
  if (body?.error?.reason) return EngineError.fromBody({ error: body.error, status: response.status });
  return new EngineError(response.status, 'exception', `The engine answered with status ${response.status}.`);
}
