import { EngineError } from '../protocol/errors.ts';
import type { Ending } from '../protocol/events.ts';
import { stringifyJson } from '../protocol/json.ts';
import { cancellation } from '../threads/cancel.ts';
import type { Reply } from './endpoint.ts';

/** The official clients refuse a server that does not name this product. */
const EVERY_ANSWER = { 'x-elastic-product': 'Elasticsearch', 'x-content-type-options': 'nosniff' };

type Content = ConstructorParameters<typeof Response>[0];

export function respond({ status, body, contentType }: Omit<Reply, 'body'> & { body: Content }): Response {
  return new Response(body, { status, headers: { 'content-type': contentType, ...EVERY_ANSWER } });
}

export const json = (content: unknown, { status = 200, pretty = false } = {}) =>
  respond({ status, body: stringifyJson(content, pretty ? 2 : undefined), contentType: 'application/json' });

export function failure(error: unknown): Response {
  const body = EngineError.from(error).toBody();
  return json(body, { status: body.status });
}

/** What the routes need of the thread that hosts them in order to stop long work. */
export interface Canceller {
  cancellable<Result>(request: Request, work: (signal: AbortSignal) => Promise<Result>): Promise<Result>;
}

/** Answers with one event a line, as the work goes. A caller that stops listening cancels it. */
export function eventStream<Progress extends { readonly event: string }, Report>(
  host: Canceller,
  request: Request,
  work: (signal: AbortSignal, onProgress: (progress: Progress) => void) => Promise<Report>,
): Response {
  const listener = new AbortController();
  let isOpen = true;
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      const send = (event: Progress | Ending<Report>) =>
        isOpen && stream.enqueue(Buffer.from(`${stringifyJson(event)}\n`));
      void host.cancellable(request, async (caller) => {
        const signal = AbortSignal.any([caller, listener.signal]);
        try {
          send({ event: 'done', report: await work(signal, send) });
        } catch (error) {
          send({ event: 'failed', ...(signal.aborted ? cancellation() : EngineError.from(error)).toBody() });
        }
        if (isOpen) stream.close();
        isOpen = false;
      });
    },
    cancel() {
      isOpen = false;
      listener.abort();
    },
  });
  return respond({ status: 200, body, contentType: 'application/x-ndjson' });
}
