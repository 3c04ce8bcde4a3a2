import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from 'vitest';
import { useImporter } from './importer.ts';

const FOLDER = join(import.meta.dirname, '../../../node_modules/vega-datasets/data');
const FILES = [
  'airports.csv',
  'birdstrikes.csv',
  'seattle-weather.csv',
  'windvectors.csv',
  'zipcodes.csv',
  'unemployment.tsv',
  'cars.json',
  'penguins.json',
  'gapminder.json',
];

const { read, search } = useImporter();
const duck = await (await DuckDBInstance.create()).connect();

const FAMILIES = { BIGINT: 'long', DOUBLE: 'double', DATE: 'date', TIMESTAMP: 'date', VARCHAR: 'keyword' };

/** A sum is compared in fewer digits, since DuckDB does not compensate its own. */
const rounded = (sum) => Number(sum).toPrecision(10);

async function duckSummary(table, name, type) {
  const value = type === 'date' ? `epoch_ms("${name}"::TIMESTAMP)` : `"${name}"`;
  const stats = type === 'keyword' ? '' : `, min(${value}), max(${value}), sum(${value})`;
  const [row] = (
    await duck.runAndReadAll(`SELECT count(${value}), count(DISTINCT ${value})${stats} FROM ${table}`)
  ).getRows();
  return row.map((cell, at) => (at === 4 ? rounded(cell) : Number(cell)));
}

async function ownSummary(index, field, type) {
  const stats = type === 'keyword' ? {} : { stats: { stats: { field } } };
  const aggs = { count: { value_count: { field } }, distinct: { cardinality: { field } }, ...stats };
  const { count, distinct, stats: found } = (await search(index, { size: 0, aggs })).aggregations;
  return [count.value, distinct.value, ...(found ? [found.min, found.max, rounded(found.sum)] : [])];
}

test.for(FILES)('every column of %s has the type, the counts and the sum that DuckDB finds', async (file) => {
  const path = join(FOLDER, file);
  await duck.run(
    `CREATE OR REPLACE TABLE rows AS FROM ${file.endsWith('json') ? 'read_json' : 'read_csv'}('${path}', sample_size = -1)`,
  );
  const columns = (await duck.runAndReadAll('DESCRIBE rows'))
    .getRows()
    .map(([name, type]) => [name, FAMILIES[type]]);
  const { index, types } = await read(readFileSync(path));
  expect(types).toEqual(Object.fromEntries(columns));
  for (const [name, type] of columns) {
    expect([name, await ownSummary(index, name, type)]).toEqual([
      name,
      await duckSummary('rows', name, type),
    ]);
  }
});
