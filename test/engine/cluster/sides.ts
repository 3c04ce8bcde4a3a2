import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { followEvents } from '../../../engine/protocol/events.ts';
import { OPENSEARCH_URL, scratchIndex } from '../../opensearch.ts';
import { ndjson, startEngine } from '../harness.ts';

/** An engine in a folder of its own. */
export function openLocal() {
  const { engine, dataDir, must, search, close } = startEngine();

  /** Runs an import, a push or a pull, and returns its report with the documents that it refused. */
  async function follow(route: string, request: object) {
    const refusals: object[] = [];
    const onProgress = ({ event, ...refusal }) => event === 'refused' && refusals.push(refusal);
    const init = { method: 'POST', body: JSON.stringify(request) };
    const response = await engine.fetch(new Request(`http://localhost/_app/${route}`, init));
    if (!response.ok) throw new Error(await response.text());
    return {
      ...(await followEvents<{ event: string }, { notes: string[] }>(response, onProgress)),
      refusals,
    };
  }

  return {
    engine,
    dataDir,
    call: must,
    follow,
    /** The `_source` of every document, by id. */
    async sources(index: string) {
      const { hits } = await search(index, { size: 10_000 });
      return Object.fromEntries(hits.hits.map((hit) => [hit._id, hit._source]));
    },
    async importRows(index: string, rows: object[]) {
      const path = join(dataDir, `${index}.ndjson`);
      await writeFile(path, ndjson(rows));
      await follow('imports', { files: [(await engine.registerFile(path)).handle], index });
    },
    [Symbol.asyncDispose]: close,
  };
}

/** The name of an index on the real OpenSearch, which is deleted afterwards. */
export function borrowIndex() {
  const name = scratchIndex('clusters');
  return {
    name,
    async call(method: string, path: string, body?: object | string) {
      const init = {
        method,
        headers: { 'content-type': 'application/json' },
        body: typeof body === 'object' ? JSON.stringify(body) : body,
      };
      return JSON.parse(await (await fetch(`${OPENSEARCH_URL}/${name}${path}`, init)).text());
    },
    async [Symbol.asyncDispose]() {
      await fetch(`${OPENSEARCH_URL}/${name}`, { method: 'DELETE' });
    },
  };
}

/** Seeded rows whose `user` is spread so evenly that shards disagree on the commonest. */
export function visits(count: number) {
  let state = 7;
  const next = (below: number) => (state = (state * 48_271) % 2_147_483_647) % below;
  return Array.from({ length: count }, (_, n) => ({
    n,
    at: new Date(Date.UTC(2026, 0, 1 + next(28))).toISOString(),
    color: ['red', 'green', '青'][next(3)],
    user: `user-${next(300)}`,
    millis: next(100_000) / 100,
    big: 9_007_199_254_740_993n + BigInt(n),
  }));
}
