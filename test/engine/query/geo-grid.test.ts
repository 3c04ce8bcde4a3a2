import { latLngToCell } from 'h3-js';
import { beforeAll, expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { load, search, send } = useEngine();

const PLACES = { london: '51.5074,-0.1278', paris: '48.8566,2.3522', pole: '89.5,10' };
const inCell = (cell) => ({ query: { geo_grid: { place: cell } } });

beforeAll(() =>
  load('places', {
    mappings: { properties: { place: { type: 'geo_point' } } },
    docs: Object.entries(PLACES).map(([_id, place]) => ({ _id, place })),
  }),
);

test.each([
  [{ geohash: 'u0' }, ['paris']],
  [{ geotile: '6/32/22' }, ['paris']],
  [{ geotile: '2/2/0' }, ['pole']],
  [{ geohex: latLngToCell(51.5074, -0.1278, 3) }, ['london']],
])('the cell %j holds %j', async (cell, ids) => {
  expect((await search('places', inCell(cell))).hits.hits.map(({ _id }) => _id)).toEqual(ids);
});

test('a key that names no cell is refused', async () => {
  const { status, body } = await send('POST', '/places/_search', inCell({ geotile: '1/5/5' }));
  expect([status, body.error.reason]).toEqual([
    400,
    expect.stringContaining('[1/5/5] is not a [geotile] cell'),
  ]);
});
