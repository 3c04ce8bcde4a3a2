import { Hono, type Context } from 'hono';
import type { Action } from '../../ingest/bulk.ts';
import { rawCall } from '../calls.ts';
import type { DocumentCall } from '../endpoints/writes.ts';
import { inGroups } from '../grouping.ts';
import type { Host } from '../host.ts';
import { respond } from '../responses.ts';
import { anywhere, INDEX } from './paths.ts';

/** A larger document could fail the others of its group, by taking all their memory. */
const MOST_GROUPED_BYTES = 64 * 1024;

/** The routes that write documents, and read them by id. */
export function documentRoutes(host: Host) {
  const { readers, writer, committer } = host;

  async function bulk(context: Context) {
    const call = await rawCall(context);
    const reply = host.cancellable(context.req.raw, (signal) =>
      committer.run(
        () => readers.run('prepareBulk', call, { signal }),
        (prepared) => writer.run('commitBulk', prepared, { move: true }),
      ),
    );
    return respond(await reply);
  }

  const writeAll = (calls: DocumentCall[], signal?: AbortSignal) =>
    committer.run(
      () => readers.run('prepareDocuments', calls, { signal }),
      (prepared) => writer.run('commitDocuments', prepared, { move: true }),
    );
  const writeInGroup = inGroups(writeAll);

  /** An update goes alone, since its script may run long, and must then be cancelled alone. */
  const write = (action: Action) => async (context: Context) => {
    const call = { ...(await rawCall(context)), action };
    if (action !== 'update' && call.body.length <= MOST_GROUPED_BYTES) {
      return respond(await writeInGroup(`${call.params.refresh} ${call.parts.index}`, call));
    }
    const [reply] = await host.cancellable(context.req.raw, (signal) => writeAll([call], signal));
    return respond(reply);
  };

  return new Hono()
    .on(['POST', 'PUT'], anywhere('/_bulk'), bulk)
    .post(`${INDEX}/_doc`, write('index'))
    .on(['POST', 'PUT'], `${INDEX}/_doc/:id`, write('index'))
    .on(['POST', 'PUT'], `${INDEX}/_create/:id`, write('create'))
    .post(`${INDEX}/_update/:id`, write('update'))
    .delete(`${INDEX}/_doc/:id`, write('delete'))
    .get(`${INDEX}/_doc/:id`, host.read('getDocument'))
    .get(`${INDEX}/_source/:id`, host.read('getSource'))
    .on(['GET', 'POST'], anywhere('/_mget'), host.read('multiGet'));
}
