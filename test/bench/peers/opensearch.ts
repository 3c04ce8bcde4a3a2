import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Table } from '../tables/table.ts';
import { call } from './http.ts';

const LINES_PER_BULK = 10_000;
const BULKS_IN_FLIGHT = 3;

/** The generated files have no quotes, so a comma always ends a cell. */
export async function* documents(file: string, mapping: object) {
  let names: string[] | undefined;
  for await (const line of createInterface({ input: createReadStream(file) })) {
    if (!file.endsWith('.csv')) yield line;
    else if (!names) names = line.split(',');
    else {
      const cells = line
        .split(',')
        .map((cell, at) => [names[at], cell])
        .filter(([, cell]) => cell !== '');
      const isNumber = (name: string) => ['long', 'double'].includes(mapping[name].type);
      yield JSON.stringify(
        Object.fromEntries(cells.map(([name, cell]) => [name, isNumber(name) ? Number(cell) : cell])),
      );
    }
  }
}

/** The file as `_bulk` bodies, made beforehand so that neither server waits for the client. */
export async function bulkBodies({ serverMapping }: Table, file: string) {
  const bodies: string[] = [];
  let lines: string[] = [];
  for await (const document of documents(file, serverMapping)) {
    if (lines.push(`{"index":{}}\n${document}\n`) < LINES_PER_BULK) continue;
    bodies.push(lines.join(''));
    lines = [];
  }
  return lines.length > 0 ? [...bodies, lines.join('')] : bodies;
}

/** Loads any server that speaks `_bulk`, with the settings that its documentation advises for that. */
export async function bulkLoad(
  origin: string,
  index: string,
  { serverMapping }: Pick<Table, 'serverMapping'>,
  bodies: readonly string[],
  shards: number,
) {
  await call(origin, 'DELETE', `/${index}?ignore_unavailable=true`);
  const settings = { number_of_shards: shards, number_of_replicas: 0, refresh_interval: -1 };
  await call(origin, 'PUT', `/${index}`, { settings, mappings: { properties: serverMapping } });
  const queue = bodies.values();
  const send = async () => {
    for (const body of queue) {
      const { errors } = await call(origin, 'POST', `/${index}/_bulk?filter_path=errors`, body);
      if (errors) throw new Error(`${origin} refused some documents`);
    }
  };
  await Promise.all(Array.from({ length: BULKS_IN_FLIGHT }, send));
  await call(origin, 'POST', `/${index}/_refresh`);
}
