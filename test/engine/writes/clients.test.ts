import { Client as Elasticsearch } from '@elastic/elasticsearch';
import { Client as OpenSearch } from '@opensearch-project/opensearch';
import { afterAll, expect, test } from 'vitest';
import { listen } from '../../../engine/cli/server/listen.ts';
import { useEngine } from '../harness.ts';

const token = 'a-token-for-tests';
const server = await listen(useEngine().engine, { ports: [0], token });
afterAll(() => server[Symbol.asyncDispose]());

const datasource = Array.from({ length: 500 }, (_, n) => ({ n, parity: n % 2 ? 'odd' : 'even' }));
const mappings = { properties: { n: { type: 'integer' }, parity: { type: 'keyword' } } };

test('the Elasticsearch client works unmodified, with compression', async () => {
  const client = new Elasticsearch({ node: server.origin, auth: { bearer: token }, compression: true });
  const index = 'elastic';
  expect([await client.ping(), await client.indices.exists({ index })]).toEqual([true, false]);
  await client.indices.create({ index, mappings, aliases: { latest: {} } });
  const onDocument = ({ n }) => ({ index: { _index: index, _id: `${n}` } });
  const loaded = await client.helpers.bulk({
    datasource,
    onDocument,
    flushBytes: 4000,
    refreshOnCompletion: true,
  });
  expect([loaded.successful, loaded.failed]).toEqual([500, 0]);

  await client.update({ index, id: '1', script: { source: 'ctx._source.n += 1000' }, refresh: 'wait_for' });
  expect((await client.get({ index: 'latest', id: '1', _source_includes: ['n'] }))._source).toEqual({
    n: 1001,
  });
  await expect(client.create({ index, id: '1', document: {} })).rejects.toMatchObject({ statusCode: 409 });
  expect(
    (await client.deleteByQuery({ index, query: { term: { parity: 'even' } }, refresh: true })).deleted,
  ).toBe(250);
  const { aggregations } = await client.search({ index, size: 0, aggs: { top: { max: { field: 'n' } } } });
  expect(aggregations).toEqual({ top: { value: 1001 } });
  expect(await client.cat.indices({ index, format: 'json', h: 'docs.count' })).toEqual([
    { 'docs.count': '250' },
  ]);
  expect((await client.cluster.health({ wait_for_status: 'yellow' })).status).toBe('green');
  await client.indices.delete({ index });
  await client.close();
});

test('the OpenSearch client works unmodified', async () => {
  const client = new OpenSearch({ node: server.origin, auth: { username: 'any', password: token } });
  const index = 'open';
  await client.indices.create({ index, body: { mappings } });
  const loaded = await client.helpers.bulk({
    datasource,
    onDocument: () => ({ index: { _index: index } }),
    refreshOnCompletion: true,
  });
  expect([loaded.successful, loaded.failed]).toEqual([500, 0]);

  const { _id: id } = (await client.index({ index, body: { n: -1 }, refresh: true })).body;
  expect((await client.mget({ index, body: { ids: [id] } })).body.docs[0]._source).toEqual({ n: -1 });
  expect((await client.exists({ index, id: 'none' })).body).toBe(false);
  await client.reindex({
    refresh: true,
    body: { source: { index, query: { term: { parity: 'odd' } } }, dest: { index: 'odd' } },
  });
  await client.indices.forcemerge({ index: 'odd', max_num_segments: 1 });
  expect((await client.count({ index: 'odd' })).body.count).toBe(250);
  expect((await client.fieldCaps({ index, fields: 'n' })).body.fields.n.integer.aggregatable).toBe(true);
  await client.close();
});
