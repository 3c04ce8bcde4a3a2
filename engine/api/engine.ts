import { Hono } from 'hono';
import type { FileHandle } from '../protocol/imports.ts';
import { modernizeUrl } from '../protocol/legacy/url.ts';
import { withClusters } from './clusters/gate.ts';
import type { EngineOptions } from './engine-options.ts';
import { fileRoutes } from './files.ts';
import { Host } from './host.ts';
import { importRoutes } from './imports/routes.ts';
import { pageRoutes } from './page.ts';
import { failure } from './responses.ts';
import { appRoutes } from './routes/app.ts';
import { byQueryRoutes } from './routes/by-query.ts';
import { documentRoutes } from './routes/documents.ts';
import { indexRoutes } from './routes/indices.ts';
import { searchRoutes } from './routes/search.ts';
import { scriptRoutes } from './routes/scripts.ts';
import { unrouted } from './routes/unrouted.ts';
import { sampleRoutes } from './samples/routes.ts';

export type { EngineOptions };

export interface Engine {
  /** The one way in: Elasticsearch's REST API, and the app's own routes under `/_app/`. Never rejects. */
  fetch(request: Request): Promise<Response>;
  /** Makes a file on disk available to `/_app/preview` and `/_app/imports`, which accept no path. */
  registerFile(path: string, name?: string): Promise<FileHandle>;
  close(): Promise<void>;
}

function modernized(request: Request): Request {
  const url = new URL(request.url);
  const modern = modernizeUrl(request.method, url);
  return modern === url ? request : new Request(modern, request);
}

export function openEngine(options: EngineOptions): Engine {
  const host = new Host(options);
  const { files } = host;
  const app = new Hono({ strict: false })
    .route('/', pageRoutes())
    .route('/', fileRoutes(files))
    .route('/', sampleRoutes(files))
    .route('/', scriptRoutes(host))
    .route('/', importRoutes(host))
    .route('/', appRoutes(host))
    .route('/', searchRoutes(host))
    .route('/', documentRoutes(host))
    .route('/', byQueryRoutes(host))
    .route('/', indexRoutes(host));
  app.notFound(({ req }) => unrouted(app, req)).onError(failure);
  async function local(request: Request): Promise<Response> {
    host.wake();
    return app.fetch(modernized(request));
  }
  const clusters = withClusters(local, host, options.keychain);
  return {
    fetch: clusters.fetch,
    registerFile: (path, name) => files.register(path, name),
    close: () => host.close().finally(clusters.close),
  };
}
