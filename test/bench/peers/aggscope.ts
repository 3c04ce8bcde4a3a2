import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { COMMAND, startServer } from '../../e2e/harness/server.ts';
import type { Table } from '../tables/table.ts';
import { call } from './http.ts';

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
    bytes: async ({ name }: Table) => (await call(server.origin, 'GET', `/_app/datasets/${name}`)).bytes,
    search: (name: string, body: object) => call(server.origin, 'POST', `/${name}/_search`, body),
    stop: () => server.stop(),
  };
}
