import { ENCODING_EXCEPTION } from '../../ingest/file/text.ts';
import { EngineError } from '../../protocol/errors.ts';
import type { ImportEvent, Preview } from '../../protocol/imports.ts';
import { stringifyJson } from '../../protocol/json.ts';
import { cancellation } from '../../threads/cancel.ts';
import { jsonBody, type RawCall } from '../endpoint.ts';
import type { Host } from '../host.ts';
import { parseImport, parsePreview } from './options.ts';
import { runImport } from './run.ts';
import { openText } from './texts.ts';

/** How much of a compressed or converted file a preview unpacks. */
const PREVIEW_COPY_BYTES = 4 * 2 ** 20;

export async function answerPreview(host: Host, request: Request, call: RawCall): Promise<Response> {
  const { file, options } = parsePreview(jsonBody(call));
  const preview = await host.cancellable(request, async (signal): Promise<Preview> => {
    try {
      await using opened = await openText(host.files, file, options.encoding, {
        most: PREVIEW_COPY_BYTES,
        partial: true,
        signal,
      });
      const found = await host.readers.run('previewText', { text: opened.text, options }, { signal });
      return { ...found, options: { ...found.options, encoding: opened.encoding } };
    } catch (error) {
      if (!(error instanceof EngineError) || error.type !== ENCODING_EXCEPTION) throw error;
      const message = `${error.message.slice(0, error.message.lastIndexOf(';'))}. Which encoding is it in?`;
      return { options, columns: [], rows: [], questions: [{ option: 'encoding', message }], offers: [] };
    }
  });
  return new Response(stringifyJson(preview), { headers: { 'content-type': 'application/json' } });
}

/** Answers with one event a line. A caller that stops listening cancels the import. */
export function answerImport(host: Host, request: Request, call: RawCall): Response {
  const job = parseImport(jsonBody(call));
  const listener = new AbortController();
  const events = new ReadableStream<Uint8Array>({
    start(stream) {
      const send = (event: ImportEvent) =>
        listener.signal.aborted || stream.enqueue(Buffer.from(`${stringifyJson(event)}\n`));
      void host.cancellable(request, async (caller) => {
        const signal = AbortSignal.any([caller, listener.signal]);
        try {
          const report = await runImport(host, job, signal, (progress) =>
            send({ event: 'progress', ...progress }),
          );
          send({ event: 'done', report });
        } catch (error) {
          send({ event: 'failed', ...(signal.aborted ? cancellation() : EngineError.from(error)).toBody() });
        }
        if (!listener.signal.aborted) stream.close();
      });
    },
    cancel: () => listener.abort(),
  });
  return new Response(events, { headers: { 'content-type': 'application/x-ndjson' } });
}
