import { closeCatalogue } from '../indices/catalogue.ts';
import { closeIndexFiles } from '../segment/index-files.ts';
import { datasetEndpoints } from './endpoints/datasets.ts';
import { savedEndpoints } from './endpoints/saved.ts';

/** Lets go of one index's files, or of every file. */
function closeFiles(indexPath: string | undefined): void {
  closeIndexFiles(indexPath);
  if (indexPath === undefined) closeCatalogue();
}

/** What the reader threads run. The host imports only the types of this file, so that it starts quickly. */
export const readerTasks = { closeFiles, ...datasetEndpoints, ...savedEndpoints };

/** What one reader may ask the idle ones to help with. */
export const readerChores = {};

export const writerTasks = { closeFiles };

export type ReaderTasks = typeof readerTasks;
export type WriterTasks = typeof writerTasks;
