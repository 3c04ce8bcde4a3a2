import { Hono } from 'hono';
import type { Host } from '../host.ts';

/** The routes that only the window needs. */
export function appRoutes(host: Host) {
  return new Hono()
    .get('/_app/datasets', host.read('listDatasets'))
    .get('/_app/datasets/:name', host.read('getDataset'))
    .get('/_app/datasets/:name/disk', host.read('getDiskUsage'))
    .get('/_app/datasets/:name/longest-terms', host.read('getLongestTerms'))
    .get('/_app/saved/:kind', host.read('listSaved'))
    .get('/_app/saved/:kind/:id', host.read('getSaved'))
    .put('/_app/saved/:kind/:id', host.read('putSaved'))
    .delete('/_app/saved/:kind/:id', host.read('deleteSaved'))
    .delete('/_app/requests/:id', (context) => {
      host.cancel(context.req.param('id'));
      return context.json({ acknowledged: true });
    });
}
