import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { ndjson, useEngine } from '../harness.ts';

const { engine, send, must, load, search } = useEngine();
const count = async (index) => (await must('GET', `/${index}/_count`)).count;
const sourceOf = (path) => must('GET', path.replace('_doc', '_source'));

describe('single documents', () => {
  test('each write takes the next version and sequence number, also after a delete', async () => {
    const steps = [
      await send('PUT', '/notes/_doc/a', { n: 1 }),
      await send('PUT', '/notes/_doc/a', { n: 2 }),
      await send('DELETE', '/notes/_doc/a'),
      await send('DELETE', '/notes/_doc/a'),
      await send('PUT', '/notes/_create/a', { n: 3 }),
    ];
    expect(steps.map(({ status, body }) => [status, body.result, body._version, body._seq_no])).toEqual([
      [201, 'created', 1, 0],
      [200, 'updated', 2, 1],
      [200, 'deleted', 3, 2],
      [404, 'not_found', 4, 3],
      [201, 'created', 5, 4],
    ]);
    expect(await must('GET', '/notes/_doc/a')).toEqual({
      _index: 'notes',
      _id: 'a',
      _version: 5,
      _seq_no: 4,
      _primary_term: 1,
      found: true,
      _source: { n: 3 },
    });
  });

  test('a write is readable by id at once, and searchable after a refresh', async () => {
    await must('PUT', '/hidden', { settings: { refresh_interval: -1 } });
    const { _id } = await must('POST', '/hidden/_doc', { n: 1 });
    expect([await sourceOf(`/hidden/_doc/${_id}`), await count('hidden')]).toEqual([{ n: 1 }, 0]);
    await must('POST', '/hidden/_refresh');
    await must('DELETE', `/hidden/_doc/${_id}`);
    expect([(await send('HEAD', `/hidden/_doc/${_id}`)).status, await count('hidden')]).toEqual([404, 1]);
    await must('PUT', '/hidden/_settings', { index: { refresh_interval: '20ms' } });
    await expect.poll(() => count('hidden')).toBe(0);
  });

  test.each([
    ['/guarded/_create/a', 409],
    ['/guarded/_doc/a?op_type=create', 409],
    ['/guarded/_doc/a?if_seq_no=7&if_primary_term=1', 409],
    ['/guarded/_doc/a?if_seq_no=0&if_primary_term=1', 200],
    ['/guarded/_doc/a?if_seq_no=0', 400],
    ['/guarded/_doc/a?version=1&version_type=external', 409],
    ['/guarded/_doc/a?version=1&version_type=external_gte', 200],
    ['/guarded/_doc/a?version=1', 400],
    [`/guarded/_doc/${'é'.repeat(257)}`, 400],
  ])('PUT %s over version 1 answers %i', async (path, status) => {
    await load('guarded', { docs: [{ _id: 'a', n: 1 }] });
    expect((await send('PUT', path, { n: 2 })).status).toBe(status);
  });

  test.each([
    ['{"a":1,"a":2}', 'the same key twice'],
    ['{"a":NaN}', 'invalid JSON at line 1, column 6'],
    ['{"a":1}\n{"a":2}', 'invalid JSON at line 2'],
    ['[{"a":1}]', 'must be a JSON object'],
    ['{"_id":"a"}', 'it is metadata'],
    ['{"a":"x","a.keyword":"y"}', 'another field fills it'],
    [`${'{"a":'.repeat(200)}1${'}'.repeat(200)}`, 'levels in a document'],
  ])('a body that is no document is refused (%#)', async (body, reason) => {
    expect((await send('POST', '/refused/_doc', body)).body.error.reason).toContain(reason);
  });

  test('dates come back as they were written, whatever the one before looked like', async () => {
    const clocks = [
      '',
      'T03:04',
      'T03:04:05',
      'T03:04:05.1',
      'T03:04:05.120',
      'T03:04:05.123456',
      'T03:04:05,120',
    ];
    const zones = ['', 'Z', '+00:00', '-00:00', '+05:30', '-05:30', '+0530'];
    const dates = clocks.flatMap((clock) => zones.map((zone) => `0001-01-02${clock}${clock && zone}`));
    const docs = [...dates, ...dates.toReversed()].flatMap((at) => [
      { at },
      { at: at.replace('0001', '2024') },
    ]);
    await load('dated', { mappings: { properties: { at: { type: 'date' } } }, docs });
    expect((await search('dated', { size: 1000 })).hits.hits.map((hit) => hit._source)).toEqual(docs);
  });

  test('requests that arrive together each get their own answer', async () => {
    const requests = Array.from({ length: 40 }, (_, n) => [
      `/crowd/_create/${n % 30}${n === 35 ? '?typo' : ''}`,
      { n: n === 7 ? 'x' : n },
    ]);
    const answers = await Promise.all(requests.map(([path, source]) => send('PUT', path, source)));
    expect(answers.map(({ status, body }) => body._id ?? status)).toEqual(
      requests.map((_, n) => (n === 7 || n === 35 ? 400 : n < 30 || n === 37 ? String(n % 30) : 409)),
    );
  });

  test('an id may hold slashes, percent signs and any script', async () => {
    const id = 'a/b %20 ?#+日本';
    expect((await must('PUT', `/odd/_doc/${encodeURIComponent(id)}`, { n: 1 }))._id).toBe(id);
    expect((await must('POST', '/odd/_mget', { ids: [id] })).docs[0].found).toBe(true);
  });

  test('_mget filters sources, and answers for each document alone', async () => {
    const mappings = { properties: { b: { properties: { d: { type: 'long', store: true } } } } };
    await load('many', { mappings, docs: [{ _id: '1', a: 1, b: { c: 2, d: 3 } }] });
    const docs = [
      { _id: 1, _source: { includes: ['b'], excludes: ['*.d'] } },
      { _id: 1, stored_fields: ['a', 'b.d'] },
      { _id: 2 },
      { _id: 1, _index: 'absent' },
    ];
    expect(
      (await must('POST', '/many/_mget', { docs })).docs.map(
        (doc) => doc._source ?? doc.fields ?? doc.found ?? doc.error.type,
      ),
    ).toEqual([{ b: { c: 2 } }, { 'b.d': [3] }, false, 'index_not_found_exception']);
  });
});

