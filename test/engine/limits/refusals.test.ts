import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { LIMITS } from '../../../engine/protocol/limits.ts';
import { useImporter } from '../ingest/importer.ts';

const { engine, send, load, run } = useImporter({ threads: 1 });

beforeAll(() => load('rows', { docs: Array.from({ length: 1000 }, (_, n) => ({ n, word: `w${n}` })) }));

const times = (length: number, make) => Array.from({ length }, (_, at) => make(at));
const nest = (depth: number, wrap, core) => times(depth, () => 0).reduce((inner) => wrap(inner), core);
const search = (body) => send('POST', '/rows/_search', body);
const aggregate = (a) => search({ size: 0, aggs: { a } });
const execute = (source: string) => send('POST', '/_scripts/painless/_execute', { script: { source } });
const firstRefusal = async (requests) => (await Promise.all(requests)).find(({ status }) => status !== 200);

async function sendZipped(bytes: number) {
  const body = gzipSync(Buffer.alloc(bytes, ' '), { level: 1 });
  const headers = { 'content-encoding': 'gzip' };
  const response = await engine.fetch(
    new Request('http://localhost/_search', { method: 'POST', body, headers }),
  );
  return { status: response.status, body: await response.json() };
}

/** For each limit, a request for that amount. */
const ATTEMPTS = {
  requestBytes: sendZipped,
  requestDepth: (n) => aggregate({ max: { field: 'n' }, meta: nest(n - 3, (a) => ({ a }), 1) }),
  bulkActions: (n) => send('POST', '/rows/_bulk', '{"index":{}}\n{}\n'.repeat(n)),
  buckets: (n) => aggregate({ histogram: { field: 'n', interval: 1, extended_bounds: { max: n - 1 } } }),
  answerValues: (n) =>
    aggregate({
      histogram: { field: 'n', interval: 1 },
      aggs: {
        a: {
          scripted_metric: {
            map_script: '',
            combine_script: '0',
            reduce_script: `new int[${Math.ceil(n / 1000)}]`,
          },
        },
      },
    }),
  resultWindow: (n) => search({ from: n - 1, size: 1 }),
  queryDepth: (n) => search({ query: nest(n - 1, (must) => ({ bool: { must } }), { match_all: {} }) }),
  aggregationDepth: (n) =>
    search({ aggs: nest(n, (aggs) => ({ a: { missing: { field: 'n' }, aggs } }), undefined) }),
  documentDepth: (n) =>
    send(
      'POST',
      '/deep/_doc',
      nest(n, (a) => ({ a }), 1),
    ),
  fields: (n) => send('POST', '/wide/_doc', Object.fromEntries(times(n, (at) => [`f${at}`, 1]))),
  recordBytes: (n) =>
    run(`{"a":1}\n{"a":"${'x'.repeat(n + 1000)}"}\n`, { name: 'long.ndjson' }).catch(({ message }) => ({
      status: 400,
      body: { error: { reason: message } },
    })),
  clauses: (n) => search({ query: { bool: { should: times(n, (at) => ({ term: { n: at } })) } } }),
  termsInQuery: (n) => search({ query: { terms: { n: times(n, (at) => at) } } }),
  searchLength: (n) => search({ query: { query_string: { query: 'a'.repeat(n) } } }),
  patternLength: (n) => search({ query: { regexp: { word: 'a'.repeat(n) } } }),
  analyzedTokens: (n) => send('POST', '/_analyze', { text: 'a '.repeat(n) }),
  scriptLength: (n) => execute('1'.padEnd(n)),
  scriptDepth: (n) => execute(`1${' + 1'.repeat(n)}`),
  scriptSteps: () => execute('while (true) {}'),
  scriptText: () => execute("String s = 'a'; while (true) s += s"),
  scriptDigits: (n) => execute(`new BigDecimal('${'9'.repeat(n)}')`),
  scriptMemory: () =>
    aggregate({
      scripted_metric: {
        init_script: 'state.all = []',
        map_script: 'state.all.add(new double[2000000])',
        combine_script: '0',
        reduce_script: '0',
      },
    }),
  scriptedValues: (n) => aggregate({ sum: { script: `new int[${Math.ceil(n / 1000)}]` } }),
  emittedValues: (n) =>
    search({
      runtime_mappings: { many: { type: 'long', script: `for (int at = 0; at < ${n}; at++) emit(at)` } },
      aggs: { a: { sum: { field: 'many' } } },
    }),
  openScrolls: (n) => firstRefusal(times(n, () => send('POST', '/rows/_search?scroll=1m', { size: 1 }))),
  queuedSearches: (n) => firstRefusal(times(n + 50, () => send('GET', '/rows/_count'))),
};

const wordsOf = ({ most, of }) => `${most.toLocaleString('en')} ${of}`;

test.for(Object.keys(LIMITS))(
  'one more than the limit on %s is refused by name',
  { timeout: 60_000 },
  async (name) => {
    const { status, body } = await ATTEMPTS[name](LIMITS[name].most + 1);
    expect(body.error?.reason).toContain(`the limit is ${wordsOf(LIMITS[name])}`);
    expect(status).toBe(name === 'openScrolls' || name === 'queuedSearches' ? 429 : 400);
  },
);

test.for([
  'requestDepth',
  'buckets',
  'resultWindow',
  'queryDepth',
  'aggregationDepth',
  'termsInQuery',
  'patternLength',
  'analyzedTokens',
  'scriptLength',
  'scriptDigits',
  'emittedValues',
])('the limit on %s itself is allowed', async (name) => {
  expect((await ATTEMPTS[name](LIMITS[name].most)).body.error).toBeUndefined();
});

test('the page of limits lists exactly those in the code', () => {
  const page = readFileSync(new URL('../../../docs/limits.md', import.meta.url), 'utf8');
  const listed = Array.from(
    page.replaceAll('\\', '').matchAll(/^\| ([\d,]+ [a-z][^|]*?) +\|/gm),
    ([, words]) => words,
  );
  expect(listed.toSorted()).toEqual(Object.values(LIMITS).map(wordsOf).toSorted());
});
