import { beforeAll, describe, expect, test } from 'vitest';
import { ndjson, useEngine } from '../harness.ts';

const { load, must, send, search } = useEngine();
const docs = Array.from({ length: 12 }, (_, n) => ({
  _id: `${n}`,
  n,
  group: n % 3,
  words: n % 2 ? 'red fox' : 'red hen',
}));
const ids = ({ hits }) => hits.hits.map(({ _id }) => Number(_id));
const reasonOf = async (path, body?) => {
  const answer = await send('POST', path, body);
  expect(answer.status).toBe(400);
  return answer.body.error.reason;
};

beforeAll(async () => {
  await load('rows', { docs }, { segments: 3 });
  await load('more', { docs: docs.slice(0, 2) });
  const routed = docs.map((doc) => ({ ...doc, _routing: doc.n < 4 ? 'left' : 'north' }));
  await load('split', { settings: { number_of_shards: 2 }, docs: routed });
});

describe('parameters in the URL', () => {
  test('stand for the query, the sort and what is fetched', async () => {
    const query = 'q=red+fox&df=words&default_operator=AND';
    const fetched = '_source_includes=n,group&_source_excludes=group&docvalue_fields=group&version';
    const { hits } = await must('GET', `/rows/_search?${query}&sort=group,n:desc&from=1&size=1&${fetched}`);
    expect(hits.total.value).toBe(6);
    expect(hits.hits).toEqual([
      {
        _index: 'rows',
        _id: '3',
        _version: 1,
        _score: null,
        _source: { n: 3 },
        fields: { group: [0] },
        sort: [0, 3],
      },
    ]);
    expect((await must('GET', `/rows/_count?${query}`)).count).toBe(6);
  });

  test('choose shards by their routing', async () => {
    expect(ids(await must('GET', '/split/_search?routing=left'))).toEqual([0, 1, 2, 3]);
    expect(await reasonOf('/split/_search?preference=_shards:0')).toMatch('[routing]');
  });

  test('ask for scores across shards only where there is one', async () => {
    expect(ids(await must('GET', '/more/_search?search_type=dfs_query_then_fetch'))).toEqual([0, 1]);
    expect(await reasonOf('/split/_search?search_type=dfs_query_then_fetch')).toMatch('single shard');
  });
});

test('terminate_after reads the first matches of each shard, and says when there were more', async () => {
  const aggs = { all: { sum: { field: 'n' } } };
  const cut = await search('rows', { terminate_after: 5, sort: { n: 'desc' }, aggs });
  expect([ids(cut), cut.terminated_early, cut.aggregations.all.value]).toEqual([[4, 3, 2, 1, 0], true, 10]);
  expect((await search('rows', { terminate_after: 13 })).terminated_early).toBe(false);
  expect(await must('GET', '/split/_count?terminate_after=2')).toMatchObject({
    count: 4,
    terminated_early: true,
  });
});

test('indices_boost takes the first name, alias or wildcard that fits an index', async () => {
  await must('PUT', '/more/_alias/extra');
  const { hits } = await search('rows,more', { size: 3, indices_boost: [{ extra: 3 }, { '*': 2 }] });
  expect(hits.hits.map(({ _index, _score }) => [_index, _score])).toEqual([
    ['more', 3],
    ['more', 3],
    ['rows', 2],
  ]);
});

test('rescore reorders its window, and only weighs the hits past it', async () => {
  const rescore_query = { constant_score: { filter: { term: { group: 2 } }, boost: 4 } };
  const rescore = { window_size: 6, query: { rescore_query, query_weight: 0.5, rescore_query_weight: 2 } };
  const answer = await search('rows', { size: 3, rescore });
  expect(ids(answer)).toEqual([2, 5, 0]);
  expect([answer.hits.max_score, answer.hits.hits[2]._score]).toEqual([8.5, 0.5]);
  expect(await reasonOf('/rows/_search', { rescore, sort: 'n' })).toMatch(
    '[rescore] cannot be used with [sort]',
  );
});

test('each search of _msearch has its own index, and fails alone', async () => {
  const lines = [{}, { size: 1 }, { index: 'absent' }, {}, { index: ['more'], search_type: 'count' }, {}];
  const { responses } = await must(
    'POST',
    '/rows/_msearch?rest_total_hits_as_int',
    `${ndjson(lines)}\n{"sise":1}\n`,
  );
  expect(responses.map(({ status }) => status)).toEqual([200, 404, 200, 400]);
  expect([responses[0].hits.total, responses[2].hits]).toMatchObject([12, { total: 2, hits: [] }]);
  expect(await reasonOf('/_msearch', '{}\n')).toMatch('two lines');
});

test('_validate/query tells whether a query would run, and why not', async () => {
  expect((await must('GET', '/rows/_validate/query?q=n:3')).valid).toBe(true);
  expect(await must('POST', '/rows/_validate/query?explain', { query: { term: { n: 'x' } } })).toMatchObject({
    valid: false,
    explanations: [{ index: 'rows', valid: false, error: expect.stringContaining('[x]') }],
  });
  expect(await must('POST', '/rows/_validate/query', '{"query":')).toEqual({ valid: false });
});

test('a limit on counting gives a lower bound only when it is passed', async () => {
  const totalOf = async (most) => (await search('rows', { size: 0, track_total_hits: most })).hits.total;
  expect(await Promise.all([4, 12, false].map(totalOf))).toEqual([
    { value: 4, relation: 'gte' },
    { value: 12, relation: 'eq' },
    undefined,
  ]);
});
