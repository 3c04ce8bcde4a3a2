import { Progress, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { fullNumber, plural } from '../../../../engine/charts/format/numbers.ts';
import {
  droppedWarning,
  exportDocuments,
  type Call,
  type DocumentFormat,
  type ExportedPage,
} from '../../../../engine/charts/table/documents.ts';
import { BYTE_ORDER_MARK } from '../../../../engine/charts/table/files.ts';
import type { JsonObject } from '../../../../engine/protocol/json.ts';
import { download } from '../../../client/files.ts';
import { call } from '../../../client/http.ts';
import { getDataset } from '../../../client/routes.ts';
import { notify } from '../../../ui/notices.ts';
import { fileName } from './names.ts';

const send: Call = (method, path, body) => call(method, path, { body });

function progressOf({ done, total }: Pick<ExportedPage, 'done' | 'total'>) {
  return (
    <>
      <Progress value={total && (100 * done) / total} my={6} aria-label="Exported" />
      <Text inherit>
        {fullNumber(done)} of {plural(total, 'document')}
      </Text>
    </>
  );
}

/** Saves every document that a request matches. Nothing is written until all of them have been read. */
export async function saveDocuments(
  dataset: string,
  request: JsonObject,
  format: DocumentFormat,
): Promise<void> {
  const cancel = new AbortController();
  const id = notifications.show({
    title: 'Exporting documents',
    message: progressOf({ done: 0, total: 0 }),
    autoClose: false,
    closeButtonProps: { 'aria-label': 'Cancel the export' },
    onClose: () => cancel.abort(),
  });
  // The browser keeps blobs outside the page's memory, and on disk once they are large.
  const parts: BlobPart[] = format === 'csv' ? [BYTE_ORDER_MARK] : [];
  try {
    for await (const { text, done, total, dropped } of exportDocuments(
      send,
      await getDataset(dataset),
      request,
      format,
    )) {
      if (cancel.signal.aborted) return;
      parts.push(new Blob([text]));
      notifications.update({ id, message: progressOf({ done, total }) });
      if (text === '' && dropped.size > 0) notify(droppedWarning(dropped));
    }
    download(fileName(dataset, format), new Blob(parts));
  } finally {
    notifications.hide(id);
  }
}
