import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { importInChunks } from './chunked.ts';

// A field's first hundred values are read one by one. These tables are longer, so that runs are read too.
const LONG = { minLength: 150, maxLength: 400 };
const RUNS = { seed: 9, numRuns: 25 };

const table = (values) => ['key,value', ...values.map((value, at) => `k${at},${value}`)].join('\n');
const valuesOf = ({ docs }) => docs.map(({ value }) => value);

test('a long column gives back each integer, whatever its sign and length, and each gap', async () => {
  const cell = fc.oneof(
    { weight: 200, arbitrary: fc.integer({ min: -9999, max: 9999 }) },
    { weight: 1, arbitrary: fc.integer() },
    { weight: 5, arbitrary: fc.constantFrom('', 'NA', '-') },
  );
  const property = fc.asyncProperty(fc.array(cell, { ...LONG, size: 'max' }), async (cells) => {
    expect(valuesOf(await importInChunks(table(cells)))).toEqual(
      cells.map((value) => (typeof value === 'number' ? value : undefined)),
    );
  });
  await fc.assert(property, RUNS);
});

test.each(['007', '-01', '1:2', '1/2', '12é'])(
  'a late %s turns small integers into strings',
  async (late) => {
    const cells = [...Array.from({ length: 200 }, (_, at) => String(at)), late];
    expect(valuesOf(await importInChunks(table(cells)))).toEqual(cells);
  },
);

test('a long column gives back each date, repeated or not', async () => {
  const day = fc.date({ min: new Date('1601-01-01'), max: new Date('2400-12-31'), noInvalidDate: true });
  const run = fc.tuple(day, fc.integer({ min: 1, max: 3 }));
  const property = fc.asyncProperty(fc.array(run, LONG), async (runs) => {
    const cells = runs.flatMap(([date, times]) => Array(times).fill(date.toISOString()));
    const imported = await importInChunks(table(cells));
    expect([imported.types.value, valuesOf(imported)]).toEqual(['date', cells]);
  });
  await fc.assert(property, RUNS);
});

test('a header, a blank row and a wide row are still noticed among plain rows', async () => {
  const csv = table([1, 2, '3\nkey,value\n,\n , \nk,4,5\nkey,6', 7]);
  const { docs, report } = await importInChunks(csv);
  expect([valuesOf({ docs }), report.skippedLines.map(({ line }) => line)]).toEqual([
    [1, 2, 3, 6, 7],
    [5, 8],
  ]);
});

test('a mapped number is refused outside its range or with a fraction, whatever came before', async () => {
  const lines = [-128, 127, 5, 128, 6.5, -129].map((value) => JSON.stringify({ value })).join('\n');
  const mapping = { properties: { value: { type: 'byte', coerce: false } } };
  expect(valuesOf(await importInChunks(lines, { mapping }))).toEqual([-128, 127, 5]);
});

test('chunks that reuse memory keep nothing of those before them', async () => {
  const rows = Array.from({ length: 45_000 }, (_, at) => ({
    key: `a longer key ${(at * 7919) % 20_011}`,
    ...(at % 7 > 0 && { value: at % 3 === 0 ? at : -at / 4 }),
  }));
  const csv = ['key,value', ...rows.map(({ key, value = '' }) => `${key},${value}`)].join('\n');
  const { docs } = await importInChunks(csv, {}, { chunkBytes: csv.length / 3, windowBytes: 2 ** 16 });
  expect(JSON.stringify(docs)).toBe(JSON.stringify(rows));
});
