/** Each kind's documented example, on many copies of its sample, beside OpenSearch where that has the kind. */
import { orders } from '../../engine/api/samples/orders.ts';
import { webLogs } from '../../engine/api/samples/web-logs.ts';
import { describeKinds } from '../../engine/search/describe.ts';
import { exampleOf, FORUM } from '../docs/aggregation-examples.ts';
import { call } from './peers/http.ts';
import { bulkLoad } from './peers/opensearch.ts';
import { geometricMean, median, printRow, timed, times } from './report.ts';
import { typed } from './tables/table.ts';

const LINES_PER_BULK = 10_000;

const forum = (copy: number) =>
  FORUM.docs.map(({ _id, ...doc }) => {
    const renamed = JSON.stringify(doc).replaceAll(/(?<="parent":")/g, `${copy}-`);
    return `{"index":{"_id":"${copy}-${_id}","routing":"${copy}"}}\n${renamed}\n`;
  });

function copiesOf(lines: Iterable<string>) {
  const actions = [...lines].map((line) => `{"index":{}}\n${line.trimEnd()}\n`);
  return () => actions;
}

const SAMPLES = {
  'web-logs': {
    copy: copiesOf(webLogs()),
    mapping: typed({
      date: '@timestamp',
      keyword: 'service method path country user_id tags',
      long: 'status bytes',
      double: 'latency_ms',
      ip: 'client_ip',
      geo_point: 'location',
      text: 'message',
    }),
  },
  orders: {
    copy: copiesOf(orders()),
    mapping: {
      ...typed({ double: 'total' }),
      items: { type: 'nested', properties: typed({ keyword: 'product', double: 'price' }) },
    },
  },
  forum: { copy: forum, mapping: FORUM.mappings.properties },
};

function bodiesOf(copy: (nth: number) => string[], rows: number): string[] {
  const actions: string[] = [];
  for (let nth = 0; actions.length < rows; nth++) for (const action of copy(nth)) actions.push(action);
  const count = Math.ceil(actions.length / LINES_PER_BULK);
  return Array.from({ length: count }, (_, at) =>
    actions.slice(at * LINES_PER_BULK, (at + 1) * LINES_PER_BULK).join(''),
  );
}

/** The median of the warm rounds; undefined where the server refuses the request. */
async function timeOf(origin: string, index: string, request: object, rounds: number) {
  const ask = () => call(origin, 'POST', `/bench-${index}/_search?request_cache=false`, request);
  if (!(await ask().catch(() => undefined))) return undefined;
  const millis: number[] = [];
  for (let round = 0; round < rounds; round++) millis.push((await timed(ask)).millis);
  return median(millis);
}

export async function compareKinds(origins: readonly string[], rows: number, rounds: number) {
  console.log(`\nkinds: ${rows.toLocaleString('en')} web logs, and a tenth as many of the other samples\n`);
  printRow('', 'Aggscope', 'OpenSearch', 'ratio');
  for (const [name, { copy, mapping }] of Object.entries(SAMPLES)) {
    const bodies = bodiesOf(copy, name === 'web-logs' ? rows : rows / 10);
    for (const origin of origins) {
      await bulkLoad(origin, `bench-${name}`, { serverMapping: mapping }, bodies, 1);
      await call(origin, 'POST', `/bench-${name}/_forcemerge?max_num_segments=4`);
    }
  }
  const ratios: number[] = [];
  for (const [name, kind] of Object.entries(describeKinds().aggregations)) {
    const { index, request } = exampleOf(name, kind);
    const ours = await timeOf(origins[0], index, request, rounds);
    const theirs = origins[1] && (await timeOf(origins[1], index, request, rounds));
    if (ours === undefined) process.exitCode = 1;
    if (ours && theirs) ratios.push(theirs / ours);
    printRow(name, ours ?? 'FAILED', theirs || '', ours && theirs ? times(theirs / ours) : '');
  }
  if (ratios.length > 0)
    console.log(
      `\nKinds against OpenSearch: ${times(geometricMean(ratios))} on the geometric mean of ${ratios.length}.`,
    );
  for (const origin of origins)
    for (const name of Object.keys(SAMPLES)) await call(origin, 'DELETE', `/bench-${name}`);
}
