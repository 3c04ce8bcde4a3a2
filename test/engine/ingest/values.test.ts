import { expect, test } from 'vitest';
import { importInChunks } from './chunked.ts';

async function column(cells, options = {}) {
  const csv = ['row\tvalue', ...cells.map((cell) => `r\t${cell}`)].join('\n');
  const { docs, types, report } = await importInChunks(
    csv,
    { headerLine: 1, ...options },
    { chunkBytes: 12 },
  );
  return { type: types.value, values: docs.map(({ value }) => value), report };
}

test.for([
  [
    'currencies and brackets',
    ['$1,200.50', '($30.00)', '-$5', '$-6', '7'],
    'double',
    [1200.5, -30, -5, -6, 7],
  ],
  ['a currency after a decimal comma', ['1.234,5 €', '12,00\u00a0€', '−3 €'], 'double', [1234.5, 12, -3]],
  ['percentages', ['12%', '0.5 %'], 'double', [12, 0.5]],
  [
    'spaces and apostrophes between thousands',
    ['1\u202f234', '12 345 678', "1'000"],
    'long',
    [1234, 12_345_678, 1000],
  ],
  ['Indian groups and a trailing minus', ['12,34,567', '250-'], 'long', [1_234_567, -250]],
  [
    'a comma that a later value shows to be decimal',
    ['1,250', '3,400', '7', '2,5'],
    'double',
    [1.25, 3.4, 7, 2.5],
  ],
  ['three decimals that could be thousands', ['45.125', '3'], 'double', [45.125, 3]],
  ['padded numbers', [' 12', '.5 ', '+3'], 'double', [12, 0.5, 3]],
  [
    'integers of 64 bits',
    ['-9223372036854775808', '9007199254740993'],
    'long',
    [-(2n ** 63n), 2n ** 53n + 1n],
  ],
  ['unsigned integers of 64 bits', ['1', '18446744073709551615'], 'unsigned_long', [1, 2n ** 64n - 1n]],
  ['booleans in any case', ['TRUE', 'False', 'n/a'], 'boolean', [true, false, undefined]],
  ['addresses', ['10.0.0.1', '-', '2001:DB8::1'], 'ip', ['10.0.0.1', undefined, '2001:db8::1']],
  [
    'names of months',
    ['4 March 2025', 'Sept 4th, 2025', '04-MAR-99'],
    'date',
    ['2025-03-04', '2025-09-04', '1999-03-04'],
  ],
  ['dotted dates, day first', ['01.02.2025', '3. 4. 2025'], 'date', ['2025-02-01', '2025-04-03']],
  [
    'a day that a later value shows to be second',
    ['1/2/25', '3/4/25', '1/13/25'],
    'date',
    ['2025-01-02', '2025-03-04', '2025-01-13'],
  ],
  [
    'the dates of mail and of the date command',
    ['Tue, 04 Mar 2025 09:15:02 GMT', 'Tue Mar  4 09:15:02 PST 2025'],
    'date',
    ['2025-03-04T09:15:02.000Z', '2025-03-04T17:15:02.000Z'],
  ],
  ['addresses that could be numbers', ['192.168.100.200', '10.0.0.1'], 'ip', ['192.168.100.200', '10.0.0.1']],
  [
    'dates in brackets, and as Go prints them',
    ['[14/Mar/2025:09:15:02 +0100]', '2025-03-14 09:15:02 +0100 CET'],
    'date',
    ['2025-03-14T08:15:02.000Z', '2025-03-14T08:15:02.000Z'],
  ],
  ['microseconds', ['2025-03-04T09:15:02.000001Z'], 'date_nanos', ['2025-03-04T09:15:02.000001Z']],
])('a column of %s is read', async ([, cells, type, values]) => {
  expect(await column(cells)).toMatchObject({ type, values });
});

test.for([
  ['two currencies', ['$1', '$2', '€3']],
  ['both decimal marks', ['1.5', '2.25', '1,5']],
  ['telephone numbers', ['+4915112345678', '+44 207 946 000']],
  ['a large integer among decimals', ['0.5', '9007199254740993']],
  ['codes that would overflow', ['1', '12E456']],
  ['misplaced separators', ['1,23,4', '12 34']],
  ['both date orders', ['13/01/2025', '01/13/2025']],
  ['days that no month has', ['2025-02-28', '2025-02-30']],
  ['null markers alone', ['NA', '-']],
  ['yes and no', ['yes', 'no']],
])('a column of %s stays as it was typed', async ([, cells]) => {
  expect(await column(cells)).toMatchObject({ type: 'keyword', values: cells });
});

