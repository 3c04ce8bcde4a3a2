import { expect, test } from 'vitest';
import {
  addKind,
  addUseOfField,
  droppedAs,
  offerOf,
  optionsAs,
  redefine,
} from '../../../renderer/features/builder/model/add.ts';
import { notesOn } from '../../../renderer/features/builder/model/notes.ts';
import { applyRecipe, obstacleTo, RECIPES } from '../../../renderer/features/builder/model/recipes.ts';
import { fitted } from '../../../renderer/features/builder/model/seeds.ts';
import { aggsOf, find, request, stock } from './stock.ts';

const fieldNamed = (name) => stock.fields.find((field) => field.name === name);
const recipe = (start) => RECIPES.find(({ label }) => label.startsWith(start));
const sum = { sum: { field: 'total' } };
const regions = { terms: { field: 'region' } };
const months = { date_histogram: { field: 'day', calendar_interval: 'month' } };

function drop(text, name, holder?, role = 'bucket', span = 0) {
  const field = fieldNamed(name);
  return addUseOfField(
    text,
    { holder: find(text, holder) },
    field,
    droppedAs(field, role, span, stock),
    stock,
  );
}

test('a dropped number is a histogram with a round interval, or a sum where metrics go', () => {
  expect(aggsOf(drop('{}', 'total', undefined, 'bucket', 937))).toEqual({
    by_total: { histogram: { field: 'total', interval: 20 } },
  });
  expect(aggsOf(drop('{}', 'total', undefined, 'metric'))).toEqual({ sum_total: sum });
});

test('a dropped field gets the nested step that it needs, or uses the one that is there', () => {
  const first = drop('{}', 'lines.sku');
  expect(first.path).toEqual(['aggs', 'lines', 'aggs', 'by_lines_sku']);
  const second = drop(first.text, 'lines.price', undefined, 'metric');
  expect(aggsOf(drop(second.text, 'region', 'by_lines_sku'))).toEqual({
    lines: {
      nested: { path: 'lines' },
      aggs: {
        by_lines_sku: {
          terms: { field: 'lines.sku' },
          aggs: { documents: { reverse_nested: {}, aggs: { by_region: regions } } },
        },
        total_lines_price: { sum: { field: 'lines.price' } },
      },
    },
  });
});

test('new buckets take in the metrics at their level, and leave other buckets alone', () => {
  expect(aggsOf(drop(request({ s: sum }), 'region'))).toEqual({
    by_region: { ...regions, aggs: { s: sum } },
  });
  expect(aggsOf(drop(request({ m: months }), 'region'))).toEqual({ m: months, by_region: regions });
});

test('a new metric starts on a quantity, not on an id', () => {
  const { options } = offerOf(find('{}'), 'avg', stock);
  expect(aggsOf(addKind('{}', find('{}'), 'avg', options, stock))).toEqual({
    avg_total: { avg: { field: 'total' } },
  });
});

test('a kind that cannot stand somewhere says why', () => {
  const holder = find(request({ r: regions }), 'r');
  const obstacles = ['derivative', 'global', 'reverse_nested', 'avg_bucket'].map(
    (kind) => offerOf(holder, kind, stock).obstacle,
  );
  expect(obstacles).toEqual([
    'Only inside a histogram or date histogram',
    'Only at the top level',
    'Only inside a nested step',
    'Needs buckets beside it',
  ]);
});

test('ranges cut the field’s span at round numbers or whole days', () => {
  expect(fitted({ ranges: [] }, fieldNamed('total'), { from: 3, to: 937 }).ranges).toEqual([
    { to: 300 },
    { from: 300, to: 600 },
    { from: 600 },
  ]);
  const january = { from: Date.UTC(2024, 0, 1, 5), to: Date.UTC(2024, 0, 31, 5) };
  expect(fitted({ ranges: [] }, fieldNamed('day'), january).ranges[1]).toEqual({
    from: '2024-01-11',
    to: '2024-01-21',
  });
});

test('another kind keeps the shared options, and only a name that the builder gave follows', () => {
  const text = request({
    r: {
      terms: { field: 'region', order: { sum_total: 'desc' } },
      aggs: { sum_total: { sum: { field: 'total', missing: 0 } } },
    },
  });
  const asAverage = (source, name) =>
    redefine(source, find(source, name), 'avg', optionsAs(find(source, name), 'avg', stock), stock).text;
  expect(asAverage(text, 'sum_total')).toBe(
    text.replaceAll('sum_total', 'avg_total').replace('"sum"', '"avg"'),
  );
  const named = text.replaceAll('sum_total', 'revenue');
  expect(asAverage(named, 'revenue')).toBe(named.replace('"sum"', '"avg"'));
  expect(optionsAs(find(text, 'r'), 'histogram', stock)).toBeUndefined();
});

test('a change over time for each region puts the regions outside the months, and says so', () => {
  const text = request({ m: { ...months, aggs: { r: { ...regions, aggs: { s: sum } } } } });
  const cooked = applyRecipe(text, find(text, 'r'), recipe('Change'), stock);
  expect(aggsOf(cooked)).toEqual({
    r: {
      ...regions,
      aggs: { m: { ...months, aggs: { s: sum, s_change: { derivative: { buckets_path: 's' } } } } },
    },
  });
  expect(cooked.notice).toContain('r now holds m');
  expect(obstacleTo(recipe('Change'), find(request({ r: regions }), 'r'), stock)).toBeDefined();
});

test.each(['Share', 'Keep'])('the recipe %s raises the size of terms, and says so', (label) => {
  const text = request({ r: regions });
  const cooked = applyRecipe(text, find(text, 'r'), recipe(label), stock);
  expect(aggsOf(cooked).r.terms.size).toBe(1000);
  expect(cooked.notice).toContain('1,000');
});

test('terms warn for as long as size hides buckets from a pipeline', () => {
  const keep = { bucket_selector: { buckets_path: { n: '_count' }, script: 'params.n > 1' } };
  const text = request({ m: { ...months, aggs: { r: { ...regions, aggs: { keep } } } } });
  const answer = (...others) => ({
    m: { buckets: others.map((count) => ({ r: { sum_other_doc_count: count, buckets: [] } })) },
  });
  const [note] = notesOn(find(text, 'r'), stock, answer(0, 5, 2));
  expect(note.message).toBe(
    'The pipeline keep sees only the first 10 buckets. The rest, with 7 documents, are left out.',
  );
  expect(aggsOf(note.remedy.apply(text)).m.aggs.r.terms.size).toBe(1000);
  expect(notesOn(find(text, 'r'), stock, answer(0, 0))).toEqual([]);
  expect(notesOn(find(request({ r: regions }), 'r'), stock, { r: { sum_other_doc_count: 9 } })).toEqual([]);
});

test('a field at another nested level is pointed out, and its step added on request', () => {
  const price = { sum: { field: 'lines.price' } };
  const text = request({ r: { terms: { field: 'region', order: { p: 'desc' } }, aggs: { p: price } } });
  const [note] = notesOn(find(text, 'p'), stock);
  expect(aggsOf(note.remedy.apply(text)).r).toEqual({
    terms: { field: 'region', order: { 'lines>p': 'desc' } },
    aggs: { lines: { nested: { path: 'lines' }, aggs: { p: price } } },
  });
});
