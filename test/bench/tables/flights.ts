import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { all, between, by, FOLDER, metric, statsOf, terms, top, typed, type Table } from './table.ts';

const PARQUET = join(import.meta.dirname, '../../../node_modules/vega-datasets/data/flights-3m.parquet');

/** Both engines import the same CSV, which DuckDB writes once. */
async function file(rows: number) {
  const path = join(FOLDER, `flights-${rows}.csv`);
  if (existsSync(path)) return path;
  mkdirSync(FOLDER, { recursive: true });
  const connection = await (await DuckDBInstance.create()).connect();
  const copies = `range(${Math.ceil(rows / 3e6)})`;
  await connection.run(
    `COPY (SELECT flights.* FROM ${copies}, read_parquet($1) AS flights LIMIT ${rows}) TO $2 (FORMAT csv)`,
    [PARQUET, path],
  );
  return path;
}

/** Three million US flights of 2001, from the Bureau of Transportation Statistics by way of vega-datasets. */
export const flights: Table = {
  name: 'flights',
  file,
  serverMapping: {
    ...typed({ keyword: 'origin destination', long: 'delay distance' }),
    date: { type: 'date', format: 'yyyy-MM-dd HH:mm:ss||epoch_millis' },
  },
  changes: { deleted: ['delay', 0], updated: ['delay', 12], number: 'distance' },
  questions: {
    avg: (r) => ({
      query: between('distance', { gte: r }),
      aggs: metric('avg', 'delay'),
      sql: `SELECT avg(delay) FROM flights WHERE distance >= ${r}`,
    }),
    'airports by delay': (r) => ({
      aggs: terms('origin', 10 + r, metric('avg', 'delay'), { avg: 'desc' }),
      sql: top('origin', 10 + r, 'flights', 'avg(delay)', '3'),
    }),
    routes: (r) => ({
      query: between('delay', { gte: -60 + r }),
      aggs: terms('origin', 300, terms('destination', 300)),
      sql: `SELECT origin, destination, count(*) FROM flights WHERE delay >= ${-60 + r} GROUP BY 1, 2`,
    }),
    'one airport, days > stats': (r) => ({
      query: all({ term: { origin: 'ORD' } }, between('distance', { gte: 100 + r })),
      aggs: by('date_histogram', { field: 'date', calendar_interval: 'day' }, metric('stats', 'delay')),
      sql: `SELECT epoch_ms(date_trunc('day', date)), count(*), ${statsOf('delay')} FROM flights
        WHERE origin = 'ORD' AND distance >= ${100 + r} GROUP BY 1`,
    }),
    'histogram > histogram': (r) => ({
      aggs: by(
        'histogram',
        { field: 'distance', interval: 200 + r },
        by('histogram', { field: 'delay', interval: 30 }),
      ),
      sql: `SELECT distance // ${200 + r} * ${200 + r}, floor(delay / 30) * 30, count(*) FROM flights GROUP BY 1, 2`,
    }),
    'weeks > percentiles': (r) => ({
      aggs: by(
        'date_histogram',
        { field: 'date', calendar_interval: 'week' },
        metric('percentiles', 'delay', { percents: [50, 80 + r] }),
      ),
      sql: `SELECT epoch_ms(date_trunc('week', date)), count(*), quantile_cont(delay, [0.5, ${(80 + r) / 100}]) FROM flights GROUP BY 1`,
    }),
    'airports > distinct destinations': (r) => ({
      aggs: terms('origin', 10 + r, metric('cardinality', 'destination')),
      sql: top('origin', 10 + r, 'flights', 'count(DISTINCT destination)'),
    }),
    'airports > share late': (r) => ({
      aggs: terms('origin', 20, { late: { filter: between('delay', { gt: 15 + r }) } }),
      sql: top('origin', 20, 'flights', `count(*) FILTER (delay > ${15 + r})`),
    }),
    'filter 0.1%, terms': (r) => ({
      query: between('delay', { gte: 270 + r }),
      aggs: terms('destination', 10),
      sql: top('destination', 10, `flights WHERE delay >= ${270 + r}`),
    }),
    'numeric terms > max': (r) => ({
      aggs: terms('distance', 10 + r, metric('max', 'delay')),
      sql: top('distance', 10 + r, 'flights', 'max(delay)'),
    }),
  },
};
