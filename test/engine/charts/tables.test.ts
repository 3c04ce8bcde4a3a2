import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellText, sortTable } from '../../../engine/charts/table/cells.ts';
import {
  delimitedLine,
  headerLine,
  tableToClipboard,
  tableToCsv,
  tableToJson,
} from '../../../engine/charts/table/files.ts';
import { pivotTable } from '../../../engine/charts/table/pivot.ts';
import { flatTable, joinTables, tabledFrames } from '../../../engine/charts/table/table.ts';
import { parseJson } from '../../../engine/protocol/json.ts';
import { buckets, framesOf } from './drawing.ts';

const tablesOf = (aggs, aggregations) => tabledFrames(framesOf(aggs, aggregations)).map(flatTable);
const linesOf = (table) => tableToCsv(table).trimEnd().split('\r\n');
const textsOf = ({ rows, columns }) => rows.map((row) => row.map((cell, at) => cellText(cell, columns[at])));

const SALES = {
  region: {
    terms: { field: 'region' },
    aggs: { fuel: { terms: { field: 'fuel' }, aggs: { paid: { sum: { field: 'price' } } } } },
  },
};
const paid = (value) => ({ paid: { value } });
const SOLD = {
  region: buckets(
    [
      [
        'north',
        5,
        {
          fuel: buckets([
            ['petrol', 3, paid(1234.5)],
            ['diesel', 2, paid(-150)],
          ]),
        },
      ],
      ['south', 2, { fuel: buckets([['diesel', 1, paid(80)]]) }],
      ['east', 1, { fuel: buckets([]) }],
    ],
    { sum_other_doc_count: 4 },
  ),
};

describe('a flat table', () => {
  test('has a row for each innermost bucket, and keeps a bucket with nothing in it', () => {
    expect(linesOf(tablesOf(SALES, SOLD)[0])).toEqual([
      'region,region>doc_count,fuel,doc_count,paid',
      'north,5,petrol,3,1234.5',
      'north,5,diesel,2,-150',
      'south,2,diesel,1,80',
      'east,1,,,',
      '(other),4,,,',
    ]);
  });

  test('reads keyed buckets, typed keys, and any name that a user can give', () => {
    const aggs = parseJson(
      '{"__proto__": {"histogram": {"field": "n", "interval": 10, "keyed": true}, "aggregations": {"constructor": {"max": {"field": "n"}}}}}',
    );
    const answer = parseJson(
      '{"histogram#__proto__": {"buckets": {"10": {"key": 10, "doc_count": 1, "max#constructor": {"value": 12}}, "-10": {"key": -10, "doc_count": 2, "max#constructor": {"value": -3}}}}}',
    );
    expect(tableToJson(tablesOf(aggs, answer)[0]).replaceAll(/\s/g, '')).toBe(
      '[{"__proto__":-10,"doc_count":2,"constructor":-3},{"__proto__":10,"doc_count":1,"constructor":12}]',
    );
  });

  test('keeps every digit of a 64-bit key', () => {
    const [table] = tablesOf({ id: { terms: { field: 'id' } } }, { id: buckets([[9007199254740993n, 1]]) });
    expect(textsOf(table)).toEqual([['9007199254740993', '1']]);
    expect(tableToJson(table)).toContain('"id": 9007199254740993,');
  });

  test('shows dates in the zone of the request', () => {
    const aggs = {
      day: { date_histogram: { field: 'at', calendar_interval: 'day', time_zone: 'Asia/Tokyo' } },
    };
    const [table] = tablesOf(aggs, { day: buckets([[Date.UTC(2024, 1, 29, 15), 1]]) });
    expect(textsOf(table)).toEqual([['Mar 1, 2024', '1']]);
    expect(linesOf(table)[1]).toBe('2024-03-01T00:00:00+09:00,1');
  });

  test('sorts numbers by size, with empty cells last either way', () => {
    const [table] = tablesOf(SALES, SOLD);
    const sorted = (descending) =>
      sortTable(table, { column: 'paid', descending }).rows.map((row) => row[4].value);
    expect(sorted(false)).toEqual([-150, 80, 1234.5, null, null]);
    expect(sorted(true)).toEqual([1234.5, 80, -150, null, null]);
  });

  test('is copied with tabs, and with numbers that a spreadsheet reads as numbers', () => {
    expect(tableToClipboard(tablesOf(SALES, SOLD)[0]).split('\r\n')[1]).toBe('north\t5\tpetrol\t3\t1234.5');
  });
});

test('a pivoted table has a column for each innermost key', () => {
  expect(linesOf(pivotTable(framesOf(SALES, SOLD)[2]))).toEqual([
    'region,petrol,diesel',
    'north,1234.5,-150',
    'south,,80',
  ]);
});

test('several tables in one file say which aggregation each row is from', () => {
  const tables = tablesOf(
    { make: { terms: { field: 'make' } }, paid: { sum: { field: 'price' } } },
    { make: buckets([['Kia', 2]]), ...paid(9) },
  );
  expect(linesOf(joinTables(tables))).toEqual([
    'aggregation,make,doc_count,paid',
    'make,Kia,2,',
    '(totals),,,9',
  ]);
});

describe('a CSV cell', () => {
  test.each(['=1+1', '+1+1', '-1+1', '@SUM(A1)', ' =1', '\t=1', '＝1'])('%j is no formula', (text) => {
    expect(parse(delimitedLine([text]))).toEqual([[`'${text}`]]);
  });

  test('of the header keeps a name such as @timestamp, and nothing that a spreadsheet would work out', () => {
    const risky = ['@SUM(A1)', '@A1', '@a+b', '@a\n', '=total', '+total', '-total'];
    expect(parse(headerLine(['@timestamp', '@meta.host_2', ...risky]))).toEqual([
      ['@timestamp', '@meta.host_2', ...risky.map((name) => `'${name}`)],
    ]);
  });

  test('that is a negative number stays one, even where it was text', () => {
    expect(delimitedLine([-150, '-150', '-1.5e3'])).toBe('-150,-150,-1.5e3\r\n');
  });

  test('reads back as it was written, but for the mark before a formula', async () => {
    const text = fc
      .string({ unit: fc.constantFrom('a', '1', ',', ';', '"', '\n', '\r', '\t', ' ', '語') })
      .map((rest) => `x${rest}`);
    await fc.assert(
      fc.asyncProperty(fc.array(text, { minLength: 1 }), async (cells) => {
        expect(parse(delimitedLine(cells))).toEqual([cells]);
      }),
      { seed: 7 },
    );
  });
});
