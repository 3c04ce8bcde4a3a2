import type { TransferEvent, TransferProgress, TransferReport } from '../../protocol/clusters.ts';
import { badRequest, EngineError } from '../../protocol/errors.ts';
import { isJsonObject, parseJson, stringifyJson, type JsonObject } from '../../protocol/json.ts';
import { checkLimit } from '../../protocol/limits.ts';

export async function readBody(request: Pick<Request, 'headers' | 'text'>): Promise<JsonObject> {
  checkLimit('requestBytes', Number(request.headers.get('content-length') ?? 0));
  const body = parseJson((await request.text()).trim() || '{}');
  if (!isJsonObject(body)) throw badRequest('the body must be a JSON object', [], 'parsing_exception');
  return body;
}

export function answer(content: unknown, { status = 200, pretty = false } = {}): Response {
  const headers = { 'content-type': 'application/json', 'x-elastic-product': 'Elasticsearch' };
  return new Response(stringifyJson(content, pretty ? 2 : undefined), { status, headers });
}

type Transfer = (
  onProgress: (progress: TransferProgress) => void,
  abandoned: AbortSignal,
) => Promise<TransferReport>;

/** Answers with one event a line, as the transfer goes. */
export function streamTransfer(transfer: Transfer): Response {
  const abandoned = new AbortController();
  const events = new ReadableStream<Uint8Array>({
    start(stream) {
      const emit = (event: TransferEvent) => {
        if (abandoned.signal.aborted) return;
        stream.enqueue(Buffer.from(`${JSON.stringify(event)}\n`));
        if (event.event === 'done' || event.event === 'failed') stream.close();
      };
      transfer(emit, abandoned.signal).then(
        (report) => emit({ event: 'done', report }),
        (error: unknown) => emit({ event: 'failed', ...EngineError.from(error).toBody() }),
      );
    },
    cancel: () => abandoned.abort(),
  });
  return new Response(events, { headers: { 'content-type': 'application/x-ndjson' } });
}
