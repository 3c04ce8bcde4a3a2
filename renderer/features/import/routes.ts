import type { Sample, SampleFile } from '../../../engine/protocol/datasets.ts';
import type {
  FileHandle,
  ImportProgress,
  ImportReport,
  ImportRequest,
  Preview,
  PreviewRequest,
} from '../../../engine/protocol/imports.ts';
import { followImport } from '../../../engine/protocol/import-events.ts';
import { call, route, send } from '../../client/http.ts';

export const listSamples = () => call<Sample[]>('GET', '/_app/samples');
export const generateSample = (name: string) => call<SampleFile>('POST', route`/_app/samples/${name}`);

export const upload = (name: string, body: Blob, signal: AbortSignal) =>
  call<FileHandle>('POST', route`/_app/files?name=${name}`, { body, signal });

/** Frees the engine's copy. If that fails, the copy goes when the engine stops. */
export const release = ({ handle }: FileHandle) =>
  void call('DELETE', route`/_app/files/${handle}`).catch(() => {});

export const getPreview = (body: PreviewRequest, signal: AbortSignal) =>
  call<Preview>('POST', '/_app/preview', { body, signal });

export async function runImport(
  body: ImportRequest,
  signal: AbortSignal,
  onProgress: (progress: ImportProgress) => void,
): Promise<ImportReport> {
  return followImport(await send('POST', '/_app/imports', { body, cancel: signal }), onProgress);
}
