import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AGGREGATIONS } from '../../../engine/aggregations/registry.ts';
import type { Random } from '../../../engine/api/samples/random.ts';
import { webLogs } from '../../../engine/api/samples/web-logs.ts';
import { parseJson, stringifyJson } from '../../../engine/protocol/json.ts';
import { QUERIES } from '../../../engine/query/registry.ts';
import { aggregations } from '../../reference/differential/aggregations.ts';
import * as texts from '../../reference/differential/documents.ts';
import * as numbers from '../../reference/differential/measurements.ts';
import { QueryMaker } from '../../reference/differential/queries.ts';
import { ndjson } from '../harness.ts';
import { Mutator } from './mutations.ts';

const REFERENCE = join(import.meta.dirname, '../../reference');

const filesIn = (folder: string) =>
  readdirSync(join(REFERENCE, folder)).map((name) => [
    name.split('.')[0],
    readFileSync(join(REFERENCE, folder, name), 'utf8'),
  ]);

const times = (length: number, make) => Array.from({ length }, (_, at) => make(at));

function datasetsOf(random: Random) {
  const logs = webLogs().filter((_, at) => at % 500 === 0);
  return Object.entries({
    ...Object.fromEntries(filesIn('datasets').map(([name, text]) => [name, parseJson(text)])),
    logs: {
      mappings: { properties: { location: { type: 'geo_point' } } },
      docs: Array.from(logs, (line) => JSON.parse(line)),
    },
    texts: {
      settings: texts.settings,
      mappings: texts.mappings,
      docs: times(40, (id) => texts.document(random, id)),
    },
    numbers: { mappings: numbers.mappings, docs: times(40, (id) => numbers.measurement(random, id)) },
  });
}

/** A kind's example, under a parent and beside siblings that let most of them run. */
function exampleOf([type, { example, ignoresQuery }]) {
  const own = { own: { [type]: example } };
  const days = { field: '@timestamp', calendar_interval: 'day' };
  const aggs = { days: { date_histogram: days, aggs: { bytes: { sum: { field: 'bytes' } }, ...own } } };
  return [own, ...(ignoresQuery ? [] : [aggs])].map((all) => ({
    index: 'logs',
    request: { size: 0, aggs: all },
  }));
}

const faultOf = ({ status, body }, sent) => {
  const failure = [body, ...(body.items ?? []).flatMap(Object.values)].find((part) => part.status >= 500);
  const isFault =
    status >= 500 || failure || body.timed_out || body.error?.type === 'search_timeout_exception';
  return isFault
    ? [`${stringifyJson((failure ?? body).error?.reason ?? 'no end')} from ${stringifyJson(sent)}`]
    : [];
};

/** Each call of the result sends one mutated search, and lists what went wrong: a 500, or no end in time. */
export async function searchCampaign(engine, random: Random) {
  for (const [name, dataset] of datasetsOf(random)) await engine.load(name, dataset);
  const seeds = [
    ...filesIn('cases').flatMap(([, text]) => text.trim().split('\n').map(parseJson)),
    ...Object.entries(AGGREGATIONS).flatMap(exampleOf),
    ...Object.entries(QUERIES).map(([type, { example }]) => ({
      index: 'logs',
      request: { query: { [type]: example } },
    })),
    ...times(100, () => ({ index: 'texts', request: { query: new QueryMaker(random).query(1) } })),
    ...times(200, () => ({ index: 'numbers', request: { size: 0, aggs: aggregations(random, 1) } })),
  ];
  const mutator = new Mutator(
    random,
    seeds.map(({ request }) => request),
  );
  return async () => {
    const { index, request } = mutator.any(seeds);
    const mutant = mutator.mutate(request);
    const answer = await engine.send('POST', `/${index}/_search?timeout=10s`, mutant);
    return { ran: answer.status === 200, faults: faultOf(answer, { index, mutant }) };
  };
}

/** The same for an index whose mappings, settings or documents are mutated, and which is then written and read. */
export function indexCampaign(engine, random: Random) {
  const seeds = datasetsOf(random).map(([, { settings, mappings, docs }]) => ({
    definition: { settings, mappings },
    docs: docs.slice(0, 2).map(({ _id, _routing, ...source }) => source),
  }));
  const mutator = new Mutator(random, seeds);
  return async () => {
    const seed = mutator.any(seeds);
    const part = mutator.any(['definition', 'definition', 'docs']);
    const { definition, docs } = { ...seed, [part]: mutator.mutate(seed[part]) };
    const answers = [await engine.send('PUT', '/mutant', definition)];
    const ran = answers[0].status === 200;
    if (ran) {
      const field = mutator.any(Object.keys(seed.docs[0]));
      const query = { query_string: { query: 'a OR 1', lenient: true } };
      const bulk = ndjson(docs.flatMap((doc) => [{ index: { routing: '1' } }, doc]));
      answers.push(
        await engine.send('POST', '/mutant/_bulk?refresh', bulk),
        await engine.send('POST', '/mutant/_search', { fields: ['*'], aggs: { a: { terms: { field } } } }),
        await engine.send('POST', '/mutant/_search', { query }),
        await engine.send('DELETE', '/mutant'),
      );
    }
    return { ran, faults: answers.flatMap((answer) => faultOf(answer, { definition, docs })) };
  };
}
