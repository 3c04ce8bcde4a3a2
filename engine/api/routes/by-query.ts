import { setTimeout as sleep } from 'node:timers/promises';
import { Hono, type Context } from 'hono';
import type { Treatment } from '../../indices/by-query.ts';
import type { ListedIndex } from '../../indices/catalogue.ts';
import { EngineError } from '../../protocol/errors.ts';
import { rawCall } from '../calls.ts';
import { Outcome, toReply } from '../endpoint.ts';
import type { ByQuery, byQueryBeginnings, Tally } from '../endpoints/by-query.ts';
import type { Host } from '../host.ts';
import { respond } from '../responses.ts';
import { INDEX } from './paths.ts';

const CONFLICT = 409;
/** How many requests that were left to run in the background are remembered. */
const MOST_TASKS = 1000;

const progressOf = ({ selection, params }: ByQuery) => ({
  took: 0,
  timed_out: false,
  total: selection.length / 2,
  updated: 0,
  created: 0,
  deleted: 0,
  batches: 0,
  version_conflicts: 0,
  noops: 0,
  retries: { bulk: 0, search: 0 },
  throttled_millis: 0,
  requests_per_second: params.requests_per_second ?? -1,
  throttled_until_millis: 0,
  failures: [] as Tally['failures'],
});

type Progress = ReturnType<typeof progressOf>;

/** Each route leaves out the counts that it cannot have. */
const shown = (progress: Progress, { deletes, destination }: Treatment) => ({
  ...progress,
  updated: deletes ? undefined : progress.updated,
  created: destination && progress.created,
});

interface Task {
  readonly progress: Progress;
  completed: boolean;
  error?: object;
}

/** Writes portion after portion, and stops after the first that has a failure. What is written stays written. */
async function run(host: Host, job: ByQuery, progress: Progress, pin: string): Promise<void> {
  const { snapshots, treatment, batchSize, params } = job;
  const started = Date.now();
  const written = new Map<string, ListedIndex>();
  for (let done = 0; done < progress.total && progress.failures.length === 0; done += batchSize) {
    const pause =
      progress.requests_per_second > 0
        ? started + (1000 * done) / progress.requests_per_second - Date.now()
        : 0;
    if (pause > 0) progress.throttled_millis += await sleep(pause, Math.round(pause), { ref: false });
    if (!host.upkeep.pins.find(pin))
      throw new EngineError(
        404,
        'index_not_found_exception',
        'an index was deleted or replaced while it was read',
      );
    const selection = job.selection.slice(2 * done, 2 * (done + batchSize));
    const tally = await host.committer.run(
      () => host.readers.run('preparePortion', { snapshots, selection, treatment }),
      (prepared) => {
        for (const { index } of prepared.changes) written.set(index.uuid, index);
        return host.writer.run('commitPortion', prepared, { move: true });
      },
    );
    for (const count of ['updated', 'created', 'deleted', 'noops'] as const) progress[count] += tally[count];
    progress.batches++;
    progress.version_conflicts += tally.failures.filter(({ status }) => status === CONFLICT).length;
    progress.failures = tally.failures.filter(({ status }) => status !== CONFLICT || !job.proceeds);
  }
  for (const index of params.refresh ? written.values() : []) {
    await host.writer.run('refreshIndex', index).finally(() => host.upkeep.changed(index));
  }
  progress.took = Date.now() - started;
}

/** The routes that write each document that a query finds. */
export function byQueryRoutes(host: Host) {
  const tasks = new Map<string, Task>();
  let lastTask = 0;

  function runInBackground(job: ByQuery, progress: Progress): string {
    const id = `aggscope:${++lastTask}`;
    const task: Task = { progress, completed: false };
    tasks.set(id, task);
    tasks.delete(`aggscope:${lastTask - MOST_TASKS}`);
    void host.upkeep.pins
      .during(job.snapshots, (pin) => run(host, job, progress, pin))
      .catch((error: unknown) => (task.error = EngineError.from(error).toBody().error))
      .finally(() => (task.completed = true));
    return id;
  }

  const byQuery = (task: keyof typeof byQueryBeginnings) => async (context: Context) => {
    const call = await rawCall(context);
    return host.cancellable(context.req.raw, async (signal) => {
      const job = await host.readers.run(task, call, { signal });
      const progress = progressOf(job);
      if (job.params.wait_for_completion === false)
        return respond(toReply({ task: runInBackground(job, progress) }, job.params));
      // As in Elasticsearch, a caller who leaves does not stop it halfway.
      await host.upkeep.pins.during(job.snapshots, (pin) => run(host, job, progress, pin));
      const worst = Math.max(200, ...progress.failures.map(({ status }) => status));
      return respond(toReply(new Outcome(worst, shown(progress, job.treatment)), job.params));
    });
  };

  function getTask(context: Context) {
    const id = context.req.param('id')!;
    const task = tasks.get(id);
    if (!task) throw new EngineError(404, 'resource_not_found_exception', `there is no task [${id}]`);
    const { completed, progress, error } = task;
    const described = { node: 'aggscope', id: Number(id.split(':')[1]), status: progress };
    const answer = {
      completed,
      task: described,
      response: completed && !error ? progress : undefined,
      error,
    };
    return respond(toReply(answer, { pretty: context.req.query('pretty') !== undefined }));
  }

  return new Hono()
    .post(`${INDEX}/_delete_by_query`, byQuery('beginDeleteByQuery'))
    .post(`${INDEX}/_update_by_query`, byQuery('beginUpdateByQuery'))
    .post('/_reindex', byQuery('beginReindex'))
    .get('/_tasks/:id', getTask);
}
