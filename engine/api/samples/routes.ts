import { Hono } from 'hono';
import type { Sample, SampleFile } from '../../protocol/datasets.ts';
import { EngineError } from '../../protocol/errors.ts';
import type { ImportOptions } from '../../protocol/imports.ts';
import type { Files } from '../files.ts';
import { carSales } from './car-sales.ts';
import { orders } from './orders.ts';
import { webLogs } from './web-logs.ts';

interface SampleSource extends Sample {
  readonly extension: string;
  readonly lines: () => Iterable<string>;
  readonly options: ImportOptions;
}

const SAMPLES: readonly SampleSource[] = [
  {
    name: 'web-logs',
    title: 'Web logs',
    description: 'Two weeks of requests, with addresses and places. One service has a bad afternoon.',
    extension: 'ndjson',
    lines: webLogs,
    options: { mapping: { properties: { client_ip: { type: 'ip' }, location: { type: 'geo_point' } } } },
  },
  {
    name: 'car-sales',
    title: 'Car sales',
    description: 'Two years of sales by make, fuel and region. Find where electric cars catch on.',
    extension: 'csv',
    lines: carSales,
    options: {},
  },
  {
    name: 'orders',
    title: 'Orders',
    description: 'Half a year of a coffee shop’s orders, with line items. One product keeps coming back.',
    extension: 'ndjson',
    lines: orders,
    options: { mapping: { properties: { items: { type: 'nested' } } } },
  },
];

/** Each batch is written before the next is made, so that other requests get their turn. */
function* inBatches(lines: Iterable<string>): Generator<string> {
  let batch = '';
  for (const line of lines) {
    batch += `${line}\n`;
    if (batch.length < 2 ** 18) continue;
    yield batch;
    batch = '';
  }
  yield batch;
}

export function sampleRoutes(files: Files) {
  return new Hono()
    .get('/_app/samples', (c) =>
      c.json(SAMPLES.map(({ name, title, description }) => ({ name, title, description }))),
    )
    .post('/_app/samples/:name', async (c) => {
      const sample = SAMPLES.find(({ name }) => name === c.req.param('name'));
      if (!sample)
        throw new EngineError(404, 'resource_not_found_exception', `no such sample [${c.req.param('name')}]`);
      const file = await files.upload(`${sample.name}.${sample.extension}`, inBatches(sample.lines()));
      return Response.json({ ...file, options: sample.options } satisfies SampleFile);
    });
}
