import { Hono } from 'hono';
import { EngineError } from '../protocol/errors.ts';
import type { FileHandle } from '../protocol/imports.ts';
import { fileRoutes, Files } from './files.ts';
import { pageRoutes } from './page.ts';
import { sampleRoutes } from './samples/routes.ts';

export interface EngineOptions {
  /** The folder that holds every index and all saved work. */
  readonly dataDir: string;
  /** How many threads search and import. One for each core by default. */
  readonly threads?: number;
}

export interface Engine {
  /** The one way in: Elasticsearch's REST API, and the app's own routes under `/_app/`. Never rejects. */
  fetch(request: Request): Promise<Response>;
  /** Makes a file on disk available to `/_app/preview` and `/_app/imports`, which accept no path. */
  registerFile(path: string, name?: string): Promise<FileHandle>;
  close(): Promise<void>;
}

export function openEngine({ dataDir }: EngineOptions): Engine {
  const files = new Files(dataDir);
  const app = new Hono()
    .route('/', pageRoutes())
    .route('/', fileRoutes(files))
    .route('/', sampleRoutes(files));
  app.onError((error) => {
    const body = EngineError.from(error).toBody();
    return Response.json(body, { status: body.status });
  });
  return {
    fetch: async (request) => app.fetch(request),
    registerFile: (path, name) => files.register(path, name),
    close: () => files.close(),
  };
}
