import { Hono, type Context } from 'hono';
import { rawCall, respond } from '../calls.ts';
import type { writePreparations } from '../endpoints/writes.ts';
import type { Host } from '../host.ts';
import { anywhere, INDEX } from './paths.ts';

/** The routes that write documents, and read them by id. */
export function documentRoutes(host: Host) {
  const write = (task: keyof typeof writePreparations) => async (context: Context) => {
    const call = await rawCall(context);
    const reply = await host.committer.run(
      () => host.cancellable(context.req.raw, (signal) => host.readers.run(task, call, { signal })),
      (prepared) => host.writer.run('commitWrite', prepared, { move: true }),
    );
    return respond(reply);
  };

  return new Hono()
    .on(['POST', 'PUT'], anywhere('/_bulk'), write('prepareBulk'))
    .post(`${INDEX}/_doc`, write('prepareIndex'))
    .on(['POST', 'PUT'], `${INDEX}/_doc/:id`, write('prepareIndex'))
    .on(['POST', 'PUT'], `${INDEX}/_create/:id`, write('prepareCreate'))
    .post(`${INDEX}/_update/:id`, write('prepareUpdate'))
    .delete(`${INDEX}/_doc/:id`, write('prepareDelete'))
    .get(`${INDEX}/_doc/:id`, host.read('getDocument'))
    .get(`${INDEX}/_source/:id`, host.read('getSource'))
    .on(['GET', 'POST'], anywhere('/_mget'), host.read('multiGet'));
}
