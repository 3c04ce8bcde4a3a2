import { afterAll, beforeAll, expect, test } from 'vitest';
import { OPENSEARCH_URL, withOpenSearch } from '../../opensearch.ts';
import { borrowIndex, openLocal, visits } from './sides.ts';

let local: ReturnType<typeof openLocal>;

beforeAll(async () => {
  local = openLocal();
  await local.importRows('visits', visits(3000));
});
afterAll(() => local[Symbol.asyncDispose]());

const compare = (other: unknown, aggs: object) =>
  local.call('POST', '/_app/compare', { index: 'visits', with: other, request: { aggs } });
const causesIn = ({ differences }) => new Set(differences.map(({ cause }) => cause));
const users = { users: { terms: { field: 'user', size: 5 }, aggs: { time: { sum: { field: 'millis' } } } } };

test('a preview of shards shows the counts that a small shard_size gets wrong, and leaves no index behind', async () => {
  expect(causesIn(await compare({ shards: 5, shardSize: 5 }, users))).toEqual(new Set(['shard-truncation']));
  expect((await compare({ shards: 5, shardSize: 300 }, users)).differences).toEqual([]);
  expect(await local.call('GET', '/_app/datasets')).toMatchObject([{ name: 'visits' }]);
});

withOpenSearch('a comparison', () => {
  const index = borrowIndex();
  const there = `os:${index.name}`;

  beforeAll(async () => {
    await local.call('PUT', '/_app/connections/os', { url: OPENSEARCH_URL });
    await local.follow('push', { index: 'visits', to: there, shards: 3 });
  });
  afterAll(() => index[Symbol.asyncDispose]());

  test('finds no difference in what a cluster answers exactly', async () => {
    const days = {
      date_histogram: { field: 'at', interval: 'day' },
      aggs: { time: { stats: { field: 'millis' } } },
    };
    expect(await compare(there, { days })).toEqual({
      compared: 1 + 28 * 6,
      shards: 3,
      differences: [],
      warnings: [],
    });
  });

  test('finds the truncation that the preview foretold', async () => {
    const real = await compare(there, users);
    expect(causesIn(real)).toEqual(new Set(['shard-truncation']));
    const counts = ({ differences }) => differences.filter(({ path }) => path.length === 2);
    expect(counts(await compare({ shards: 3 }, users))).toEqual(counts(real));
  });

  test('blames a sketch for an estimate', async () => {
    expect(causesIn(await compare(there, { p: { percentiles: { field: 'millis' } } }))).toEqual(
      new Set(['sketch']),
    );
  });

  test('warns of a kind that the server lacks', async () => {
    expect((await compare(there, { b: { boxplot: { field: 'millis' } } })).warnings).toEqual([
      'OpenSearch has no [boxplot].',
    ]);
  });

  test('blames the data for a document that only one side has', async () => {
    await index.call('PUT', '/_doc/extra?refresh', { color: 'mauve' });
    const { differences } = await compare(there, { colors: { terms: { field: 'color' } } });
    await index.call('DELETE', '/_doc/extra?refresh');
    expect(differences).toEqual([
      { path: ['Matching documents'], local: 3000, other: 3001, cause: 'data' },
      { path: ['colors', 'mauve'], other: 1, cause: 'data' },
    ]);
  });
});
