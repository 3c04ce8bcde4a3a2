// What the stored data folders hold. Run this file to store the folder of a new format version; never store an old one again.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { openEngine } from '../../../engine/api/engine.ts';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { FORMAT_VERSION } from '../../../engine/storage/database.ts';

export const FIXTURES = join(import.meta.dirname, 'fixtures');

/** For each field: its mapping, a value, and a query that finds that value. */
export const FIELDS = {
  keyword: [{ normalizer: 'lowercase' }, ['Zürich', '東京'], { term: { keyword: 'zürich' } }],
  wildcard: [{}, 'a/b', { term: { wildcard: 'a/b' } }],
  constant_keyword: [{ value: 'same' }, 'same', { exists: { field: 'long' } }],
  text: [{ analyzer: 'english' }, 'Running dogs', { match_phrase: { text: 'run dog' } }],
  match_only_text: [{}, 'Plain words', { match: { match_only_text: 'plain' } }],
  long: [{}, 9007199254740993n, { range: { long: { gt: 9007199254740992n } } }],
  unsigned_long: [{}, 2n ** 64n - 1n, { term: { unsigned_long: 2n ** 64n - 1n } }],
  integer: [{ ignore_malformed: true }, ['7', 'x'], { term: { _ignored: 'integer' } }],
  short: [{ null_value: 3 }, null, { term: { short: 3 } }],
  byte: [{}, -128, { term: { byte: -128 } }],
  double: [{}, [Math.PI, 0.1], { term: { double: Math.PI } }],
  float: [{}, 0.1, { term: { float: 0.1 } }],
  half_float: [{}, 1.5, { term: { half_float: 1.5 } }],
  scaled_float: [{ scaling_factor: 10 }, 1.26, { term: { scaled_float: 1.3 } }],
  date: [{}, '2024-02-29T23:30:00+01:00', { term: { date: '2024-02-29T22:30:00Z' } }],
  date_nanos: [
    {},
    '2024-01-01T00:00:00.123456789Z',
    { range: { date_nanos: { gt: '2024-01-01T00:00:00.123456788Z' } } },
  ],
  boolean: [{}, true, { term: { boolean: true } }],
  ip: [{}, ['10.1.2.3', '2001:db8::1'], { term: { ip: '10.0.0.0/8' } }],
  geo_point: [{}, { lat: 52.5, lon: 13.4 }, { geo_distance: { distance: '1km', geo_point: '52.5,13.4' } }],
  integer_range: [{}, { gt: 1, lt: 5 }, { term: { integer_range: 4 } }],
  long_range: [{}, { gte: 10 }, { term: { long_range: 1e15 } }],
  float_range: [{}, { lte: 0.5 }, { term: { float_range: 0.25 } }],
  double_range: [{}, { gte: 0.1, lt: 0.2 }, { term: { double_range: 0.1 } }],
  date_range: [{}, { gte: '2024-01-01', lte: '2024-12-31' }, { term: { date_range: '2024-06-01' } }],
  ip_range: [{}, '192.168.0.0/16', { term: { ip_range: '192.168.1.1' } }],
  flattened: [{}, { a: { b: 'c' } }, { term: { 'flattened.a.b': 'c' } }],
  join: [{ relations: { parent: 'child' } }, 'parent', { term: { 'join#parent': 'all' } }],
  completion: [{}, { input: ['one', 'two'], weight: 4 }, { exists: { field: 'completion' } }],
  murmur3: [{}, 'hello', { term: { murmur3: -3758069500696749310n } }],
  binary: [{}, 'AAEC', { ids: { values: ['all'] } }],
  alias: [{ path: 'byte' }, undefined, { term: { alias: -128 } }],
  object: [{}, { guessed: 'word' }, { term: { 'object.guessed.keyword': 'word' } }],
  nested: [{}, [{ n: 1 }, { n: 2 }], { nested: { path: 'nested', query: { term: { 'nested.n': 2 } } } }],
};

const eachField = (pick) =>
  Object.fromEntries(Object.entries(FIELDS).map(([type, field]) => [type, pick(field, type)]));

export const DOCUMENT = eachField(([, value]) => value);
const CSV = `day,city,amount\n${Array.from({ length: 10_000 }, (_, n) => `2024-01-0${1 + (n % 9)},city ${n},${n}.25\n`).join('')}`;

const text = '// By day\n{"size": 0, "aggs": {"days": {"terms": {"field": "day"}}}}';
const request = { name: 'By day', dataset: 'sales', text, settings: { view: 'table', pivot: true } };
const tile = { id: 'tile', text, panel: 'days', settings: {}, columns: 6, rows: 9 };

/** One record of each kind that the window saves. */
export const SAVED = {
  tabs: { ...request, opened: 1_700_000_000_000, active: true },
  requests: { ...request, at: 1_700_000_000_000 },
  history: { ...request, at: 1_700_000_000_000 },
  dashboards: { name: 'Board', dataset: 'sales', text: '{}', settings: { tiles: [tile] } },
};

/** The files are stored compressed, since they are mostly empty pages. */
export function unpackFolder(name: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'aggscope-test-'));
  cpSync(join(FIXTURES, name), folder, { recursive: true });
  for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.gz'),
  )) {
    writeFileSync(join(folder, file.slice(0, -3)), gunzipSync(readFileSync(join(folder, file))));
  }
  return folder;
}

async function fill(dataDir: string) {
  const engine = openEngine({ dataDir });
  async function send(method: string, path: string, content?: unknown) {
    const body = typeof content === 'object' ? stringifyJson(content) : (content as string);
    const text = await (await engine.fetch(new Request(`http://localhost${path}`, { method, body }))).text();
    if (text.includes('root_cause')) throw new Error(text);
    return text;
  }
  const properties = eachField(([options], type) => ({ type, ...options }));
  const aliases = { flagged: { filter: { term: { boolean: true } } } };
  await send('PUT', '/types', { settings: { number_of_shards: 2 }, mappings: { properties }, aliases });
  await send('PUT', '/types/_doc/all?routing=here', {});
  await send('PUT', '/types/_doc/all?routing=here', DOCUMENT);
  await send('PUT', '/types/_doc/empty?routing=here', {});
  await send('POST', '/types/_forcemerge?max_num_segments=1');

  const { handle } = JSON.parse(await send('POST', '/_app/files?name=sales.csv', CSV));
  await send('POST', '/_app/imports', { files: [handle], index: 'sales' });
  await send('POST', '/sales/_delete_by_query?refresh', { query: { term: { amount: 0.25 } } });
  await send('PUT', '/_scripts/double', { script: { lang: 'painless', source: "doc['amount'].value * 2" } });
  for (const [kind, value] of Object.entries(SAVED)) await send('PUT', `/_app/saved/${kind}/one`, value);
  await engine.close();
}

if (import.meta.main) {
  const dataDir = mkdtempSync(join(tmpdir(), 'aggscope-test-'));
  await fill(dataDir);
  const target = join(FIXTURES, `format-${FORMAT_VERSION}`);
  rmSync(target, { recursive: true, force: true });
  for (const file of readdirSync(dataDir, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.db'),
  )) {
    mkdirSync(join(target, dirname(file)), { recursive: true });
    writeFileSync(join(target, `${file}.gz`), gzipSync(readFileSync(join(dataDir, file))));
  }
  rmSync(dataDir, { recursive: true });
}
