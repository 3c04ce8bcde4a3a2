import { findDoubts, FLAGS } from '../../ingest/load/doubts.ts';
import { Ledger, type Input } from '../../ingest/load/ledger.ts';
import { describeChanges, makeReport } from '../../ingest/load/report.ts';
import { revisedInputs, withoutIds } from '../../ingest/load/revisions.ts';
import { chunkSizes, cutIntoChunks, load, reloadStale, type Crew } from '../../ingest/load/schedule.ts';
import { finalOutline, givenOutline, withoutAliases, withoutInferred } from '../../ingest/load/schema.ts';
import { EMPTY_OUTLINE } from '../../mapping/outline.ts';
import { badRequest } from '../../protocol/errors.ts';
import type { ImportProgress, ImportReport, ImportRequest } from '../../protocol/imports.ts';
import { cancellation } from '../../threads/cancel.ts';
import type { Host } from '../host.ts';
import { liveIndex, newIndex, type Destination } from './destination.ts';
import type { Existing } from './tasks.ts';
import { openText } from './texts.ts';

interface Job extends Required<ImportRequest> {
  readonly host: Host;
  readonly existing: Existing | undefined;
  readonly signal: AbortSignal;
  readonly onProgress: (progress: ImportProgress) => void;
}

function refuseEmpty({ inputs, loaded, skipped, skippedLines }: Ledger): void {
  if (loaded > 0) return;
  const names = inputs.map(({ text }) => text.name).join(', ');
  if (skipped === 0) throw badRequest(`${names}: there are no rows, so there is nothing to import`);
  const [{ file, line, reason }] = skippedLines;
  throw badRequest(
    `there is nothing to import, since every row was skipped; ${file}, line ${line}: ${reason}`,
  );
}

function refuseAmbiguous(ledger: Ledger): void {
  const { questions } = findDoubts(ledger);
  if (questions.length === 0) return;
  throw badRequest(
    questions
      .map(({ option, message }) => `${message}; choose in the preview, or give ${FLAGS[option]}`)
      .join('\n'),
  );
}

/** Reads the inputs and publishes them. If they must be read otherwise, it returns them revised instead. */
async function attempt(
  job: Job,
  inputs: readonly Input[],
  destination: Destination,
): Promise<ImportReport | Input[]> {
  const { host, mode, options, existing, signal } = job;
  const { settings, outline: before } = existing?.definition ?? { settings: {}, outline: EMPTY_OUTLINE };
  const given = givenOutline(inputs, mode === 'append' ? before : withoutInferred(before), options);
  const definition = { settings, outline: withoutAliases(given) };
  const ledger = new Ledger(inputs);
  const chunks = cutIntoChunks(inputs, host.readers.size, chunkSizes(host.readers.size, host.allowance));
  const totalBytes = chunks.reduce((sum, { start, end }) => sum + end - start, 0);
  let bytes = 0;
  const crew: Crew = {
    threads: host.readers.size,
    read: (chunk, knowledge) =>
      host.readers.run('readChunk', { ...chunk, ...knowledge, options, definition }, { signal }),
    put: destination.put,
    advance: (more) => job.onProgress({ bytes: (bytes += more), totalBytes, rows: ledger.loaded }),
  };
  await load(ledger, chunks, crew);
  refuseEmpty(ledger);
  await reloadStale(ledger, crew);

  const revised = revisedInputs(ledger, options);
  if (revised) return revised;
  refuseAmbiguous(ledger);
  const outline = finalOutline(ledger, given);
  const report = makeReport(ledger, options, existing?.definition ? describeChanges(before, outline) : []);
  if (signal.aborted) throw cancellation();
  await destination.publish({ settings, outline }, report);
  return report;
}

export async function runImport(
  host: Host,
  request: Required<ImportRequest>,
  outer: AbortSignal,
  onProgress: Job['onProgress'],
): Promise<ImportReport> {
  const { files, index, mode, options } = request;
  await using cleanUp = new AsyncDisposableStack();
  // A failure stops the chunks that are still being read.
  const stopper = new AbortController();
  const signal = AbortSignal.any([outer, stopper.signal]);
  host.writer.start();
  const existing = await host.readers.run('findExisting', { index, mode }, { signal });
  const inputs: Input[] = [];
  for (const handle of files) {
    const totalBytes = host.files.resolve(handle).bytes;
    const onRead = (bytes: number) => onProgress({ bytes, totalBytes, rows: 0 });
    const { text } = cleanUp.use(await openText(host.files, handle, options.encoding, { signal, onRead }));
    inputs.push({ text, layout: await host.readers.run('sniffText', { text, options }, { signal }) });
  }
  cleanUp.defer(() => stopper.abort());
  const job = { ...request, host, existing, signal, onProgress };
  const withDestination =
    mode === 'append' ? liveIndex(host, existing!.index) : newIndex(host, index, mode === 'replace');

  let outcome: ImportReport | Input[] =
    mode === 'append'
      ? inputs.map((input) => withoutIds(input, 'an append never replaces a document'))
      : inputs;
  while (Array.isArray(outcome)) {
    const remaining: Input[] = outcome;
    outcome = await withDestination((destination) => attempt(job, remaining, destination));
  }
  return outcome;
}
