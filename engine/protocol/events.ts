import { EngineError, type ErrorBody } from './errors.ts';

/** The last line of an answer that reports its progress. */
export type Ending<Report> = { event: 'done'; report: Report } | ({ event: 'failed' } & ErrorBody);

/** Reads an answer of one event a line as it arrives, up to its report. A failure is thrown. */
export async function followEvents<Progress, Report>(
  response: Response,
  onProgress: (progress: Progress) => void,
): Promise<Report> {
  let partial = '';
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const lines = (partial + text).split('\n');
    partial = lines.pop() ?? '';
    for (const line of lines) {
      const event = JSON.parse(line) as Ending<Report>;
      if (event.event === 'done') return event.report;
      if (event.event === 'failed') throw EngineError.fromBody(event);
      onProgress(event);
    }
  }
  throw new EngineError(500, 'exception', 'the work ended without a report');
}
