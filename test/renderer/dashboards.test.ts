import { expect, test } from 'vitest';
import { requestOfTile, withTilePick } from '../../renderer/features/dashboards/dashboard.ts';
import { layOut } from '../../renderer/features/dashboards/grid.ts';

const tileOf = (request) => ({
  id: 't',
  text: JSON.stringify(request),
  panel: 'a',
  settings: {},
  columns: 6,
  rows: 8,
});
const keep = (query) => ({ action: 'keep', query, path: [], label: '', global: false });
const [web, auth] = ['web', 'auth'].map((service) => ({ term: { service } }));

test('a click filters every chart but its own, and replaces the click before it', () => {
  const first = withTilePick('{}', tileOf({}), keep(web));
  const { text, tile } = withTilePick(first.text, first.tile, keep(auth));
  expect(requestOfTile(tile, JSON.parse(text)).request).toEqual({});
  expect(requestOfTile(tileOf({}), JSON.parse(text)).request.query.bool.filter).toEqual([auth]);
});

test('the shared time range replaces a chart’s own, and its other filters stay', () => {
  const during = (gte, lt) => ({ range: { at: { gte, lt } } });
  const aggs = { a: { date_histogram: { field: 'at', calendar_interval: 'day' } } };
  const tile = tileOf({ query: { bool: { filter: [web, during('2024-01-01', '2024-02-01')] } }, aggs });
  const shared = during('2024-03-01T10:00:00Z', '2024-03-01T11:00:00Z');
  const { request } = requestOfTile(tile, { query: shared });
  expect(request.query.bool).toEqual({ must: { bool: { filter: [web] } }, filter: [shared], must_not: [] });
  expect(request.aggs.a.date_histogram.calendar_interval).not.toBe('day');
});

test('tiles fill the room beside a tall one before they start a new row', () => {
  const boxes = layOut(
    [
      [6, 8],
      [6, 4],
      [6, 4],
      [12, 4],
    ].map(([columns, rows]) => ({ columns, rows })),
    1200,
    10,
  );
  expect(boxes.map(({ x, y }) => [x, y])).toEqual([
    [0, 0],
    [600, 0],
    [600, 40],
    [0, 80],
  ]);
});
