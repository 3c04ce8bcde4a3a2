import { expect, test } from 'vitest';
import { exportDocuments } from '../../../engine/charts/table/documents.ts';

/** A server that answers a scroll with `pages`, and records what it is asked. */
function serverOf(pages, more = {}) {
  const calls = [];
  const left = [...pages];
  const call = async (method, path, body) => {
    calls.push({ method, path, body });
    const hits = (left.shift() ?? []).map((_source) => ({ _source }));
    return { _scroll_id: 'id', hits: { total: { value: pages.flat().length }, hits }, ...more };
  };
  return { calls, call };
}

const datasetOf = (types) => ({
  name: 'a/b',
  fields: Object.entries(types).map(([name, type]) => ({ name, type })),
});

test('a CSV export has a column for each field, keeps lists and places whole, and names what has no column', async () => {
  const dataset = datasetOf({
    id: 'long',
    'who.name': 'keyword',
    place: 'geo_point',
    'lines.sku': 'keyword',
    late: 'keyword',
  });
  const first = {
    id: 9007199254740993n,
    who: { name: '=A1' },
    place: { lat: 1, lon: 2 },
    lines: [{ sku: 'x' }],
  };
  const pages = await Array.fromAsync(
    exportDocuments(serverOf([[first], [{ late: 'z', stray: 1 }]]).call, dataset, {}, 'csv'),
  );
  expect(
    pages
      .map(({ text }) => text)
      .join('')
      .split('\r\n'),
  ).toEqual([
    'id,who.name,place,late,lines',
    `9007199254740993,'=A1,"{""lat"":1,""lon"":2}",,"[{""sku"":""x""}]"`,
    ',,,z,',
    '',
  ]);
  expect(pages.at(-1)).toMatchObject({ done: 2, total: 2, dropped: new Set(['stray']) });
});

test('an export asks only for what selects the documents, and frees its scroll when it is cancelled', async () => {
  const { calls, call } = serverOf([[{ n: 1 }], [{ n: 2 }]]);
  const request = { query: { term: { n: 1 } }, size: 0, from: 3, aggs: {} };
  const pages = exportDocuments(call, datasetOf({}), request, 'ndjson');
  expect((await pages.next()).value.text).toBe('{"n":1}\n');
  await pages.return(undefined);
  expect(calls).toEqual([
    {
      method: 'POST',
      path: '/a%2Fb/_search?scroll=5m',
      body: { query: request.query, sort: ['_doc'], size: 5000 },
    },
    { method: 'DELETE', path: '/_search/scroll', body: { scroll_id: 'id' } },
  ]);
});

test('an export fails, and does not come out short, when a shard does not answer', async () => {
  const { call } = serverOf([[{ n: 1 }]], { _shards: { failed: 1 } });
  await expect(Array.fromAsync(exportDocuments(call, datasetOf({}), {}, 'csv'))).rejects.toThrow(
    'documents would be missing',
  );
});
