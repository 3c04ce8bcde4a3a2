import { expect, test } from 'vitest';
import { ndjson, useEngine } from '../harness.ts';
import { applyWrite, bulkOf, MAPPINGS, randomWrites, seeded } from './model.ts';

const ROUNDS = Number(process.env.AGGSCOPE_TEST_ROUNDS ?? 4);
const { send, must, load, search } = useEngine();

const hitsOf = async (index) =>
  (await search(index, { size: 10_000 })).hits.hits.map((hit) => [hit._id, hit._source]);
const statusesOf = ({ body }) => body.items.map((item) => Object.values(item)[0].status);
const statsOf = async (index) => (await must('GET', `/${index}/_stats`))._all.primaries;

test.each([...Array(ROUNDS).keys()])(
  'writes, refreshes and merges agree with a model (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const shards = seed % 2 === 0 ? 1 : 3;
    const settings = {
      number_of_shards: shards,
      refresh_interval: -1,
      'merge.policy.segments_per_tier': 2 + random(4),
    };
    await load('model', { settings, mappings: MAPPINGS, docs: [] });
    // One shard keeps the order of arrival.
    const ordered = (entries) => (shards === 1 ? entries : new Map(entries));
    const documents = new Map();
    let refreshed = [];
    for (let step = 0; step < 30; step++) {
      const writes = randomWrites(random, [1, 1, 20, 1200][random(4)], 900);
      expect(statusesOf(await send('POST', '/model/_bulk', bulkOf(writes)))).toEqual(
        writes.map((write) => applyWrite(documents, write)),
      );
      const upkeep = ['_refresh', '_refresh', '_forcemerge?max_num_segments=2'][random(8)];
      if (upkeep) {
        await must('POST', `/model/${upkeep}`);
        refreshed = [...documents];
      }
      const ids = writes.slice(0, 20).map(({ id }) => id);
      expect((await must('POST', '/model/_mget', { ids })).docs.map((doc) => doc._source)).toEqual(
        ids.map((id) => documents.get(id)),
      );
      expect(ordered(await hitsOf('model'))).toEqual(ordered(refreshed));
    }
  },
);

test('clients that write side by side lose nothing, while searches see each document once', async () => {
  await load('shared', {
    settings: { 'merge.policy.segments_per_tier': 3, refresh_interval: '5ms' },
    mappings: MAPPINGS,
    docs: [],
  });
  const documents = new Map();
  async function client(number) {
    const random = seeded(number);
    for (let step = 0; step < 15; step++) {
      const writes = randomWrites(random, [1, 900][random(2)], 1200, `${number}-`);
      expect(statusesOf(await send('POST', '/shared/_bulk', bulkOf(writes)))).toEqual(
        writes.map((write) => applyWrite(documents, write)),
      );
      const { hits, aggregations } = await search('shared', {
        size: 0,
        aggs: { ids: { terms: { field: '_id', size: 1 } } },
      });
      expect(aggregations.ids.buckets[0]?.doc_count ?? 0).toBe(Math.min(1, hits.total.value));
    }
  }
  await Promise.all([0, 1, 2, 3].map(client));
  await must('POST', '/shared/_refresh');
  expect(new Map(await hitsOf('shared'))).toEqual(documents);
});

test('single writes leave few segments, and generated ids outlive the merges', async () => {
  const ids = [];
  for (let n = 0; n < 45; n++) ids.push((await must('POST', '/drip/_doc?refresh', { n }))._id);
  expect((await statsOf('drip')).segments.count).toBeLessThan(10);
  expect(await hitsOf('drip')).toEqual(ids.map((id, n) => [id, { n }]));
  await must('DELETE', `/drip/_doc/${ids[5]}`);
  await must('POST', '/drip/_forcemerge?max_num_segments=1');
  const { hits } = await search('drip', { query: { ids: { values: [ids[2], ids[5], ids[40]] } } });
  expect(hits.hits.map((hit) => hit._source.n)).toEqual([2, 40]);
});

test('the space of deleted documents goes back to the disk, unasked', async () => {
  const lines = Array.from({ length: 20_000 }, (_, n) => [
    { index: {} },
    { n, text: Array.from({ length: 6 }, () => crypto.randomUUID()).join() },
  ]);
  await must('POST', '/bulky/_bulk?refresh', ndjson(lines.flat()));
  await must('POST', '/bulky/_forcemerge');
  const before = (await statsOf('bulky')).store.size_in_bytes;
  await must('POST', '/bulky/_delete_by_query?refresh', { query: { range: { n: { gte: 1000 } } } });
  await expect
    .poll(async () => (await statsOf('bulky')).store.size_in_bytes, { timeout: 20_000 })
    .toBeLessThan(before / 2);
  expect((await statsOf('bulky')).docs).toEqual({ count: 1000, deleted: 0 });
});
