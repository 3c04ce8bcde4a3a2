import { ENCODING_EXCEPTION } from '../../ingest/file/text.ts';
import { EngineError } from '../../protocol/errors.ts';
import type { Preview } from '../../protocol/imports.ts';
import { jsonBody, type RawCall } from '../endpoint.ts';
import type { Host } from '../host.ts';
import { eventStream, json } from '../responses.ts';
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
  return json(preview);
}

export function answerImport(host: Host, request: Request, call: RawCall): Response {
  const job = parseImport(jsonBody(call));
  return eventStream(host, request, (signal, send) =>
    runImport(host, job, signal, (progress) => send({ event: 'progress', ...progress })),
  );
}
