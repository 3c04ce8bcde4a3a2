import { Hono, type Context } from 'hono';
import { rawCall } from '../calls.ts';
import { withFreshSnapshot } from '../committer.ts';
import type { Host } from '../host.ts';
import { respond } from '../responses.ts';
import { anywhere } from './paths.ts';
import { pointRoutes, pointsIn } from './points-in-time.ts';
import { scrollRoutes } from './scroll.ts';

const READ = ['GET', 'POST'];

export function searchRoutes(host: Host) {
  const { pins } = host.upkeep;

  const searching = (task: 'search' | 'searchMany') => async (context: Context) => {
    const call = await rawCall(context);
    const points = pointsIn(call.body, pins);
    const snapshots = [...points.values()].flatMap((point) => point.snapshots);
    const run = () =>
      host.cancellable(context.req.raw, (signal) =>
        withFreshSnapshot(() => host.readers.run(task, { call, points }, { signal })),
      );
    // Pinned again, in case one expires while it is searched.
    const { reply, renewals } = await (points.size > 0 ? pins.during(snapshots, run) : run());
    for (const [id, millis] of renewals) pins.find(id, millis);
    return respond(reply);
  };

  return new Hono()
    .route('/', scrollRoutes(host))
    .route('/', pointRoutes(host))
    .on(READ, anywhere('/_search'), searching('search'))
    .on(READ, anywhere('/_msearch'), searching('searchMany'))
    .on(READ, anywhere('/_count'), host.read('count'))
    .on(READ, anywhere('/_validate/query'), host.read('validateQuery'))
    .get('/_app/schema', host.read('schema'));
}
