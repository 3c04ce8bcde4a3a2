import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { engine, dataDir, send, must, load } = useEngine();
const count = async (path) => (await must('GET', path.replace(/\?|$/, '/_count?'))).count;
const reasonOf = async (...request) => (await send(...request)).body.error.reason;

beforeAll(async () => {
  await load(
    'logs-1',
    {
      docs: [
        { level: 'warn', n: 1 },
        { level: 'error', n: 2 },
      ],
    },
    { segments: 2 },
  );
  await load('logs-2', {
    mappings: { properties: { n: { type: 'keyword' } } },
    docs: [{ level: 'error', n: 'x' }],
  });
});

describe('an index', () => {
  test('is created once, and leaves no file when it is deleted', async () => {
    await must('PUT', '/brief', { aliases: { fleeting: {} } });
    const { uuid } = (await must('GET', '/brief')).brief.settings.index;
    expect((await send('PUT', '/brief')).body.error.type).toBe('resource_already_exists_exception');
    await must('POST', '/fleeting/_doc', { n: 1 });
    await must('DELETE', '/brief');
    expect([(await send('HEAD', '/brief')).status, (await send('HEAD', '/_alias/fleeting')).status]).toEqual([
      404, 404,
    ]);
    expect(readdirSync(join(dataDir, 'indices')).filter((file) => file.startsWith(uuid))).toEqual([]);
  });

  test.each([
    ['PUT', '/a%2F..%2Fb', {}, 'invalid index name [a/../b]'],
    ['PUT', '/x', { settings: { number_of_shard: 1 } }, 'did you mean [number_of_shards]'],
    ['PUT', '/x', { mappings: { properties: { a: { type: 'keywrd' } } } }, 'did you mean [keyword]'],
    ['PUT', '/x', { aliases: { 'logs-1': {} } }, 'an index has that name'],
    ['PUT', '/logs-1/_settings', { number_of_shards: 2 }, 'cannot be changed'],
    [
      'PUT',
      '/logs-*/_mapping',
      { properties: { added: { type: 'ip' }, n: { type: 'long' } } },
      'from type [keyword] to [long]',
    ],
    [
      'PUT',
      '/logs-1/_mapping',
      { properties: { n: { type: 'long', index: true, store: true } } },
      'the option [store] of [n]',
    ],
    ['PUT', '/logs-1/_mapping', { _source: { enabled: false } }, 'cannot be changed'],
    [
      'PUT',
      '/logs-1/_mapping',
      { properties: { a: { type: 'long', null_value: 'x' } } },
      '[x] is not a number',
    ],
    ['DELETE', '/logs-*', undefined, 'not with wildcards'],
    ['PUT', '/_logs', undefined, 'invalid index name'],
    ['GET', '/logs-1/_nothing', undefined, 'no handler found'],
  ])('%s %s %j is refused, and changes nothing', async (method, path, body, reason) => {
    const before = await must('GET', '/*');
    expect(await reasonOf(method, path, body)).toContain(reason);
    expect(await must('GET', '/*')).toEqual(before);
  });

  test.each([
    ['PUT', '/_search', 'GET,POST,HEAD'],
    ['POST', '/logs-1', 'GET,PUT,DELETE,HEAD'],
    ['GET', '/logs-1/_update/1', 'POST'],
    ['DELETE', '/_bulk', 'POST,PUT'],
  ])('%s %s is a 405 that allows %s', async (method, path, allow) => {
    const { status, headers } = await engine.fetch(new Request(`http://localhost${path}`, { method }));
    expect([status, headers.get('allow')]).toEqual([405, allow]);
  });

  test('takes settings nested or dotted, and a block stops writes', async () => {
    await must('PUT', '/tuned', {
      settings: { index: { number_of_shards: '2' }, 'index.translog.durability': 'async' },
    });
    await must('PUT', '/tuned/_settings', { 'index.blocks.write': true });
    expect(
      (await must('GET', '/tuned/_settings/index.n*,index.blocks.*?flat_settings')).tuned.settings,
    ).toEqual({
      'index.number_of_shards': '2',
      'index.number_of_replicas': '0',
      'index.blocks.write': 'true',
    });
    expect((await send('POST', '/tuned/_doc', {})).status).toBe(403);
    await must('PUT', '/tuned/_settings', { 'index.blocks.write': null });
    expect((await send('POST', '/tuned/_doc', {})).status).toBe(201);
    await must('DELETE', '/tuned');
  });
});

