import { readdirSync, rmSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { FIELD_FAMILIES } from '../../../engine/protocol/fields.ts';
import { FORMAT_VERSION } from '../../../engine/storage/database.ts';
import { useEngine } from '../harness.ts';
import { DOCUMENT, FIELDS, FIXTURES, SAVED, unpackFolder } from './stored-folder.ts';

test("a folder of today's format is stored, with every field type", () => {
  expect(readdirSync(FIXTURES)).toContain(`format-${FORMAT_VERSION}`);
  expect(new Set(Object.keys(FIELDS))).toEqual(new Set(Object.values(FIELD_FAMILIES).flat()));
});

describe.each(readdirSync(FIXTURES))('a data folder of %s', (name) => {
  const dataDir = unpackFolder(name);
  afterAll(() => rmSync(dataDir, { recursive: true }));
  const { must, search } = useEngine({ dataDir, threads: 1 });

  test('gives its documents back', async () => {
    expect(await must('GET', '/types/_doc/all?routing=here')).toMatchObject({
      _version: 2,
      _seq_no: 1,
      _routing: 'here',
    });
    expect((await search('flagged')).hits.hits.map((hit) => hit._source)).toEqual([DOCUMENT]);
  });

  test.each(Object.keys(FIELDS))('finds the value of its %s field', async (type) => {
    expect((await search('types', { query: FIELDS[type][2] })).hits.hits.map((hit) => hit._id)).toEqual([
      'all',
    ]);
  });

  test('has its import, less a deleted row, and its saved work', async () => {
    const { hits, aggregations } = await search('sales', {
      size: 1,
      aggs: { twice: { sum: { script: { id: 'double' } } } },
    });
    expect(hits.hits[0]._source).toEqual({ day: '2024-01-02', city: 'city 1', amount: 1.25 });
    expect(aggregations.twice.value).toBe(9999 * 10_000 + 9999 / 2);
    expect((await must('GET', '/_app/datasets/sales')).report.loaded).toBe(10_000);
    for (const [kind, value] of Object.entries(SAVED))
      expect(await must('GET', `/_app/saved/${kind}`)).toEqual([{ id: 'one', value }]);
  });

  test('takes writes and merges', async () => {
    await must('POST', '/sales/_doc', { amount: 1 });
    await must('POST', '/sales/_forcemerge?max_num_segments=1');
    expect((await must('GET', '/sales/_count')).count).toBe(10_000);
  });
});
