import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { COMMAND, ROOT, startServer } from '../../e2e/harness/server.ts';
import { timed } from '../report.ts';
import type { Table } from '../tables/table.ts';
import { call } from './http.ts';

const SETTLING_MILLIS = 500;

/** The built command: it imports in a process of its own, start-up included, and answers over HTTP. */
export async function startAggscope(folder: string) {
  const dataDir = join(folder, 'aggscope');
  const server = await startServer({ dataDir, flags: ['--no-auth'] });
  const run = (...args: string[]) =>
    promisify(execFile)(process.execPath, [COMMAND, ...args, '--data-dir', dataDir]);
  return {
    origin: server.origin,
    run,
    async load({ name, mapping = {} }: Table, file: string) {
      const mappingFile = join(folder, 'mapping.json');
      writeFileSync(mappingFile, JSON.stringify({ properties: mapping }));
      await run('import', file, '--index', name, '--mapping', mappingFile, '--replace');
    },
    /** As the window imports: in an engine whose threads have started, and have done nothing else yet. */
    async timeLoadInProcess({ name, mapping = {} }: Table, file: string) {
      const { openEngine, followImport } = await import(
        pathToFileURL(join(ROOT, 'dist/engine/api/library.js')).href
      );
      const engine = openEngine({ dataDir: join(folder, 'in-process') });
      const send = (method: string, path: string, body?: object) =>
        engine.fetch(new Request(`http://localhost${path}`, { method, body: JSON.stringify(body) }));
      await send('GET', '/_app/datasets');
      await setTimeout(SETTLING_MILLIS);
      const { millis } = await timed(async () => {
        const { handle } = await engine.registerFile(file);
        const options = { mapping: { properties: mapping } };
        await followImport(
          await send('POST', '/_app/imports', { files: [handle], index: name, options }),
          () => {},
        );
      });
      await send('DELETE', `/${name}`);
      await engine.close();
      return millis;
    },
    async change({ name, changes: { deleted, updated, number } }: Table) {
      const matching = (rows: unknown[]) => ({ term: Object.fromEntries([rows]) });
      const script = `ctx._source.${number} += 1`;
      await call(server.origin, 'POST', `/${name}/_delete_by_query?refresh`, { query: matching(deleted) });
      await call(server.origin, 'POST', `/${name}/_update_by_query?refresh`, {
        query: matching(updated),
        script,
      });
    },
    bytes: async ({ name }: Table) => (await call(server.origin, 'GET', `/_app/datasets/${name}`)).bytes,
    search: (name: string, body: object) => call(server.origin, 'POST', `/${name}/_search`, body),
    stop: () => server.stop(),
  };
}