describe('lists and aliases', () => {
  test.each([
    ['/logs-*', 3],
    ['/_all', 3],
    ['/logs-1,logs-1,logs-2', 3],
    ['/logs-*,-*1', 1],
    ['/none-*', 0],
    ['/logs-1,none?ignore_unavailable=true', 2],
  ])('%s has %i documents', async (path, documents) => {
    expect(await count(path)).toBe(documents);
  });

  test.each(['/logs-1,none/_count', '/none-*/_count?allow_no_indices=false'])(
    '%s is not found',
    async (path) => {
      expect((await send('GET', path)).status).toBe(404);
    },
  );

  test('a filtered alias shows its part, and two of them show both parts', async () => {
    const add = (alias, level) => ({
      add: { index: 'logs-*', alias, filter: { term: { 'level.keyword': level } } },
    });
    await must('POST', '/_aliases', { actions: [add('errors', 'error'), add('warnings', 'warn')] });
    expect([
      await count('/errors'),
      await count('/errors,warnings'),
      await count('/warnings,logs-1'),
    ]).toEqual([2, 3, 2]);
    expect(await must('GET', '/_cat/count/errors?h=count')).toBe('2\n');
    expect(await reasonOf('POST', '/errors/_doc', {})).toContain('mark one with [is_write_index]');
  });

  test('the actions of one request happen together or not at all', async () => {
    await must('PUT', '/logs-1/_alias/current');
    const swap = (index) => ({
      actions: [{ remove: { index: 'logs-1', alias: 'current' } }, { add: { index, alias: 'current' } }],
    });
    expect((await send('POST', '/_aliases', swap('logs-3'))).status).toBe(404);
    expect(await count('/current')).toBe(2);
    await must('POST', '/_aliases', swap('logs-2'));
    expect(await must('GET', '/_alias/current')).toEqual({ 'logs-2': { aliases: { current: {} } } });
  });
});

describe('descriptions', () => {
  test('_field_caps names the indices of each type where they differ', async () => {
    const { fields } = await must('GET', '/logs-*/_field_caps?fields=n,level*');
    expect(Object.keys(fields)).toEqual(['level', 'level.keyword', 'n']);
    expect(fields.n).toMatchObject({
      long: { indices: ['logs-1'], aggregatable: true },
      keyword: { indices: ['logs-2'] },
    });
  });

  test('_cat aligns text, sorts, and answers JSON', async () => {
    expect(await must('GET', '/_cat/indices/logs-*?v&h=index,dc&s=dc')).toBe(
      'index  dc\nlogs-2  1\nlogs-1  2\n',
    );
    expect(await must('GET', '/_cat/segments/logs-2?format=json&h=docs.count')).toEqual([
      { 'docs.count': '1' },
    ]);
  });

  test('filter_path keeps and drops parts of any answer', async () => {
    expect(await must('GET', '/logs-*/_stats?filter_path=**.primaries.docs,-**.deleted,-_all')).toEqual({
      indices: {
        'logs-1': { primaries: { docs: { count: 2 } } },
        'logs-2': { primaries: { docs: { count: 1 } } },
      },
    });
    expect(await must('GET', '/_cluster/health?filter_path=status')).toEqual({ status: 'green' });
  });

  test('_analyze uses the analyzer of a field', async () => {
    const tokens = async (field) =>
      (await must('POST', '/logs-1/_analyze', { field, text: 'Disk Full' })).tokens.map(({ token }) => token);
    expect([await tokens('level'), await tokens('level.keyword')]).toEqual([['disk', 'full'], ['Disk Full']]);
  });
});
