import { beforeAll, expect, test } from 'vitest';
import { addKind, offerOf } from '../../../renderer/features/builder/model/add.ts';
import { fieldNamed, withComputed } from '../../../renderer/features/builder/model/fields.ts';
import { branchAt } from '../../../renderer/features/builder/model/outline.ts';
import { addComputedField } from '../../../renderer/features/builder/model/computed.ts';
import { applyRecipe, RECIPES } from '../../../renderer/features/builder/model/recipes.ts';
import { dependsOnSpan, fitted } from '../../../renderer/features/builder/model/seeds.ts';
import { useEngine } from '../../engine/harness.ts';
import { find, kinds } from './stock.ts';

const { engine, must, search, load } = useEngine();
const stocks = {};
const places = {};

beforeAll(async () => {
  for (const index of ['orders', 'web-logs']) {
    const { handle, options } = await must('POST', `/_app/samples/${index}`);
    const body = JSON.stringify({ files: [handle], index, options });
    await (await engine.fetch(new Request('http://localhost/_app/imports', { method: 'POST', body }))).text();
  }
  // Neither sample has parents and children.
  await load('threads', {
    mappings: { properties: { link: { type: 'join', relations: { question: 'answer' } } } },
    docs: [
      { _id: '1', link: 'question' },
      { _id: '2', _routing: '1', link: { name: 'answer', parent: '1' } },
    ],
  });
  for (const index of ['orders', 'web-logs', 'threads'])
    stocks[index] = { kinds, fields: (await must('GET', `/_app/datasets/${index}`)).fields };
});

/** Does what choosing the kind in a menu does. Nothing, if the menu does not offer it there. */
async function add(index, { text, path }, kind) {
  const stock = stocks[index];
  const holder = branchAt(find(text), path);
  let { options } = offerOf(holder, kind, stock);
  if (!options) return undefined;
  const field = dependsOnSpan(options) && fieldNamed(stock.fields, options.field);
  if (field && ['long', 'double', 'date'].includes(field.type)) {
    const { span } = (await search(index, { size: 0, aggs: { span: { stats: { field: field.name } } } }))
      .aggregations;
    options = fitted(options, field, { from: span.min, to: span.max });
  }
  return addKind(text, holder, kind, options, stock);
}

const TOP = { text: '{ "size": 0 }', path: [] };

/** The top, a date histogram with metrics, the level beside it, and a nested step. */
async function placesIn(index) {
  let days = await add(index, TOP, 'date_histogram');
  for (const kind of days ? ['sum', 'cardinality', 'percentiles'] : [])
    days = { ...days, text: (await add(index, days, kind)).text };
  return [TOP, days, days && { ...days, path: [] }, await add(index, TOP, 'nested')].filter(Boolean);
}

test.each(Object.keys(kinds.aggregations))(
  '%s can be added, and runs on each dataset that offers it',
  async (kind) => {
    let runs = 0;
    for (const index of ['orders', 'web-logs', 'threads']) {
      if (index === 'threads' && runs > 0) break;
      for (const place of await (places[index] ??= placesIn(index))) {
        const added = await add(index, place, kind);
        if (!added) continue;
        expect(branchAt(find(added.text), added.path).kind).toBe(kind);
        expect(await search(index, added.text)).toHaveProperty(['aggregations', added.path[1]]);
        runs++;
        break;
      }
    }
    expect(runs).toBeGreaterThan(0);
  },
);

test('each recipe gives the numbers that its name promises', async () => {
  const docs = [10, 30, 20, 0, 15, 25].map((n, day) => ({ day: `2024-01-0${day + 1}`, n }));
  await load('days', { docs });
  const text =
    '{"aggs": {"d": {"date_histogram": {"field": "day", "calendar_interval": "day"}, "aggs": {"n": {"sum": {"field": "n"}}}}}}';
  const results = {};
  for (const recipe of RECIPES) {
    const cooked = applyRecipe(text, find(text, 'd'), recipe, { kinds, fields: [] });
    const { buckets } = (await search('days', cooked.text)).aggregations.d;
    results[recipe.label] = buckets.map(
      (bucket) => bucket[recipe.kind === 'bucket_selector' ? 'n' : cooked.path.at(-1)]?.value,
    );
  }
  expect(results).toEqual({
    'Share of total': [0.1, 0.3, 0.2, 0, 0.15, 0.25],
    'Change from previous period': [undefined, 20, -10, -20, 15, 10],
    'Running total': [10, 40, 60, 60, 75, 100],
    'Moving average': [10, 20, 20, 15, 15, 18],
    'Keep buckets where…': [10, 30, 20, 15, 25],
    Formula: [10, 30, 20, 0, 15, 25],
  });
});

test('a computed field is offered like any other, and runs', async () => {
  await load('prices', { docs: [{ price: 2 }, { price: 5 }, {}] });
  const stored = (await must('GET', '/_app/datasets/prices')).fields;
  const { text } = addComputedField('{}', find('{}'), { kinds, fields: stored });
  stocks.prices = { kinds, fields: withComputed(stored, JSON.parse(text)) };
  const summed = await add('prices', { text, path: [] }, 'sum');
  expect((await search('prices', summed.text)).aggregations).toEqual({ total_computed: { value: 14 } });
});
