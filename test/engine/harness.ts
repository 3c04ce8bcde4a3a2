import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { openEngine, type EngineOptions } from '../../engine/api/engine.ts';
import { parseJson, stringifyJson } from '../../engine/protocol/json.ts';

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), 'aggscope-test-'));

export const ndjson = (lines) => lines.map((line) => `${stringifyJson(line)}\n`).join('');

/** An engine on `dataDir`, or on a temporary folder that `close` removes. Its threads start on first use. */
export function startEngine(options: Partial<EngineOptions> = {}) {
  const dataDir = options.dataDir ?? temporaryFolder();
  const engine = openEngine({ threads: 2, memoryBytes: 512 * 2 ** 20, ...options, dataDir });

  /** A string body is sent as it is. JSON keeps every digit both ways, as bigints. */
  async function send(method: string, path: string, body?: unknown) {
    const text = body === undefined || typeof body === 'string' ? body : stringifyJson(body);
    const response = await engine.fetch(new Request(`http://localhost${path}`, { method, body: text }));
    const answer = await response.text();
    const isJson = answer !== '' && response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      body: (isJson ? parseJson(answer) : answer) as ReturnType<typeof JSON.parse>,
    };
  }

  /** The body of an answer that must be a success. */
  async function must(method: string, path: string, body?: unknown) {
    const answer = await send(method, path, body);
    if (answer.status < 300 && !answer.body.errors) return answer.body;
    const failed = answer.body.items?.find((item) => Object.values(item)[0].error);
    throw new Error(`${method} ${path} answered ${answer.status}: ${stringifyJson(failed ?? answer.body)}`);
  }

  /** Replaces an index. A document may hold its `_id` and `_routing`. The segments are not merged. */
  async function load(index: string, { settings = {}, mappings = {}, docs }, { segments = 1 } = {}) {
    await send('DELETE', `/${index}`);
    await must('PUT', `/${index}`, {
      settings: { 'merge.policy.segments_per_tier': 10_000, ...settings },
      mappings,
    });
    const size = Math.ceil(docs.length / segments);
    for (let start = 0; start < docs.length; start += size) {
      const lines = docs
        .slice(start, start + size)
        .flatMap(({ _id, _routing, ...source }) => [{ index: { _id, routing: _routing } }, source]);
      await must('POST', `/${index}/_bulk?refresh`, ndjson(lines));
    }
  }

  async function close() {
    await engine.close();
    if (!options.dataDir) rmSync(dataDir, { recursive: true, force: true });
  }

  const search = (index: string, body: unknown = {}) => must('POST', `/${index}/_search`, body);
  return { engine, dataDir, send, must, load, search, close };
}

/** An engine for the tests of one file or `describe`, closed after them. */
export function useEngine(options: Partial<EngineOptions> = {}) {
  const started = startEngine(options);
  afterAll(started.close);
  return started;
}
