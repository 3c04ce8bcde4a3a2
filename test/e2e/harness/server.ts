import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { ImportOptions } from '../../../engine/protocol/imports.ts';

export const ROOT = join(import.meta.dirname, '../../..');
export const COMMAND = join(ROOT, 'dist/engine/cli/main.js');

export type Server = Awaited<ReturnType<typeof startServer>>;

/** Starts the built `aggscope serve` on a free port, with a data folder of its own unless one is given. */
export async function startServer({ command = COMMAND, dataDir = '', flags = [] as string[] } = {}) {
  const folder = dataDir || (await mkdtemp(join(tmpdir(), 'aggscope-')));
  const child = spawn(process.execPath, [command, 'serve', '--port', '0', '--data-dir', folder, ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...process.env, AGGSCOPE_TOKEN: '' },
  });
  const exited = once(child, 'exit');
  let pageAddress = '';
  for await (const line of createInterface({ input: child.stdout })) {
    pageAddress = /^Window: (.*)/.exec(line)?.[1] ?? '';
    if (pageAddress) break;
  }
  if (!pageAddress) throw new Error('aggscope serve ended before it printed its address');
  const { origin, searchParams } = new URL(pageAddress);
  const token = searchParams.get('token') ?? '';

  /** Sends an object as JSON, and text or bytes as they are. Throws an error response. */
  async function send(method: string, path: string, content?: object | string) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const response = await fetch(origin + path, {
      method,
      headers,
      body: isRaw ? content : JSON.stringify(content),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response;
  }

  async function request(method: string, path: string, content?: object | string) {
    return JSON.parse(await (await send(method, path, content)).text());
  }

  async function importHandle(index: string, handle: string, options?: ImportOptions) {
    const events = await (await send('POST', '/_app/imports', { files: [handle], index, options })).text();
    const last = JSON.parse(events.trimEnd().split('\n').at(-1) ?? '');
    if (last.event !== 'done') throw new Error(`the import of ${index} failed: ${JSON.stringify(last)}`);
    return last.report;
  }

  return {
    pid: child.pid,
    origin,
    token,
    pageAddress,
    dataDir: folder,
    request,
    async importFile(index: string, name: string, content: string | Uint8Array, options?: ImportOptions) {
      const { handle } = await request('POST', `/_app/files?name=${encodeURIComponent(name)}`, content);
      return importHandle(index, handle, options);
    },
    /** Imports `car-sales`, `orders` or `web-logs` into an index of that name. */
    async importSample(name: string) {
      const { handle, options } = await request('POST', `/_app/samples/${name}`);
      return importHandle(name, handle, options);
    },
    async stop() {
      child.kill();
      await exited;
      if (!dataDir) await rm(folder, { recursive: true, force: true });
    },
  };
}
