import { Hono } from 'hono';

export interface EngineOptions {
  /** The folder that holds every index and all saved work. */
  readonly dataDir: string;
  /** How many threads search and import. One for each core by default. */
  readonly threads?: number;
}

export interface Engine {
  /** The one way in: Elasticsearch's REST API, and the app's own routes under `/_app/`. Never rejects. */
  fetch(request: Request): Promise<Response>;
  close(): Promise<void>;
}

export function openEngine(_options: EngineOptions): Engine {
  const app = new Hono();
  return { fetch: async (request) => app.fetch(request), close: async () => {} };
}
