import { beforeAll, expect, test } from 'vitest';
import { useImporter } from '../ingest/importer.ts';

const { run, must, search } = useImporter({ threads: 1 });

beforeAll(async () => {
  await run('host,level,note\nweb-1,ERROR,connection refused\nweb-2,info,timed out\nweb-1,error,all good\n', {
    index: 'a',
  });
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
