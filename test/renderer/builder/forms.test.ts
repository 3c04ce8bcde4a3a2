import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseJson, stringifyJson } from '../../../engine/protocol/json.ts';
import { move, placeTowards, rename } from '../../../renderer/features/builder/model/arrange.ts';
import {
  controlOf,
  dateIntervalOf,
  keyOf,
  optionsOf,
  partOf,
  partsOf,
} from '../../../renderer/features/builder/model/controls.ts';
import {
  criteriaIn,
  withCriterion,
  withoutCriterion,
} from '../../../renderer/features/builder/model/criteria.ts';
import {
  comparisonIn,
  comparisonScript,
  conditionIn,
  intervalKey,
  numberIn,
  queryOf,
  scalarIn,
} from '../../../renderer/features/builder/model/entries.ts';
import { fieldsIn } from '../../../renderer/features/builder/model/fields.ts';
import {
  renameVariable,
  withItem,
  withRange,
  withSourceNames,
} from '../../../renderer/features/builder/model/lists.ts';
import { notesOn } from '../../../renderer/features/builder/model/notes.ts';
import { branchAt, descendantsOf } from '../../../renderer/features/builder/model/outline.ts';
import { ordersOf, pathsIn } from '../../../renderer/features/builder/model/paths.ts';
import { detailsOf, subjectOf } from '../../../renderer/features/builder/model/wording.ts';
import { patchValue } from '../../../renderer/features/request/patch.ts';
import { find, request, stock } from './stock.ts';

const CASES = join(import.meta.dirname, '../../reference/cases');
const optionOf = (text, name, key) => partOf(optionsOf(find(text, name)), key);

