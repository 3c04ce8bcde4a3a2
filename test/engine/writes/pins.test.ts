import { rmSync } from 'node:fs';
import { Hono } from 'hono';
import { afterAll, expect, test } from 'vitest';
import { Host } from '../../../engine/api/host.ts';
import { documentRoutes } from '../../../engine/api/routes/documents.ts';
import { indexRoutes } from '../../../engine/api/routes/indices.ts';
import { catalogue, closeCatalogue, serveDataDir } from '../../../engine/indices/catalogue.ts';
import { search } from '../../../engine/search/search.ts';
import { closeIndexFiles } from '../../../engine/segment/index-files.ts';
import { arena, pinning } from '../../../engine/threads/cache.ts';
import { ndjson, temporaryFolder } from '../harness.ts';

const dataDir = temporaryFolder();
const host = new Host({ dataDir, threads: 1, memoryBytes: 2 ** 28 });
const app = new Hono().route('/', documentRoutes(host)).route('/', indexRoutes(host));
const post = (path, lines = []) => app.request(path, { method: 'POST', body: ndjson(lines) });
serveDataDir(dataDir);

afterAll(async () => {
  closeIndexFiles();
  closeCatalogue();
  await host.close();
  rmSync(dataDir, { recursive: true });
});

/** Reads from the file, as another process would. */
function read(snapshots) {
  arena().clear();
  return pinning(() => search(snapshots, {})).hits.hits.map((hit) => hit._source);
}

test('a pinned snapshot outlives writes and merges, and says that it is lost once it has expired', async () => {
  const put = (_id, source) => [{ index: { _id } }, source];
  await post('/kept/_bulk?refresh', [...put('a', { n: 1 }), ...put('b', { n: 2 }), ...put('c', { n: 3 })]);
  await post('/kept/_bulk?refresh', [{ delete: { _id: 'a' } }]);
  const { pins } = host.upkeep;
  const { id, snapshots } = pins.hold(catalogue().snapshots('kept'), 60_000);
  await post('/kept/_bulk', put('b', { fresh: true }));
  await post('/kept/_forcemerge?max_num_segments=1');
  expect(read(snapshots)).toEqual([{ n: 2 }, { n: 3 }]);

  pins.find(id, 1);
  await expect.poll(() => pins.find(id)).toBeUndefined();
  await post('/kept/_forcemerge');
  expect(() => read(snapshots)).toThrow('another process has changed index [kept]');
  expect(read(catalogue().snapshots('kept'))).toEqual([{ n: 3 }, { fresh: true }]);
});
