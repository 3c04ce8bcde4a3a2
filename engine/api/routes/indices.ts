import { Hono, type Context } from 'hono';
import { rawCall, respond, type Host } from '../host.ts';

/** An index's name, a list or a pattern. Of those that start with an underscore, only `_all` is not an endpoint. */
export const INDEX = '/:index{[^_/][^/]*|_all}';

/** A route with an index before it, and without. */
export const anywhere = (path: string) => [path, INDEX + path];

export function indexRoutes(host: Host) {
  async function deleteIndices(context: Context) {
    const unlisted = await host.writer.run('unlistIndices', await rawCall(context));
    for (const index of unlisted) await host.removeFiles(index);
    return context.json({ acknowledged: true });
  }

  async function bulk(context: Context) {
    const call = await rawCall(context);
    for (;;) {
      const prepared = await host.readers.run('prepareBulk', call);
      const reply = await host.writer.run('commitWrite', prepared, { move: true });
      for (const { index } of prepared.changes) void host.upkeep.changed(index);
      if (reply) return respond(reply);
    }
  }

  return new Hono()
    .get('/', host.read('about'))
    .on(['POST', 'PUT'], anywhere('/_bulk'), bulk)
    .on(['GET', 'POST'], anywhere('/_refresh'), host.write('refresh'))
    .on('GET', anywhere('/_mapping'), host.read('getMapping'))
    .on(['PUT', 'POST'], `${INDEX}/_mapping`, host.write('putMapping'))
    .get(INDEX, host.read('getMapping'))
    .put('/:index', host.read('createIndex'))
    .delete(INDEX, deleteIndices);
}