test('every reference request opens, and comes back unchanged from each form, a renaming and a move', () => {
  const lines = readdirSync(CASES).flatMap((file) =>
    readFileSync(join(CASES, file), 'utf8').trim().split('\n'),
  );
  const texts = new Set(lines.map((line) => stringifyJson(parseJson(line).request, 2)));
  let opened = 0;
  for (const text of texts) {
    for (const branch of descendantsOf(find(text))) {
      opened++;
      expect(
        [
          subjectOf(branch),
          ...detailsOf(branch),
          ...notesOn(branch, stock).map(({ message }) => message),
        ].join(),
      ).not.toMatch(/undefined|\[object/);
      const set = partsOf(optionsOf(branch)).shown.filter(({ value }) => value !== undefined);
      expect(set.map(keyOf).toSorted()).toEqual(Object.keys(branch.options).toSorted());
      expect(
        set.reduce((next, { path, value }) => patchValue(next, path, structuredClone(value)), text),
      ).toBe(text);

      const found = (change) => branchAt(find(change.text), change.path);
      const renamed = rename(text, branch, 'elsewhere');
      expect(rename(renamed.text, found(renamed), branch.name).text).toBe(text);
      if (!placeTowards(branch, 'up')) continue;
      const moved = move(text, branch, placeTowards(branch, 'up'));
      const back = found(moved);
      expect(move(moved.text, back, placeTowards(back, 'down')).text).toBe(text);
    }
  }
  expect(opened).toBeGreaterThan(500);
});

test('a form leads with the field, folds rare options unless they are set, and shows unknown ones', () => {
  const text = request({
    d: { date_histogram: { interval: 'month', keyed: true, field: 'day', extra: { a: 1 } } },
  });
  const { shown, folded } = partsOf(optionsOf(find(text, 'd')));
  const controls = Object.fromEntries(shown.map((option) => [keyOf(option), controlOf(option)]));
  expect(keyOf(shown[0])).toBe('field');
  expect(controls).toMatchObject({
    time_zone: 'time-zone',
    keyed: 'flag',
    interval: 'text',
    extra: 'source',
  });
  expect(folded.map(keyOf)).toContain('offset');
});

test('a value that its control could not show is edited as JSON', () => {
  const text = request({ r: { range: { field: ['a'], ranges: 'none', keyed: {} } } });
  expect(['field', 'ranges', 'keyed'].map((key) => controlOf(optionOf(text, 'r', key)))).toEqual([
    'source',
    'source',
    'source',
  ]);
});

test('unsetting the last option of a group removes the group', () => {
  const text = request({
    h: { histogram: { extended_bounds: { min: 0 }, hard_bounds: { min: 0, max: 1 } } },
  });
  const cleared = (group) => partOf(optionOf(text, 'h', group), 'min').clears.at(-1);
  expect([cleared('extended_bounds'), cleared('hard_bounds')]).toEqual(['extended_bounds', 'min']);
});

test('pickers offer the fields of the right type and level, and the paths that lead to a number', () => {
  const text = request({
    days: {
      date_histogram: {},
      aggs: {
        p: { percentiles: { percents: [99.9] } },
        n: { nested: { path: 'lines' }, aggs: { s: { sum: {} } } },
        inner: { terms: {}, aggs: { m: { max: {} } } },
        hits: { top_hits: {} },
        change: { derivative: {} },
      },
    },
  });
  const days = find(text, 'days');
  const numbers = (holder) => fieldsIn(holder, stock.fields, ['number']).map(({ name }) => name);
  expect([numbers(days), numbers(find(text, 'n'))]).toEqual([['order_id', 'total'], ['lines.price']]);
  expect(pathsIn(days, 'parent-pipeline', {}, days.children.at(-1))).toEqual([
    'p[99.9]',
    'n>s',
    'n>_count',
    '_count',
  ]);
  expect(pathsIn(days, 'sibling-pipeline')).toEqual(['inner>m', 'inner>_count']);
  expect(pathsIn(days, 'parent-pipeline', { 'x-reads': ['percentiles'] })).toEqual(['p']);
  expect(ordersOf(days)).toEqual(['_count', '_key', 'p[99.9]', 'n>s', 'n']);
});

test('typed numbers keep every digit, and words that only look like numbers stay words', () => {
  expect(['9007199254740993', '.5', '1e3', '1,5', '-'].map(numberIn)).toEqual([
    9007199254740993n,
    0.5,
    1000,
    undefined,
    undefined,
  ]);
  expect(['500', '1.10', '007'].map(scalarIn)).toEqual([500, '1.10', '007']);
});

test('an interval goes under the option that can hold it', () => {
  const keys = ['month', '1M', '2d', '15m', '1d'].map((typed) => intervalKey(typed, 'as it was'));
  expect(keys).toEqual([
    'calendar_interval',
    'calendar_interval',
    'fixed_interval',
    'fixed_interval',
    'as it was',
  ]);
});

test('one box stands for the interval of dates, in today’s syntax or the old', () => {
  for (const key of ['fixed_interval', 'interval']) {
    const text = request({ d: { date_histogram: { [key]: '2d' } } });
    const { interval, spare } = dateIntervalOf(partsOf(optionsOf(find(text, 'd'))).shown);
    expect(keyOf(interval)).toBe(key);
    expect(spare.map(keyOf)).toContain('calendar_interval');
  }
});

test('only a query that is exactly one test is shown as a condition', () => {
  for (const query of [{ term: { a: 1 } }, { range: { a: { lt: 5 } } }, { exists: { field: 'a' } }])
    expect(queryOf(conditionIn(query))).toEqual(query);
  for (const query of [
    { term: { a: { value: 1, boost: 2 } } },
    { range: { a: { gt: 1, lt: 5 } } },
    { match_all: {} },
  ])
    expect(conditionIn(query)).toBeUndefined();
});

test('a threshold past an int is written as a long', () => {
  expect(comparisonScript('v', '>', '5000000000')).toBe('params.v > 5000000000L');
  expect(comparisonIn('params.v > 5000000000L')).toEqual({
    variable: 'v',
    operator: '>',
    limit: '5000000000',
  });
  expect(comparisonIn('params.v > 5 && params.w < 1')).toBeUndefined();
});

test('criteria are added, turned and removed in any spelling', () => {
  const text = request({ t: { top_hits: { sort: { day: { order: 'desc', missing: '_last' } } } } });
  const sort = optionOf(text, 't', 'sort');
  const [day] = criteriaIn(sort.value, sort.path);
  const sortIn = (changed) => find(changed, 't').options.sort;
  expect(sortIn(withCriterion(text, day, { by: 'total', descending: false }))).toEqual({
    total: { order: 'asc', missing: '_last' },
  });
  expect(sortIn(withItem(text, sort, '_score'))).toEqual([sort.value, '_score']);
  expect(sortIn(withoutCriterion(text, sort, day))).toBeUndefined();
});

test('a new range carries on from the last', () => {
  const text = request({ r: { range: { ranges: [{ from: 0.1, to: 0.2 }, { from: 0.2 }] } } });
  expect(find(withRange(text, optionOf(text, 'r', 'ranges')), 'r').options.ranges.slice(1)).toEqual([
    { from: 0.2, to: 0.3 },
    { from: 0.3 },
  ]);
});

test('a script follows the new name of its variable', () => {
  const text = request({
    f: { bucket_script: { buckets_path: { a: 'x', ab: 'y' }, script: 'params.a / params.ab' } },
  });
  expect(find(renameVariable(text, find(text, 'f'), 'a', 'top'), 'f').options).toEqual({
    buckets_path: { top: 'x', ab: 'y' },
    script: 'params.top / params.ab',
  });
});

test('a source that was named after its field follows it, and one that the user named does not', () => {
  const sources = [{ day: { terms: { field: 'day' } } }, { mine: { terms: { field: 'total' } } }];
  const text = request({ c: { composite: { sources } } });
  const changed = text.replace('"field": "day"', '"field": "region"').replace('total', 'order_id');
  expect(withSourceNames(changed, find(text, 'c'))).toBe(changed.replace('"day"', '"region"'));
});
