import { workerData } from 'node:worker_threads';
import { firstReaderTasks, firstWriterTasks } from '../api/first-tasks.ts';
import type { WorkerSetup } from '../api/host.ts';
import { loadImporter } from '../api/imports/tasks.ts';
import { serveDataDir } from '../indices/catalogue.ts';
import { setAllowance } from '../threads/budget.ts';
import { shareArena } from '../threads/cache.ts';
import { reportCollections } from '../threads/collections.ts';
import type { Birth } from '../threads/messages.ts';
import { serveTasks } from '../threads/serve.ts';
import { closeShortcuts } from '../threads/shortcuts.ts';

const {
  role,
  dataDir,
  arena,
  allowance,
  first,
  closedShortcuts = [],
} = (workerData as Birth<WorkerSetup>).shared;
const loadAll = async () => (await import('./repertoire.ts')).REPERTOIRES[role];

serveDataDir(dataDir);
shareArena(arena);
setAllowance(allowance);
closeShortcuts(closedShortcuts);
reportCollections();
serveTasks(role === 'writer' ? firstWriterTasks : firstReaderTasks, loadAll);
if (role === 'reader') void (first === 'import' ? loadImporter() : loadAll());
