import type { WorkerSetup } from '../api/host.ts';
import { readerChores, readerTasks, writerTasks } from '../api/tasks.ts';
import { findStoredScript } from '../indices/stored-scripts.ts';
import { lookUpTerms } from '../indices/terms-lookup.ts';
import { serveTermsLookups } from '../query/kinds/terms.ts';
import { serveStoredScripts } from '../script/compile.ts';
import type { Repertoire } from '../threads/serve.ts';

serveStoredScripts(findStoredScript);
serveTermsLookups(lookUpTerms);

export const REPERTOIRES: Record<WorkerSetup['role'], Repertoire> = {
  reader: { tasks: readerTasks, chores: readerChores },
  writer: { tasks: writerTasks },
};
