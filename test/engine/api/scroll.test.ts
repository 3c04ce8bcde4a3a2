import { expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { load, must, send } = useEngine();
const docs = Array.from({ length: 25 }, (_, n) => ({
  _id: `${n}`,
  n,
  group: n % 3,
  words: `a ${'b '.repeat(n % 4)}`,
}));

async function rest(first) {
  const hits = [];
  for (let page = first; page.hits.hits.length > 0;) {
    hits.push(...page.hits.hits);
    page = await must('POST', '/_search/scroll', { scroll: '1m', scroll_id: page._scroll_id });
  }
  return hits;
}

test.each([{}, { sort: ['_doc'] }, { sort: { group: 'desc' } }, { query: { match: { words: 'b' } } }])(
  'the pages of a scroll with %j are the hits of one search',
  async (body) => {
    await load('rows', { docs }, { segments: 3 });
    const whole = await must('POST', '/rows/_search', { ...body, size: 100 });
    expect(await rest(await must('POST', '/rows/_search?scroll=1m&size=4', body))).toEqual(whole.hits.hits);
  },
);

test('a scroll stays the same through writes and a merge, until it is cleared', async () => {
  await load('rows', { docs }, { segments: 3 });
  const first = await must('POST', '/rows/_search?scroll=1m', { size: 4, sort: ['n'] });
  expect((await must('GET', '/rows/_stats'))._all.total.search.open_contexts).toBe(1);
  await must('POST', '/rows/_delete_by_query?refresh', { query: { term: { group: 1 } } });
  await must('POST', '/rows/_forcemerge?max_num_segments=1');
  expect((await rest(first)).map(({ _source }) => _source.n)).toEqual(docs.map(({ n }) => n));
  expect(await must('DELETE', `/_search/scroll/${first._scroll_id}`)).toEqual({
    succeeded: true,
    num_freed: 1,
  });
  expect((await send('POST', '/_search/scroll', { scroll_id: first._scroll_id })).status).toBe(404);
});

const numbersOf = (hits) => hits.map(({ _source }) => _source.n);

test('every page has the total, and only the first has aggregations', async () => {
  await load('rows', { docs }, { segments: 3 });
  const first = await must('POST', '/rows/_search?scroll=1m&q=group:0&size=2', {
    aggs: { top: { max: { field: 'n' } } },
  });
  const second = await must('GET', `/_search/scroll?scroll_id=${first._scroll_id}`);
  expect([first.aggregations.top.value, second.aggregations]).toEqual([24, undefined]);
  expect(second.hits.total).toEqual({ value: 9, relation: 'eq' });
});

test('a scroll loses nothing to a sort whose format drops digits', async () => {
  const timed = docs.map((doc) => ({ ...doc, time: new Date(1e12 + doc.n * 1000).toISOString() }));
  await load('rows', { docs: timed }, { segments: 3 });
  const sort = { time: { order: 'desc', format: 'yyyy-MM-dd' } };
  const hits = await rest(await must('POST', '/rows/_search?scroll=1m', { size: 4, sort }));
  expect(numbersOf(hits)).toEqual(docs.map(({ n }) => n).reverse());
});

test('slices share the documents out, and an old scan reads them all', async () => {
  await load('rows', { docs }, { segments: 3 });
  const open = async (params, body) =>
    rest(await must('POST', `/rows/_search?scroll=1m&size=4${params}`, body));
  const slices = await Promise.all([0, 1, 2].map((id) => open('', { slice: { id, max: 3 } })));
  expect(slices.map(({ length }) => length)).toEqual([9, 8, 8]);
  expect(new Set(numbersOf(slices.flat())).size).toBe(25);
  expect(await open('&search_type=scan', {})).toHaveLength(25);
});

test('a point in time stays the same through writes and a merge, and breaks ties', async () => {
  await load('rows', { docs }, { segments: 3 });
  const { id } = await must('POST', '/rows/_pit?keep_alive=1m');
  const hits = [];
  for (let page, search_after; page?.length !== 0; search_after = page.at(-1)?.sort) {
    page = (await must('POST', '/_search', { pit: { id }, size: 4, sort: 'group', search_after })).hits.hits;
    hits.push(...page);
    await must('POST', '/rows/_update_by_query?refresh', { script: 'ctx._source.n += 100' });
    await must('POST', '/rows/_forcemerge?max_num_segments=1');
  }
  expect(numbersOf(hits)).toEqual(docs.toSorted((a, b) => a.group - b.group).map(({ n }) => n));
  expect((await send('POST', '/rows/_search', { pit: { id } })).status).toBe(400);
  await must('DELETE', '/_search/scroll/_all');
  expect(await must('DELETE', '/_pit', { id })).toEqual({ succeeded: true, num_freed: 1 });
  expect((await send('POST', '/_search', { pit: { id } })).status).toBe(404);
});

test('a point in time lasts as long as its last search asked, and then lets go', async () => {
  await load('rows', { docs });
  const { pit_id: id } = await must('POST', '/rows/_search/point_in_time?keep_alive=1h');
  expect((await must('GET', '/_search/point_in_time/_all')).pits).toMatchObject([{ pit_id: id }]);
  const page = await must('POST', '/_search', { pit: { id, keep_alive: '20ms' }, sort: 'n', size: 1 });
  expect([page.pit_id, page.hits.hits[0].sort]).toEqual([id, [0]]);
  await expect.poll(async () => (await must('GET', '/rows/_stats'))._all.total.search.open_contexts).toBe(0);
  expect((await send('POST', '/_search', { pit: { id } })).status).toBe(404);
});
