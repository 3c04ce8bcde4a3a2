import { Hono, type Context } from 'hono';
import { z } from 'zod';
import { compareWithCluster, previewShards } from '../../cluster/compare/compare.ts';
import { Connection } from '../../cluster/connection/connection.ts';
import { parseSettings } from '../../cluster/connection/settings.ts';
import type { Keychain } from '../../cluster/connection/keychain.ts';
import { checkConnectionName, Connections } from '../../cluster/connection/store.ts';
import { describeIndex } from '../../cluster/datasets.ts';
import { localEndpoint, type Located } from '../../cluster/endpoint.ts';
import { Listings } from '../../cluster/listings.ts';
import type { Watch } from '../../cluster/transfer/copy.ts';
import { pull } from '../../cluster/transfer/pull.ts';
import { push } from '../../cluster/transfer/push.ts';
import type { TransferProgress, TransferReport } from '../../protocol/clusters.ts';
import type { DatasetSummary } from '../../protocol/datasets.ts';
import { flag, integer, jsonObject, parseOptions } from '../../protocol/options.ts';
import { eventStream, failure, json } from '../responses.ts';
import { forward, forwardScroll, locate, readJson } from './forward.ts';
import type { ClusterHost, Handler } from './gate.ts';

const localName = z.string().regex(/^[^:]+$/, 'expected the name of a local index');
const shards = integer(1, 1024);

const PUSH = z.strictObject({
  index: localName,
  to: z.string(),
  mode: z.enum(['create', 'replace', 'resume']).optional(),
  shards: shards.optional(),
  anyway: flag().optional(),
});
const PULL = z.strictObject({ from: z.string(), index: localName, query: jsonObject().optional() });
const COMPARE = z.strictObject({
  index: localName,
  request: jsonObject(),
  with: z.union([z.string(), z.strictObject({ shards, shardSize: integer(1).optional() })]),
});

function connectionRoutes(connections: Connections, listings: Listings) {
  return new Hono()
    .get('/', async () => json(await connections.list()))
    .get('/:name/server', async ({ req }) => {
      const connection = await connections.get(req.param('name'));
      const server = await connection.identify();
      await listings.refresh(connection.name);
      return json(server);
    })
    .put('/:name', async ({ req }) => {
      const name = req.param('name');
      checkConnectionName(name);
      const settings = parseSettings(await readJson(req.raw));
      // Only settings that work are kept.
      const trial = new Connection(settings, name);
      const server = await trial.identify().finally(() => trial.close());
      await connections.save(name, settings);
      await listings.refresh(name).catch(() => {});
      return json(server);
    })
    .delete('/:name', async ({ req }) => {
      await connections.remove(req.param('name'));
      return json({ acknowledged: true });
    });
}

function workRoutes(connections: Connections, local: Handler, host: ClusterHost) {
  const here = (index: string): Located => ({ endpoint: localEndpoint(local), index });
  const transfer = ({ req }: Context, run: (watch: Watch) => Promise<TransferReport>) =>
    eventStream<TransferProgress, TransferReport>(host, req.raw, (signal, onProgress) =>
      run({ onProgress, signal }),
    );
  return new Hono()
    .post('/push', async (context) => {
      const { index, to, ...options } = parseOptions(PUSH, await readJson(context.req.raw));
      const target = await locate(connections, to);
      const server = await target.endpoint.identify();
      return transfer(context, (watch) => push(here(index), target, { ...options, ...watch, server }));
    })
    .post('/pull', async (context) => {
      const { from, index, query } = parseOptions(PULL, await readJson(context.req.raw));
      const source = await locate(connections, from);
      await source.endpoint.identify();
      return transfer(context, (watch) => pull(source, here(index), { ...watch, query }));
    })
    .post('/compare', async ({ req }) => {
      const { index, request, with: other } = parseOptions(COMPARE, await readJson(req.raw));
      const comparison = await host.cancellable(req.raw, async (signal) =>
        typeof other === 'string'
          ? compareWithCluster(here(index), await locate(connections, other), request, signal)
          : previewShards(here(index), other, request, signal),
      );
      return json(comparison);
    });
}

export function openClusters(local: Handler, host: ClusterHost, keychain?: Keychain) {
  const connections = new Connections(host.dataDir, keychain);
  const listings = new Listings(connections);
  const app = new Hono()
    .route('/_app/connections', connectionRoutes(connections, listings))
    .route('/_app', workRoutes(connections, local, host))
    .get('/_app/datasets', async ({ req }) => {
      const [own, remote] = await Promise.all([local(req.raw), listings.all()]);
      return own.ok ? json([...((await own.json()) as DatasetSummary[]), ...remote]) : own;
    })
    .get('/_app/datasets/:name', async ({ req }) =>
      json(await describeIndex(await locate(connections, req.param('name')))),
    )
    .all('/_search/scroll', async ({ req }) => (await forwardScroll(connections, req.raw)) ?? local(req.raw))
    .all('/_app/*', ({ req }) => local(req.raw))
    .all('*', ({ req }) => host.cancellable(req.raw, (signal) => forward(connections, req.raw, signal)));
  app.onError(failure);
  return { fetch: async (request: Request) => app.fetch(request), close: () => connections.close() };
}