describe('_update', () => {
  test('merges objects, replaces lists, and notices when nothing changes', async () => {
    await load('people', { docs: [{ _id: 'a', name: { first: 'A', last: 'B' }, tags: ['x', 'y'] }] });
    const doc = { name: { last: 'C' }, tags: ['z'] };
    const first = await must('POST', '/people/_update/a?_source=true', { doc });
    expect(first.get._source).toEqual({ name: { first: 'A', last: 'C' }, tags: ['z'] });
    expect(await must('POST', '/people/_update/a', { doc })).toMatchObject({
      result: 'noop',
      _version: 2,
      _seq_no: 1,
    });
    expect((await send('POST', '/people/_update/b', { doc })).body.error.type).toBe(
      'document_missing_exception',
    );
  });

  test('a script changes, spares or deletes the document, and divides a decimal as one', async () => {
    await must('PUT', '/stock/_doc/a', '{"price": 10.0, "units": 10}');
    const run = async (script) => (await must('POST', '/stock/_update/a', { script })).result;
    expect(
      await run({ source: 'ctx._source.price /= params.n; ctx._source.units /= params.n', params: { n: 4 } }),
    ).toBe('updated');
    expect(await sourceOf('/stock/_doc/a')).toEqual({ price: 2.5, units: 2 });
    expect([await run("ctx.op = 'noop'"), await run("ctx.op = 'delete'")]).toEqual(['noop', 'deleted']);
  });

  test('no increment is lost among concurrent upserts', async () => {
    const body = { script: 'ctx._source.n++', upsert: { n: 1 } };
    await Promise.all(Array.from({ length: 30 }, () => must('POST', '/counter/_update/a', body)));
    expect(await must('GET', '/counter/_doc/a')).toMatchObject({ _version: 30, _source: { n: 30 } });
  });
});

