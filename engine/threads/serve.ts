import { parentPort, workerData } from 'node:worker_threads';
import { withBudget } from './budget.ts';
import { pinning } from './cache.ts';
import { watch } from './cancel.ts';
import { failureOf, type Birth, type Outcome, type Tasks, type ToWorker } from './messages.ts';
import { meetPeer } from './team.ts';

/** All that a worker can do. `chores` are what the other workers may ask it to help with. */
export interface Repertoire {
  readonly tasks: Tasks;
  readonly chores?: Tasks;
}

/** Runs the pool's tasks on this worker. `loadAll` is called once something is asked for that is not among `first`. */
export function serveTasks(
  first: Tasks,
  loadAll = async (): Promise<Repertoire> => ({ tasks: first }),
): void {
  const birth = workerData as Birth;
  let loading: Promise<Repertoire> | undefined;
  const all = () => (loading ??= loadAll());
  const chores = async () => (await all()).chores ?? {};

  async function run(task: string, input: unknown): Promise<void> {
    const tasks = task in first ? first : (await all()).tasks;
    watch({ statuses: birth.statuses, slot: birth.slot, deadline: Infinity });
    try {
      const output = await withBudget(() => pinning(() => tasks[task](input as never)));
      // Copied, not moved: at a thread's first move, V8 throws away all its optimised code that reads a typed array,
      // and from then on compiles in a check that the array is still there.
      parentPort?.postMessage({ output } satisfies Outcome);
    } catch (error) {
      parentPort?.postMessage(failureOf(error));
    } finally {
      watch(undefined);
    }
  }

  parentPort?.on('message', (message: ToWorker) => {
    if ('peer' in message) meetPeer(birth, message.peer, message.port, chores);
    else void run(message.task, message.input);
  });
}
