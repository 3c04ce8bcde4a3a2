import { expect, test } from 'vitest';
import { cellText } from '../../renderer/features/documents/cells.ts';
import {
  datasetNameOf,
  mergeOptions,
  unusedName,
  withName,
  withType,
} from '../../renderer/features/import/draft.ts';

test.each([
  ['Sales Q1 (final).CSV', 'sales-q1-final'],
  ['_access.log.gz', 'access'],
  ['Umsätze.ndjson', 'umsätze'],
  ['***.csv', 'dataset'],
])('the file %s suggests the dataset %s', (file, dataset) => {
  expect(datasetNameOf(file)).toBe(dataset);
});

test('a name that is taken gets a number', () => {
  expect(unusedName('sales', ['sales', 'sales-2'])).toBe('sales-3');
});

test('an offer keeps the types that were chosen before it', () => {
  const offer = { mapping: { properties: { items: { type: 'nested' } } } };
  expect(mergeOptions(withType({ separator: ';' }, 'zip', 'keyword'), offer)).toEqual({
    separator: ';',
    mapping: { properties: { zip: { type: 'keyword' }, items: { type: 'nested' } } },
  });
});

test('a chosen type follows its column through two new names', () => {
  const once = withName(withType({}, 'zip', 'keyword'), { name: 'zip', original: 'zip' }, 'code');
  expect(withName(once, { name: 'code', original: 'zip' }, 'postcode')).toEqual({
    rename: { zip: 'postcode' },
    mapping: { properties: { postcode: { type: 'keyword' } } },
  });
});

test('a cell shows the values under dotted keys and in lists, with every digit', () => {
  const row = { price: 1, 'price.net': 2, items: [{ sku: 'a' }, { sku: 'b' }], id: 9007199254740993n };
  const cells = ['price.net', 'items.sku', 'id', 'constructor'].map((field) => cellText(row, field));
  expect(cells).toEqual(['2', 'a, b', '9007199254740993', '']);
});
