import { closeCatalogue } from '../indices/catalogue.ts';
import { removeIndexFiles, tidyFolder } from '../indices/leftovers.ts';
import { closeWritable } from '../indices/writable.ts';
import { closeIndexFiles } from '../segment/index-files.ts';
import { importReads, importWrites } from './imports/tasks.ts';

/** Lets go of one index's files, or of every file. */
function closeFiles(indexPath: string | undefined): void {
  closeIndexFiles(indexPath);
  closeWritable(indexPath);
  if (indexPath === undefined) closeCatalogue();
}

/** What a reader can run before it has loaded the code that searches, which is most of the engine. */
export const firstReaderTasks = {
  closeFiles,
  tidyFolder: (_nothing: undefined) => tidyFolder(),
  ...importReads,
};

/** Likewise for the writer. With these, an import builds a new index. */
export const firstWriterTasks = { closeFiles, removeIndexFiles, ...importWrites };
