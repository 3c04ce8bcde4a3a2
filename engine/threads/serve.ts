import { parentPort, workerData } from 'node:worker_threads';
import { withBudget } from './budget.ts';
import { pinning } from './cache.ts';
import { watch } from './cancel.ts';
import {
  failureOf,
  movableBuffers,
  type Birth,
  type Outcome,
  type Tasks,
  type ToWorker,
} from './messages.ts';
import { meetPeer } from './team.ts';

/** Runs the pool's tasks on this worker. `chores` are what the other workers may ask it to help with. */
export function serveTasks(tasks: Tasks, chores: Tasks = {}): void {
  const birth = workerData as Birth;

  async function run(task: string, input: unknown): Promise<void> {
    watch({ statuses: birth.statuses, slot: birth.slot, deadline: Infinity });
    try {
      const output = await withBudget(() => pinning(() => tasks[task](input as never)));
      parentPort?.postMessage({ output } satisfies Outcome, [...movableBuffers(output)]);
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
