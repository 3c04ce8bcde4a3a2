import { beforeAll, expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { engine, must, search } = useEngine({ threads: 1 });

beforeAll(async () => {
  const body =
    'host,level,note\nweb-1,ERROR,connection refused\nweb-2,info,timed out\nweb-1,error,all good\n';
  const upload = await engine.fetch(
    new Request('http://localhost/_app/files?name=a.csv', { method: 'POST', body }),
  );
  const { handle } = await upload.json();
  await engine
    .fetch(
      new Request('http://localhost/_app/imports', {
        method: 'POST',
        body: JSON.stringify({ files: [handle], index: 'a' }),
      }),
    )
    .then((response) => response.text());
});

test.each([
  [{ match: { note: 'refused' } }, 1],
  [{ match: { note: 'connection refused' } }, 1],
  [{ match_phrase_prefix: { note: 'timed o' } }, 1],
  [{ match: { host: 'web-1' } }, 2],
  [{ query_string: { query: 'refused' } }, 1],
  [{ query_string: { query: 'level:error' } }, 2],
  [{ query_string: { query: 'level.keyword:error' } }, 1],
  [{ term: { level: 'error' } }, 1],
  [{ term: { note: 'refused' } }, 0],
])('an imported keyword is searched by its words, and compared whole: %j finds %i', async (query, count) => {
  expect((await must('POST', '/a/_count', { query })).count).toBe(count);
});

test('the words that found it are highlighted', async () => {
  const { hits } = await search('a', {
    query: { match: { note: 'refused' } },
    highlight: { fields: { '*': {} } },
  });
  expect(hits.hits[0].highlight).toEqual({ note: ['connection <em>refused</em>'] });
});
