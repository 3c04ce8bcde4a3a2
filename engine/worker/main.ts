import { workerData } from 'node:worker_threads';
import type { WorkerSetup } from '../api/host.ts';
import { readerChores, readerTasks, writerTasks } from '../api/tasks.ts';
import { serveDataDir } from '../indices/catalogue.ts';
import { findStoredScript } from '../indices/stored-scripts.ts';
import { lookUpTerms } from '../indices/terms-lookup.ts';
import { serveTermsLookups } from '../query/kinds/terms.ts';
import { serveStoredScripts } from '../script/compile.ts';
import { setAllowance } from '../threads/budget.ts';
import { shareArena } from '../threads/cache.ts';
import { reportCollections } from '../threads/collections.ts';
import type { Birth } from '../threads/messages.ts';
import { serveTasks } from '../threads/serve.ts';

const { role, dataDir, arena, allowance } = (workerData as Birth<WorkerSetup>).shared;

serveDataDir(dataDir);
serveStoredScripts(findStoredScript);
serveTermsLookups(lookUpTerms);
shareArena(arena);
setAllowance(allowance);
reportCollections();
if (role === 'writer') serveTasks(writerTasks);
else serveTasks(readerTasks, readerChores);