test('a date with no zone is in the chosen one, on either side of a change of the clocks', async () => {
  const { values } = await column(['2025-03-30 01:30', '2025-03-30 03:30', '2025-03-30T12:00Z'], {
    timeZone: 'Europe/Paris',
  });
  expect(values.map(Date.parse)).toEqual([
    Date.UTC(2025, 2, 30, 0, 30),
    Date.UTC(2025, 2, 30, 1, 30),
    Date.UTC(2025, 2, 30, 12),
  ]);
});

test('prose is text', async () => {
  expect((await column(['the upstream timed out while reading the header'])).type).toBe('text');
});

test('the report names a word among numbers even when it comes first', async () => {
  const { report } = await column(['pending', '1', '2']);
  expect(report.widened).toEqual([
    { field: 'value', from: 'double', value: 'pending', file: 'data', line: 2 },
  ]);
});

test.for([
  [
    'padded title rows',
    'Harvest,,\nFrom:,2025-01-01,\n,,\nbed,crop,kilos\nA,leek,3\nB,leek,4\n',
    { bed: 'A', crop: 'leek', kilos: 3 },
  ],
  [
    'a title with a comma over semicolons',
    'Markt, März\nWare;Preis\nHonig;6,5\nSenf;1,95\n',
    { Ware: 'Honig', Preis: 6.5 },
  ],
  ['no header', 'leek,3\nchard,4\n', { column_1: 'leek', column_2: 3 }],
  ['years for names', 'country,2023,2024\nPeru,5,6\nChad,7,8\n', { country: 'Peru', 2023: 5, 2024: 6 }],
  ['numbers for names', 'id,10,20\n1,5,6\n2,7,8\n', { id: 1, 10: 5, 20: 6 }],
  ['one column of decimal commas', 'price\n1,5\n2,25\n', { price: 1.5 }],
  [
    'spaces after the commas',
    'bed, crop, kilos\nA, "leek, red", 3\n',
    { bed: 'A', crop: 'leek, red', kilos: 3 },
  ],
  [
    'quotes escaped by backslashes',
    'id,note\n1,"say \\"hi\\", twice"\n2,"x"\n',
    { id: 1, note: 'say "hi", twice' },
  ],
  ['a quote that never closes', 'part,stock\n"pipe,1\nnut,2\n"bolt, long",3\n', { part: '"pipe', stock: 1 }],
  ['lists inside cells', 'name,tags\nx,a|b|c\ny,d|e|f\n', { name: 'x', tags: 'a|b|c' }],
  ['a suffix that is taken', 'a,a,a_2,_id\n1,2,3,k\n', { a: 1, a_3: 2, a_2: 3, _id: 'k' }],
])('a table with %s is understood', async ([, csv, first]) => {
  expect((await importInChunks(csv)).docs[0]).toEqual(first);
});

test('a header that comes again, as in joined files, is skipped and reported', async () => {
  const { docs, report } = await importInChunks('a,b\n1,2\n\ufeffa,b\n3,4\n');
  expect(docs).toEqual([
    { a: 1, b: 2 },
    { a: 3, b: 4 },
  ]);
  expect(report.skippedLines).toEqual([{ file: 'data', line: 3, reason: 'it repeats the header' }]);
});

test("a repeated key keeps its last value, and Python's NaN is null", async () => {
  const { docs } = await importInChunks('{"a":1,"a":2}\n{"a":NaN}\n');
  expect(docs).toEqual([{ a: 2 }, { a: null }]);
});

test('a bad item of an indented array is reported by its line, and the rest imports', async () => {
  const { docs, report } = await importInChunks(
    '[\n  {\n    "a": 1\n  },\n  {\n    "a": oops\n  },\n  {\n    "a": 3\n  }\n]',
  );
  expect(docs).toEqual([{ a: 1 }, { a: 3 }]);
  expect(report.skippedLines).toMatchObject([{ line: 5, reason: expect.stringContaining('oops') }]);
});

test('comments above JSON are passed over, and decimals in quotes are pointed out', async () => {
  const { docs, report } = await importInChunks('// exported today\n[\n  {"price": "1.50"}\n]');
  expect(docs).toEqual([{ price: '1.50' }]);
  expect(report.notes).toEqual([
    expect.stringContaining('comments'),
    expect.stringContaining('map it as double'),
  ]);
});

test('a column that reads in two ways follows the mark that another shows, in its values and its type', async () => {
  const { docs, types } = await importInChunks(
    'a;b;c\n1.250;1,250;7\n2.500;2,500;0,5\n',
    {},
    { chunkBytes: 8 },
  );
  expect(docs[0]).toEqual({ a: 1250, b: 1.25, c: 7 });
  expect(types).toEqual({ a: 'long', b: 'double', c: 'double' });
});
