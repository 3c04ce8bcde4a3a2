import { z } from 'zod';
import { catalogue } from '../../indices/catalogue.ts';
import { selectRows } from '../../indices/selection.ts';
import { bytesOnDisk, countDocuments, segmentBytes, tryOpening } from '../../indices/usage.ts';
import { badRequest } from '../../protocol/errors.ts';
import { getOwn } from '../../protocol/json.ts';
import { catParams, catTable, type CatColumn } from '../cat-table.ts';
import { endpoint, Outcome, switchParam } from '../endpoint.ts';
import { isNamed, listParams, openIndices, type ListCall } from './index-lists.ts';
import { healthOf, NODE_NAME, segmentName } from './status.ts';

const params = {
  ...listParams,
  ...catParams,
  pri: switchParam(),
  health: z.enum(['green', 'yellow', 'red']).optional(),
};

type CatCall = ListCall & { readonly params: z.output<z.ZodObject<typeof params>> };

const CLOCK: CatColumn<unknown>[] = [
  ['epoch t time', () => Math.floor(Date.now() / 1000)],
  ['timestamp ts hms', () => new Date().toISOString().slice(11, 19)],
];

function indices(call: CatCall) {
  const rows = catalogue()
    .resolve(call.parts.index, call.params)
    .map((listed) => {
      const index = tryOpening(listed);
      const documents = index && countDocuments(index.snapshot.segments);
      return {
        ...listed,
        index,
        documents,
        health: index ? 'green' : 'red',
        size: { bytes: bytesOnDisk(listed) },
      };
    });
  return catTable(
    rows.filter(({ health }) => health === (call.params.health ?? health)),
    [
      ['health h', ({ health }) => health],
      ['status s', () => 'open'],
      ['index i idx', ({ name }) => name],
      ['uuid id', ({ uuid }) => uuid],
      ['pri p', ({ index }) => index?.shards],
      ['rep r', () => 0],
      ['docs.count dc docsCount', ({ documents }) => documents?.count],
      ['docs.deleted dd docsDeleted', ({ documents }) => documents?.deleted],
      ['store.size ss storeSize', ({ size }) => size],
      ['pri.store.size', ({ size }) => size],
      ['dataset.size', ({ size }) => size],
    ],
    call.params,
  );
}

function shards(call: CatCall) {
  const rows = openIndices(call).flatMap((index) => {
    const sizes = segmentBytes(index);
    return Array.from({ length: index.shards }, (_, shard) => {
      const entries = index.snapshot.segments.filter((entry) => entry.shard === shard);
      const bytes = entries.reduce((sum, { id }) => sum + (sizes.get(id) ?? 0), 0);
      return { name: index.name, shard, bytes, ...countDocuments(entries) };
    });
  });
  return catTable(
    rows,
    [
      ['index i idx', ({ name }) => name],
      ['shard s sh', ({ shard }) => shard],
      ['prirep p pr', () => 'p'],
      ['state st', () => 'STARTED'],
      ['docs d dc', ({ count }) => count],
      ['store sto', ({ bytes }) => ({ bytes })],
      ['node n', () => NODE_NAME],
    ],
    call.params,
  );
}

function segments(call: CatCall) {
  const rows = openIndices(call).flatMap((index) => {
    const sizes = segmentBytes(index);
    return index.snapshot.segments.map((entry) => ({
      name: index.name,
      bytes: sizes.get(entry.id) ?? 0,
      ...entry,
    }));
  });
  return catTable(
    rows,
    [
      ['index i idx', ({ name }) => name],
      ['shard s sh', ({ shard }) => shard],
      ['prirep p pr', () => 'p'],
      ['segment seg', ({ id }) => segmentName(id)],
      ['generation g gen', ({ id }) => id],
      ['docs.count dc docsCount', (entry) => entry.rows - entry.deleted],
      ['docs.deleted dd docsDeleted', ({ deleted }) => deleted],
      ['size si', ({ bytes }) => ({ bytes })],
      ['committed ic', () => 'true'],
      ['searchable is', () => 'true'],
    ],
    call.params,
  );
}

function aliases(call: CatCall) {
  return catTable(
    catalogue()
      .aliases()
      .filter(({ alias }) => isNamed(alias, call.parts.index)),
    [
      ['alias a', ({ alias }) => alias],
      ['index i idx', ({ index }) => index],
      ['filter f fi', ({ filter }) => (filter ? '*' : '-')],
      ['routing.index ri', ({ index_routing }) => index_routing ?? '-'],
      ['routing.search rs', ({ search_routing }) => search_routing ?? '-'],
      ['is_write_index w', ({ is_write_index }) => String(is_write_index ?? '-')],
    ],
    call.params,
  );
}

function count(call: CatCall) {
  const total = openIndices(call).reduce(
    (sum, index) =>
      sum + selectRows(index, undefined, Date.now()).reduce((rows, { length }) => rows + length, 0),
    0,
  );
  return catTable([total], [...CLOCK, ['count dc', (documents) => documents]], call.params);
}

function health(call: CatCall) {
  return catTable(
    [healthOf(catalogue().list().map(tryOpening))],
    [
      ...CLOCK,
      ['cluster cl', () => NODE_NAME],
      ['status st', ({ status }) => status],
      ['node.total nt', () => 1],
      ['node.data nd', () => 1],
      ['shards sh', ({ active_shards }) => active_shards],
      ['pri p', ({ active_shards }) => active_shards],
      ['unassign u', ({ unassigned_shards }) => unassigned_shards],
    ],
    call.params,
  );
}

function nodes(call: CatCall) {
  return catTable(
    [NODE_NAME],
    [
      ['ip i', () => '127.0.0.1'],
      ['master m', () => '*'],
      ['name n', (name) => name],
    ],
    call.params,
  );
}

const TABLES = { aliases, count, health, indices, nodes, segments, shards };

export const cat = endpoint(params, (call) => {
  const names = Object.keys(TABLES);
  if (call.parts.table === undefined)
    return new Outcome(200, names.map((name) => `/_cat/${name}\n`).join(''));
  const table = getOwn(TABLES, call.parts.table);
  if (!table) throw badRequest(`there is no [_cat/${call.parts.table}], only [${names.join(', ')}]`);
  return table(call);
});
