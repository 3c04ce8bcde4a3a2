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
