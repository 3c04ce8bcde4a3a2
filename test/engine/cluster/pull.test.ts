import { expect, test } from 'vitest';
import { OPENSEARCH_URL, withOpenSearch } from '../../opensearch.ts';
import { passTo, startProxy } from './proxy.ts';
import { borrowIndex, openLocal } from './sides.ts';

async function fill(index: ReturnType<typeof borrowIndex>, count: number) {
  await index.call('PUT', '', { settings: { number_of_shards: 3 } });
  const lines = Array.from(
    { length: count },
    (_, n) => `{"index":{"_id":"id-${n}"}}\n{"n":${n},"tag":"t${n % 7}"}\n`,
  );
  await index.call('POST', '/_bulk?refresh&filter_path=errors', lines.join(''));
}

withOpenSearch('a pull', () => {
  test("copies a query's matches with their ids, and never overwrites", async () => {
    await using local = openLocal();
    await using index = borrowIndex();
    await fill(index, 5000);
    await local.call('PUT', '/_app/connections/os', { url: OPENSEARCH_URL });
    const request = { from: `os:${index.name}`, index: 'here', query: { range: { n: { gte: 500 } } } };
    expect(await local.follow('pull', request)).toMatchObject({ copied: 4500, refused: 0, notes: [] });
    await expect(local.follow('pull', request)).rejects.toThrow(/already exists/);
    const sources = await local.sources('here');
    expect(Object.keys(sources)).toHaveLength(4500);
    expect(sources['id-4999']).toEqual({ n: 4999, tag: 't1' });
  });

  test('keeps in _source what it cannot index, and says so', async () => {
    await using local = openLocal();
    await using index = borrowIndex();
    const properties = { shape: { type: 'geo_shape' }, body: { type: 'text', analyzer: 'basque' } };
    await index.call('PUT', '', { mappings: { properties } });
    const document = { shape: 'POINT (1 2)', body: 'kaixo\nmundua' };
    await index.call('PUT', '/_doc/1?refresh', JSON.stringify(document, undefined, 2));
    await local.call('PUT', '/_app/connections/os', { url: OPENSEARCH_URL });
    const { notes } = await local.follow('pull', { from: `os:${index.name}`, index: 'here' });
    expect(notes.join()).toMatch(/\[shape\].*\[body.analyzer\]/);
    expect(await local.sources('here')).toEqual({ 1: document });
  });

  test('that loses a page fails, and leaves nothing behind', async () => {
    await using local = openLocal();
    await using index = borrowIndex();
    await fill(index, 5000);
    let pages = 0;
    await using proxy = await startProxy({
      upstream: passTo(OPENSEARCH_URL),
      fault: ({ path }) => (path === '/_search/scroll' && ++pages === 1 ? 'lose' : undefined),
    });
    await local.call('PUT', '/_app/connections/os', { url: proxy.url });
    const pulled = local.follow('pull', { from: `os:${index.name}`, index: 'here' });
    await expect(pulled).rejects.toThrow(/sent only 4000 of its 5000 documents/);
    await expect(local.call('GET', '/here/_count')).rejects.toThrow(/index_not_found/);
  });

  test("is not needed to scroll through a cluster's index", async () => {
    await using local = openLocal();
    await using index = borrowIndex();
    await fill(index, 15);
    await local.call('PUT', '/_app/connections/os', { url: OPENSEARCH_URL });
    const { _scroll_id: id } = await local.call('POST', `/os:${index.name}/_search?scroll=1m`);
    expect(
      (await local.call('POST', '/_search/scroll', { scroll_id: id, scroll: '1m' })).hits.hits,
    ).toHaveLength(5);
    expect(await local.call('DELETE', '/_search/scroll', { scroll_id: [id] })).toMatchObject({
      succeeded: true,
    });
  });
});
