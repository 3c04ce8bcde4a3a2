import { Client as Elasticsearch } from '@elastic/elasticsearch';
import { Client as OpenSearch } from '@opensearch-project/opensearch';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { listen } from '../../../engine/cli/server/listen.ts';
import { useEngine } from '../harness.ts';

const token = 'a-token-for-tests';
const { engine, load, must } = useEngine();
const server = await listen(engine, { ports: [0], token });
afterAll(() => server[Symbol.asyncDispose]());

const index = 'rows';
const docs = Array.from({ length: 250 }, (_, n) => ({ n }));
const openContexts = async () => (await must('GET', '/rows/_stats'))._all.total.search.open_contexts;
beforeAll(() => load(index, { docs }, { segments: 3 }));

test('the Elasticsearch client scrolls, searches a point in time and batches searches', async () => {
  const client = new Elasticsearch({ node: server.origin, auth: { bearer: token } });
  expect(await Array.fromAsync(client.helpers.scrollDocuments({ index, size: 60 }))).toEqual(docs);

  const { id } = await client.openPointInTime({ index, keep_alive: '1m' });
  const page = (search_after?) =>
    client.search({ pit: { id }, sort: [{ n: 'desc' }], size: 1, search_after });
  const second = await page((await page()).hits.hits[0].sort);
  expect(second.hits.hits[0]._source).toEqual({ n: 248 });
  await client.closePointInTime({ id });
  expect(await openContexts()).toBe(0);

  const batch = client.helpers.msearch();
  const answers = await Promise.all([3, 4].map((n) => batch.search({ index }, { query: { term: { n } } })));
  batch.stop();
  expect(answers.map(({ documents }) => documents)).toEqual([[{ n: 3 }], [{ n: 4 }]]);
  expect((await client.indices.validateQuery({ index, query: { term: { n: 'x' } } })).valid).toBe(false);
  await client.close();
});

test('the OpenSearch client scrolls and searches a point in time', async () => {
  const client = new OpenSearch({ node: server.origin, auth: { username: 'any', password: token } });
  const scrolled = client.helpers.scrollDocuments({ index, body: { size: 60, sort: [{ n: 'desc' }] } });
  expect(await Array.fromAsync(scrolled)).toEqual(docs.toReversed());

  const { pit_id: id } = (await client.createPit({ index: [index], keep_alive: '1m' })).body;
  const { body } = await client.search({ body: { pit: { id }, sort: ['n'], search_after: [7], size: 1 } });
  expect(body.hits.hits[0].sort).toEqual([8]);
  await client.deletePit({ body: { pit_id: [id] } });
  expect(await openContexts()).toBe(0);
  await client.close();
});
