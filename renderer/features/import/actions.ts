import { EngineError } from '../../../engine/protocol/errors.ts';
import {
  mappingThatKeeps,
  type FileHandle,
  type ImportOptions,
  type WidenedColumn,
} from '../../../engine/protocol/imports.ts';
import { openDataset } from '../datasets/openDataset.ts';
import { useDatasets } from '../datasets/store.ts';
import { announceImport } from './announceImport.tsx';
import { datasetNameOf, mergeOptions, unusedName } from './draft.ts';
import { generateSample, release, runImport, upload } from './routes.ts';
import { editDraft, useImports, type Draft } from './store.ts';

/** A larger upload would keep the preview waiting, so this much of it is sent first. */
const HEAD_BYTES = 8 * 2 ** 20;

/** Stops the draft's upload or its import. */
let running = new AbortController();

/** The last import, if it made text of a column. Its files are kept, so that it can be tried another way. */
let repeatable: Draft | undefined;

const datasetNames = () => useDatasets.getState().list.map(({ name }) => name);

function begin(chosen: Draft['chosen'], more?: Partial<Draft>): void {
  if (useImports.getState().draft?.progress) throw new Error('Another import is still running.');
  discardDraft();
  const index = unusedName(datasetNameOf(chosen[0].name), datasetNames());
  useImports.setState({
    draft: { chosen, index, mode: 'create', options: {}, ...more },
    reportOf: undefined,
  });
}

export function discardDraft(): void {
  cancelWork();
  const { draft } = useImports.getState();
  if (draft?.head) release(draft.head);
  if (draft?.files !== repeatable?.files) draft?.files?.forEach(release);
  useImports.setState({ draft: undefined });
}

export function cancelWork(): void {
  running.abort();
  running = new AbortController();
}

export function previewHandles(files: readonly FileHandle[], options: ImportOptions = {}): void {
  if (files.length > 0) begin(files, { files, options });
}

/** Electron reads the files where they are. A browser must upload them. */
export async function previewFiles(files: readonly File[]): Promise<void> {
  const { desktop } = window;
  if (desktop) return previewHandles(await Promise.all(files.map((file) => desktop.registerFile(file))));
  if (files.length === 0) return;
  begin(files.map(({ name, size }) => ({ name, bytes: size })));
  const { signal } = running;
  const [first] = files;
  const uploaded: FileHandle[] = [];
  try {
    if (first.size > HEAD_BYTES)
      editDraft({ head: await upload(first.name, first.slice(0, HEAD_BYTES), signal) });
    for (const file of files) uploaded.push(await upload(file.name, file, signal));
    editDraft({ files: uploaded });
  } catch (error) {
    uploaded.forEach(release);
    if (signal.aborted) return;
    discardDraft();
    throw error;
  }
}

/** Runs the draft and ends on a chart. A failure or a cancellation returns to the preview, with every choice kept. */
export async function importDraft(): Promise<void> {
  const { draft } = useImports.getState();
  if (!draft?.files || draft.progress) return;
  const { files, index, mode, options } = draft;
  const { signal } = running;
  editDraft({ progress: { bytes: 0, totalBytes: 0, rows: 0 } });
  const request = { files: files.map(({ handle }) => handle), index, mode, options };
  const report = await runImport(request, signal, (progress) => editDraft({ progress })).catch(
    (error: unknown) =>
      editDraft({
        progress: undefined,
        failure: signal.aborted ? undefined : EngineError.from(error).message,
      }),
  );
  if (!report) return;
  running = new AbortController();
  if (repeatable?.files !== files) repeatable?.files?.forEach(release);
  // After an append, importing the same files again would double their rows or replace the others.
  repeatable = report.widened.length > 0 && mode !== 'append' ? draft : undefined;
  announceImport(index, report);
  await openDataset(index).finally(discardDraft);
}

/** A sample needs no choices, so it goes straight to its chart. */
export async function openSample(name: string): Promise<void> {
  if (datasetNames().includes(name)) return openDataset(name);
  const { options, ...file } = await generateSample(name);
  previewHandles([file], options);
  await importDraft();
}

export const canImportAgain = (dataset: string) => repeatable?.index === dataset;

/** Opens the preview of the last import again, with the column held to the type that it nearly had. */
export function previewWithTypeKept(column: WidenedColumn): void {
  if (!repeatable) return;
  const { chosen, files, index, options } = repeatable;
  begin(chosen, {
    files,
    index,
    mode: 'replace',
    options: mergeOptions(options, { mapping: mappingThatKeeps(column) }),
  });
}
