import { constants } from 'node:os';
import type { Engine, EngineOptions } from '../api/engine.ts';
import { EngineError, type ErrorBody } from '../protocol/errors.ts';

/** The options that every command takes. */
export interface SessionOptions {
  readonly dataDir: string;
}

/** An engine that is open for the length of one command. */
export interface Session {
  readonly engine: Engine;
  /** Aborts at Ctrl-C. */
  readonly interrupted: AbortSignal;
  /** Calls the handler. An error response is thrown, and Ctrl-C cancels the request. */
  readonly send: (method: string, path: string, body?: RequestInit['body']) => Promise<Response>;
}

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Opens the engine for `work` and closes it afterwards. A second Ctrl-C ends the process at once. */
export async function withSession(
  { dataDir, first }: Pick<EngineOptions, 'dataDir' | 'first'>,
  work: (session: Session) => Promise<void>,
): Promise<void> {
  const { openEngine } = await import('../api/engine.ts');
  const engine = openEngine({ dataDir, first });
  const interruption = new AbortController();
  const interrupt = (signal: NodeJS.Signals) => interruption.abort(signal);
  for (const signal of SIGNALS) process.once(signal, interrupt);
  const interrupted = interruption.signal;
  try {
    await work({ engine, interrupted, send: sender(engine, interrupted) });
  } catch (cause) {
    if (!interrupted.aborted) throw cause;
    process.exitCode = 128 + constants.signals[interrupted.reason as NodeJS.Signals];
    throw new Error('cancelled', { cause });
  } finally {
    await engine.close();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

function sender(engine: Engine, interrupted: AbortSignal): Session['send'] {
  const call = (path: string, init: RequestInit) =>
    engine.fetch(new Request(`http://localhost${path}`, init));
  const id = `cli-${process.pid}`;
  interrupted.addEventListener('abort', () => void call(`/_app/requests/${id}`, { method: 'DELETE' }));
  return async (method, path, body) => {
    interrupted.throwIfAborted();
    const headers = { 'content-type': 'application/json', 'x-opaque-id': id };
    const response = await call(path, { method, headers, body, duplex: 'half' });
    if (!response.ok) throw EngineError.fromBody((await response.json()) as ErrorBody);
    return response;
  };
}
