import { Hono, type Context } from 'hono';
import { rawCall } from '../calls.ts';
import type { Host } from '../host.ts';
import { respond } from '../responses.ts';
import { anywhere, INDEX } from './paths.ts';

const ALIAS = [`${INDEX}/_alias/:name`, `${INDEX}/_aliases/:name`];

/** The routes that create, change, describe and delete indices. */
export function indexRoutes(host: Host) {
  const removing = (task: 'unlistIndices' | 'changeAliases') => async (context: Context) => {
    const { indices, reply } = await host.writer.run(task, await rawCall(context));
    for (const index of indices) await host.removeFiles(index);
    return respond(reply);
  };

  async function forceMerge(context: Context) {
    const { indices, most, reply } = await host.readers.run('beginForceMerge', await rawCall(context));
    for (const index of indices) await host.upkeep.forceMerge(index, most);
    return respond(reply);
  }

  async function stats(context: Context) {
    const call = await rawCall(context);
    const pinned = host.upkeep.pins.expiring().flatMap(({ snapshots }) => snapshots.map(({ uuid }) => uuid));
    return respond(
      await host.readers.run('stats', { ...call, parts: { ...call.parts, pinned: pinned.join() } }),
    );
  }

  return new Hono()
    .get('/', host.read('about'))
    .on('GET', ['/_cluster/health', '/_cluster/health/:index'], host.read('health'))
    .on('GET', ['/_cat', '/_cat/:table', '/_cat/:table/:index'], host.read('cat'))
    .on('GET', anywhere('/_stats', '/_stats/:name'), stats)
    .on('GET', anywhere('/_segments'), host.read('segments'))
    .on(['GET', 'POST'], anywhere('/_field_caps'), host.read('fieldCaps'))
    .on(['GET', 'POST'], anywhere('/_analyze'), host.read('analyze'))
    .on(['GET', 'POST'], anywhere('/_refresh'), host.write('refresh'))
    .on(['GET', 'POST'], anywhere('/_flush'), host.read('flush'))
    .on('POST', anywhere('/_forcemerge'), forceMerge)
    .on('POST', anywhere('/_cache/clear'), host.read('clearCache'))
    .on('GET', anywhere('/_mapping'), host.read('getMapping'))
    .on('GET', anywhere('/_mapping/field/:name'), host.read('getFieldMapping'))
    .on(['PUT', 'POST'], `${INDEX}/_mapping`, host.write('putMapping'))
    .on('GET', anywhere('/_settings', '/_settings/:name'), host.read('getSettings'))
    .on('PUT', anywhere('/_settings'), host.write('putSettings'))
    .on('GET', anywhere('/_alias', '/_aliases', '/_alias/:name'), host.read('getAliases'))
    .post('/_aliases', removing('changeAliases'))
    .on(['PUT', 'POST', 'DELETE'], ALIAS, removing('changeAliases'))
    .get(INDEX, host.read('getIndex'))
    .put(INDEX, host.read('createIndex'))
    .delete(INDEX, removing('unlistIndices'));
}