describe('_bulk', () => {
  test('runs the four actions in order, and each fails alone', async () => {
    const body =
      ndjson([
        { index: { _id: 1 } },
        { n: 1 },
        { create: { _id: 1 } },
        { n: 2 },
        { update: { _id: 1 } },
        { doc: { m: 1 } },
        { index: { _id: 2 } },
        { fresh: true, n: 'many' },
        { delete: { _id: 3 } },
        { index: { _index: 'Bad' } },
        {},
        { index: {} },
        { _id: 'inside' },
      ]) + '{"index":{}}\r\n{"n": \r\n{"create":{}}\r\n{"n":5}';
    const { errors, items } = (await send('POST', '/mixed/_bulk?refresh', body)).body;
    expect([errors, ...items.map((item) => Object.values(item)[0].status)]).toEqual([
      true,
      201,
      409,
      200,
      400,
      404,
      400,
      400,
      400,
      201,
    ]);
    expect(items[3].index.error.reason).toBe('failed to parse field [n]: [many] is not a number');
    expect((await search('mixed')).hits.hits.map((hit) => [hit._id, hit._source])).toEqual([
      ['1', { n: 1, m: 1 }],
      [items[8].create._id, { n: 5 }],
    ]);
    expect(Object.keys((await must('GET', '/mixed/_mapping')).mixed.mappings.properties)).toEqual(['n', 'm']);
  });

  test.each([
    ['{"index":{}}\n{}\n{"indx":{}}\n{}\n', '[line 3] expected one action'],
    ['{"index":{}}\n{}\n{"index":{"id":1}}\n{}\n', 'unknown option [id]'],
    ['{"index":{}}\n{}\n{"index":{}}\n', 'has no line after it'],
    ['\n', 'holds no action'],
  ])('a malformed request writes nothing: %j', async (body, reason) => {
    await load('whole', { docs: [] });
    expect((await send('POST', '/whole/_bulk?refresh', body)).body.error.reason).toContain(reason);
    expect(await count('whole')).toBe(0);
  });

  test('concurrent requests that map one field differently agree on the first', async () => {
    const put = (value) => send('POST', '/race/_doc?refresh', { value });
    const statuses = (await Promise.all([put(true), put(7), put(true), put(7)])).map(({ status }) => status);
    expect(statuses.toSorted((a, b) => a - b)).toEqual([201, 201, 400, 400]);
    expect(new Set((await search('race')).hits.hits.map((hit) => hit._source.value)).size).toBe(1);
  });

  const post = async (body, headers = {}) =>
    (
      await engine.fetch(new Request('http://localhost/bytes/_bulk', { method: 'POST', body, headers }))
    ).json();

  test('takes gzip, up to the limit on what comes out of it', async () => {
    const gzip = { 'content-encoding': 'gzip' };
    expect((await post(gzipSync('{"index":{}}\n{"a":"é"}\n'), gzip)).errors).toBe(false);
    const huge = Buffer.concat(Array(101).fill(gzipSync(Buffer.alloc(2 ** 20, ' '))));
    expect((await post(huge, gzip)).error.reason).toContain('bytes in a request');
  });

  test('refuses a document that is not UTF-8, and keeps the others', async () => {
    const { items } = await post(Buffer.from('{"index":{}}\n{"a":"é"}\n{"index":{}}\n{"a":"e"}\n', 'latin1'));
    expect(items.map(({ index }) => index.status)).toEqual([400, 201]);
  });
});

describe('writes by query', () => {
  const docs = Array.from({ length: 25 }, (_, n) => ({ _id: `d${n}`, n, odd: n % 2 === 1 }));
  const sumOf = async (index) =>
    (await search(index, { size: 0, aggs: { n: { sum: { field: 'n' } } } })).aggregations.n.value;

  test('_delete_by_query stops at a document that changed since the last refresh, unless told to proceed', async () => {
    await load('trim', { settings: { refresh_interval: -1 }, docs }, { segments: 3 });
    await must('PUT', '/trim/_doc/d1', { n: 1, odd: true });
    const query = { term: { odd: true } };
    const stopped = await send('POST', '/trim/_delete_by_query?scroll_size=5', { query });
    expect(stopped).toMatchObject({ status: 409, body: { total: 12, deleted: 4, failures: [{ id: 'd1' }] } });
    const rest = await must('POST', '/trim/_delete_by_query?conflicts=proceed&refresh', { query });
    expect([rest.deleted, rest.version_conflicts, await count('trim')]).toEqual([7, 5, 14]);
  });

  test('_update_by_query runs a script on each match', async () => {
    await load('bump', { docs });
    const script = "if (ctx._source.n == 1) ctx.op = 'noop'; else ctx._source.n += 100";
    const answer = await must('POST', '/bump/_update_by_query?refresh&scroll_size=5', {
      query: { term: { odd: true } },
      script,
    });
    expect([answer.updated, answer.noops, answer.batches, await sumOf('bump')]).toEqual([
      11,
      1,
      3,
      300 + 1100,
    ]);
  });

  test('_reindex takes the first documents of a sort, and a script may send each elsewhere', async () => {
    await load('ranked', { docs }, { segments: 2 });
    const script = "ctx._index = ctx._source.remove('odd') ? 'top-odd' : 'top-even'";
    const source = { index: 'ranked', sort: { n: 'desc' } };
    await must('POST', '/_reindex?refresh', { source, max_docs: 3, dest: { index: 'unused' }, script });
    expect((await search('top-*')).hits.hits.map(({ _index, _source }) => [_index, _source])).toEqual([
      ['top-even', { n: 24 }],
      ['top-even', { n: 22 }],
      ['top-odd', { n: 23 }],
    ]);
  });

  test("_reindex copies a query's documents with their ids, in the background if asked", async () => {
    await load('from', { docs });
    const source = { index: 'from', query: { range: { n: { lt: 4 } } }, _source: ['n'] };
    const { task } = await must('POST', '/_reindex?refresh&wait_for_completion=false', {
      source,
      dest: { index: 'to' },
    });
    await expect.poll(async () => (await must('GET', `/_tasks/${task}`)).response?.created).toBe(4);
    expect([await sourceOf('/to/_doc/d3'), await sumOf('to')]).toEqual([{ n: 3 }, 6]);
    expect((await send('POST', '/_reindex', { source, dest: { index: 'from' } })).status).toBe(400);
  });
});
