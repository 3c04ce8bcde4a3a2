import { beforeAll, expect, test } from 'vitest';
import { followImport, stringifyJson } from '../../engine/api/library.ts';
import { describeKinds } from '../../engine/search/describe.ts';
import { useEngine } from '../engine/harness.ts';
import { exampleOf, FORUM } from './aggregation-examples.ts';
import { aggregationsPage } from './aggregations-page.ts';

const { engine, load, must, search } = useEngine();
const { aggregations: KINDS } = describeKinds();

beforeAll(async () => {
  for (const index of ['web-logs', 'orders']) {
    const { handle, options } = await must('POST', `/_app/samples/${index}`);
    const body = JSON.stringify({ files: [handle], index, options });
    await followImport(
      await engine.fetch(new Request('http://localhost/_app/imports', { method: 'POST', body })),
    );
  }
  await load('forum', { ...FORUM, docs: FORUM.docs.map((doc) => ({ ...doc, _routing: 'q' })) });
});

test('the page of aggregations says what the schemas do', async () => {
  await expect(aggregationsPage(KINDS)).toMatchFileSnapshot('../../docs/aggregations.md');
});

test.for(Object.keys(KINDS))('the example of %s finds something in its sample', async (name) => {
  const { index, request } = exampleOf(name, KINDS[name]);
  const { aggregations } = await search(index, request);
  const holder = aggregations.example
    ? aggregations
    : (aggregations.items ?? aggregations.by_day.buckets.at(-1));
  const answer = KINDS[name].shape === 'none' ? holder : holder.example;
  expect(stringifyJson(answer)).toMatch(/[:[]-?(?:0\.)?\d*[1-9]/);
});
